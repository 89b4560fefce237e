#include <cpl_conv.h>
#include <fmt/format.h>
#include <gdal_pam.h>
#include <gdal_priv.h>
#include <ogr_spatialref.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <mutex>

#include "readers/formats.hpp"

namespace cell3d {
namespace {

// Formats that hold their own data. Others, such as VRT and WMS, can send GDAL to the network,
// even from a side file, so they are not merely left unasked but removed.
constexpr std::array local_drivers{"GTiff", "SRTMHGT", "PNG",      "JPEG",          "PNM",
                                   "BMP",   "USGSDEM", "DTED",     "netCDF",        "HFA",
                                   "ENVI",  "EHdr",    "BT",       "GSAG",          "GSBG",
                                   "GS7BG", "SAGA",    "Terragen", "GRASSASCIIGrid"};

constexpr double reduced_points = 1 << 25;  // what is kept of a raster over the limit
constexpr double most_points = 1L << 35;
constexpr double longest_side = 1 << 22;

void set_up_gdal() {
  CPLSetErrorHandler(CPLQuietErrorHandler);
  // While we held HDF5's lock, a simulation could not open its own file to write the next step.
  setenv("HDF5_USE_FILE_LOCKING", "FALSE", 1);
  CPLSetConfigOption("CPL_VSIL_CURL_ALLOWED_FILENAME", "none");  // whatever a side file names
  CPLSetConfigOption("GDAL_ERROR_ON_LIBJPEG_WARNING", "YES");    // such as a missing end
  OSRSetPROJEnableNetwork(0);
  GDALAllRegister();
  for (int i = GDALGetDriverCount() - 1; i >= 0; --i) {
    GDALDriverH driver = GDALGetDriver(i);
    if (!std::ranges::contains(local_drivers, std::string_view(GDALGetDriverShortName(driver)))) {
      GDALDeregisterDriver(driver);
      GDALDestroyDriver(driver);
    }
  }
}

// A name that GDAL can open: the file's own, or that of a copy in memory with its side files.
class Source {
 public:
  explicit Source(Input& input) {
    if (!input.path.empty()) {
      // An absolute path cannot be taken for a URL or a driver's prefix.
      path = std::filesystem::absolute(input.path);
      if (path.lexically_normal().string().starts_with("/vsi")) input.fail("not a local file");
      return;
    }
    // Only a header, or a name that GDAL goes by, can explain data that begins with nothing.
    if (input.extension().empty() && input.head().find_first_not_of('\0') == std::string_view::npos)
      input.fail("this is binary data of no known format");
    path = fmt::format("/vsimem/{}/{}", static_cast<void*>(this), input.file_name);
    hold(path, input.read_all());
    const auto beside = [&](const std::filesystem::path& side) {
      hold(side, input.sibling(side.filename()));
    };
    for (const char* added : {".aux.xml", ".hdr"}) beside(path.string() + added);
    for (const char* other : {".hdr", ".prj", ".tfw", ".pgw", ".wld", ".sgrd"})
      beside(std::filesystem::path(path).replace_extension(other));
  }
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;
  ~Source() {
    for (const auto& [name, bytes] : held_) VSIUnlink(name.c_str());
  }

  [[nodiscard]] double size() const {
    VSIStatBufL status{};
    return VSIStatL(path.c_str(), &status) == 0 ? static_cast<double>(status.st_size) : 0;
  }

  std::filesystem::path path;

 private:
  void hold(const std::string& name, std::string bytes) {
    if (bytes.empty()) return;
    const auto [held, is_new] = held_.emplace(name, std::move(bytes));
    if (is_new)
      VSIFCloseL(VSIFileFromMemBuffer(name.c_str(), reinterpret_cast<GByte*>(held->second.data()),
                                      held->second.size(), FALSE));
  }

  std::map<std::string, std::string> held_;
};

GDALDatasetUniquePtr open_dataset(const std::string& name, const Input& input,
                                  unsigned kind = GDAL_OF_RASTER) {
  GDALDatasetUniquePtr dataset(GDALDataset::Open(name.c_str(), kind | GDAL_OF_VERBOSE_ERROR));
  if (!dataset && input.head().starts_with("\x89HDF")) {
    input.fail("this is HDF5 but not netCDF; save the array with h5py and numpy.save");
  }
  if (!dataset) {
    input.fail(
        fmt::format("this is binary data, but not a raster that can be read ({}); an .hgt file "
                    "needs its original name",
                    CPLGetLastErrorMsg()));
  }
  if (auto* extras = dynamic_cast<GDALPamDataset*>(dataset.get())) {
    extras->SetPamFlags(extras->GetPamFlags() | GPF_NOSAVE);  // .aux.xml is read, never written
  }
  return dataset;
}

GDALDatasetUniquePtr open_variable(const std::string& path, const Input& input,
                                   MapBuilder& builder) {
  GDALDatasetUniquePtr dataset = open_dataset(path, input);
  if (dataset->GetRasterCount() > 0) {
    const char* own = dataset->GetRasterBand(1)->GetMetadataItem("NETCDF_VARNAME");
    if (own != nullptr && builder.map.variables.empty()) builder.choose_variable({own});
    return dataset;
  }
  std::vector<std::string> names;
  char** const listed = dataset->GetMetadata("SUBDATASETS");
  while (const char* item = CSLFetchNameValue(
             listed, fmt::format("SUBDATASET_{}_NAME", names.size() + 1).c_str())) {
    names.emplace_back(std::string_view(item).substr(std::string_view(item).rfind(':') + 1));
  }
  std::erase_if(names, [](const std::string& name) {
    return name.ends_with("_bnds") || name.ends_with("_bounds");
  });
  if (names.empty() || path.contains('"')) input.fail("it holds no grid that can be read");
  return open_dataset(fmt::format("NETCDF:\"{}\":{}", path, names[builder.choose_variable(names)]),
                      input);
}

// These formats read zeros past their end, with no error.
void check_length(GDALDataset& dataset, const Source& source, const Input& input) {
  double needed = 0;
  if (GDALDataset::RawBinaryLayout layout;
      dataset.GetDriverName() == std::string_view("ENVI") && dataset.GetRawBinaryLayout(layout)) {
    needed = static_cast<double>(layout.nImageOffset) +
             1.0 * dataset.GetRasterXSize() * dataset.GetRasterYSize() * dataset.GetRasterCount() *
                 GDALGetDataTypeSizeBytes(layout.eDataType);
  } else if (input.head().starts_with("CDF")) {
    const auto all = open_dataset(source.path, input, GDAL_OF_MULTIDIM_RASTER);
    const auto group = all->GetRootGroup();
    for (const std::string& name :
         group->GetMDArrayNames(CPLStringList().AddString("SHOW_ALL=YES").List())) {
      const auto array = group->OpenMDArray(name);
      if (!array || array->GetDataType().GetClass() != GEDTC_NUMERIC) continue;
      const std::size_t size = array->GetDataType().GetSize();
      needed += static_cast<double>(array->GetTotalElementsCount() *
                                    (size == 2 ? 1 : size));  // a signed byte counts as 2
    }
  }
  if (source.size() < needed) input.fail("it is cut short");
}

std::optional<Placement> placement_of(GDALDataset& dataset, int step) {
  std::array<double, 6> geo{};
  if (dataset.GetGeoTransform(geo.data()) != CE_None) return {};
  const Vec2 per_column(geo[1], geo[4]);
  const Vec2 per_row(geo[2], geo[5]);
  Placement placement{Vec2(geo[0], geo[3]) + (per_column + per_row) / 2.0,
                      per_column * (1.0 * step), per_row * (1.0 * step)};
  if (const OGRSpatialReference* system = dataset.GetSpatialRef()) {
    placement.is_geographic = system->IsGeographic() != 0;
    placement.crs = system->GetName() != nullptr ? system->GetName() : "";
  } else if (const char* units = dataset.GetMetadataItem("lat#units");
             units != nullptr || (units = dataset.GetMetadataItem("latitude#units")) != nullptr) {
    placement.is_geographic =
        std::string_view(units).starts_with("degree") && std::abs(placement.first.y) <= 90;
  }
  return placement;
}

// Reads every `step`-th point of one band's rows, as heights.
class BandReader {
 public:
  BandReader(GDALDataset& dataset, int step, MapBuilder& builder)
      : dataset_(dataset),
        builder_(builder),
        step_(step),
        columns_((dataset.GetRasterXSize() - 1) / step + 1) {
    const int count = dataset.GetRasterCount();
    const bool has_alpha =
        count > 1 && dataset.GetRasterBand(count)->GetColorInterpretation() == GCI_AlphaBand;
    is_rgb_ = !builder.options.band && count >= 3 &&
              dataset.GetRasterBand(1)->GetColorInterpretation() == GCI_RedBand;
    band_ = dataset.GetRasterBand(
        1 +
        builder.choose_band(is_rgb_ ? 1 : count - (has_alpha && !builder.options.band ? 1 : 0)));
    if (GDALDataTypeIsComplex(band_->GetRasterDataType()) != 0)
      builder.fail("its values are complex numbers");
    const char* type = band_->GetMetadataItem("PIXELTYPE", "IMAGE_STRUCTURE");
    is_signed_byte_ = type != nullptr && type == std::string_view("SIGNEDBYTE");
    int has_no_data = 0;
    const double no_data = band_->GetNoDataValue(&has_no_data);
    if (has_no_data != 0) builder.declare_no_data(no_data);
    builder.scale = band_->GetScale();
    builder.offset = band_->GetOffset();

    int block_width = 0;
    int block_height = 0;
    band_->GetBlockSize(&block_width, &block_height);
    // One row of blocks must fit, or each would be decoded again for every row.
    const double cache =
        1.2 * std::max(dataset.GetRasterXSize(), block_width) * block_height *
        (GDALGetDataTypeSizeBytes(band_->GetRasterDataType()) * std::min(count, 4) + 1);
    if (cache > 2e9) builder.fail("a row of its tiles is over the limit of 2 GB");
    GDALSetCacheMax64(std::max(32L << 20, static_cast<long>(cache)));
  }

  void add_row(int row) {
    std::vector<double> values = read(*band_, row);
    if (is_rgb_ && (values != read(*dataset_.GetRasterBand(2), row) ||
                    values != read(*dataset_.GetRasterBand(3), row)))
      refuse_colors();
    const bool has_mask = (band_->GetMaskFlags() & GMF_PER_DATASET) != 0;
    const std::vector<double> mask =
        has_mask ? read(*band_->GetMaskBand(), row) : std::vector<double>();
    const GDALColorTable* table = builder_.options.band ? nullptr : band_->GetColorTable();
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (is_signed_byte_ && values[i] > 127) values[i] -= 256;
      if (table != nullptr) values[i] = grey_of(*table, values[i]);
      if (has_mask && mask[i] == 0) values[i] = hole;
    }
    builder_.add(values);
  }

 private:
  std::vector<double> read(GDALRasterBand& band, int row) {
    // GDAL would look for overviews, which a side file may name, if it were asked for fewer.
    line_.resize(band.GetXSize());
    if (band.RasterIO(GF_Read, 0, row, band.GetXSize(), 1, line_.data(), band.GetXSize(), 1,
                      GDT_Float64, 0, 0) != CE_None) {
      builder_.fail(CPLGetLastErrorMsg());
    }
    std::vector<double> values(columns_);
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = line_[i * step_];
    return values;
  }

  [[nodiscard]] double grey_of(const GDALColorTable& table, double index) const {
    const GDALColorEntry* color = index >= 0 && index < table.GetColorEntryCount()
                                      ? table.GetColorEntry(static_cast<int>(index))
                                      : nullptr;
    if (color == nullptr || color->c4 == 0) return hole;
    if (color->c1 != color->c2 || color->c1 != color->c3) refuse_colors();
    return color->c1;
  }

  [[noreturn]] void refuse_colors() const {
    builder_.fail(
        "this is a colour image, and colours are not heights; give --band to use one channel. If "
        "it packs elevation, as Terrarium tiles do, decode it first with gdal_calc");
  }

  GDALDataset& dataset_;
  MapBuilder& builder_;
  GDALRasterBand* band_;
  int step_;
  int columns_;
  bool is_rgb_;
  bool is_signed_byte_;
  std::vector<double> line_;
};

// The least n for which every n-th point is within the limits.
int reduction(double width, double height, const MapBuilder& builder) {
  if (size_fault(width, height).empty()) return 1;
  if (width * height > most_points || std::max(width, height) > longest_side) {
    builder.fail(fmt::format(
        "{}x{} is over the limit even for a reduced reading; cut it with gdal_translate", width,
        height));
  }
  const double step = std::ceil(std::max(std::max(width, height) / longest_map_side,
                                         std::sqrt(width * height / reduced_points)));
  builder.warn(fmt::format(
      "{}x{} is over the limit, so it is read at {}x{}; the range is that of the reduced grid",
      width, height, std::ceil(width / step), std::ceil(height / step)));
  return static_cast<int>(step);
}

}  // namespace
}  // namespace cell3d

void cell3d_read_raster(cell3d::Input& input, cell3d::MapBuilder& builder) {
  using namespace cell3d;
  static std::once_flag is_set_up;
  std::call_once(is_set_up, set_up_gdal);
  const Source source(input);
  const double size = source.size();
  const GDALDatasetUniquePtr dataset = open_variable(source.path, input, builder);
  if (dataset->GetRasterCount() == 0) input.fail("it holds no grid that can be read");
  check_length(*dataset, source, input);

  const int rows = dataset->GetRasterYSize();
  const int step = builder.map.reduction = reduction(dataset->GetRasterXSize(), rows, builder);
  BandReader reader(*dataset, step, builder);
  for (int row = 0; row < rows; row += step) {
    reader.add_row(row);
    builder.options.progress(1.0 * row / rows);
  }
  if (source.size() < size) input.fail("it shrank while it was read");
  builder.map.placement = placement_of(*dataset, step);
  const CPLStringList files(dataset->GetFileList());
  for (int i = 0; i < files.size(); ++i) builder.options.note_file(files[i]);
}
