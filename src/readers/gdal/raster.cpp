// Images and rasters, by GDAL's view of a file as bands.
#include <fmt/format.h>
#include <gdal_pam.h>

#include <array>

#include "readers/axes.hpp"
#include "readers/gdal/module.hpp"

namespace cell3d {
namespace {

GDALDatasetUniquePtr open_raster(const std::string& path, double size, const Input& input) {
  GDALDatasetUniquePtr dataset(
      GDALDataset::Open(path.c_str(), GDAL_OF_RASTER | GDAL_OF_VERBOSE_ERROR));
  if (!dataset) {
    const std::string cause = CPLGetLastErrorMsg();
    if (size == 2 * 1201 * 1201 || size == 2 * 3601 * 3601)
      input.fail(
          "this has the size of an SRTM tile, which needs its original name, such as N44W072.hgt");
    if (input.extension() == ".hgt")
      input.fail("this is not the size of an SRTM tile, so it may be cut short");
    if (std::ranges::contains(std::array{".bil", ".flt", ".raw", ".bin", ".sdat"},
                              input.extension()))
      input.fail("this is bare binary data, which needs a header beside it, such as an ENVI .hdr");
    if (cause.contains("not recognized"))
      input.fail("this is binary data, but not a raster that can be read");
    input.fail(fmt::format("this raster is damaged or cut short ({})", cause));
  }
  if (auto* extras = dynamic_cast<GDALPamDataset*>(dataset.get())) {
    extras->SetPamFlags(extras->GetPamFlags() | GPF_NOSAVE);  // .aux.xml is read, never written
  }
  if (dataset->GetRasterCount() == 0) input.fail("it holds no grid that can be read");
  return dataset;
}

// ENVI reads zeros past its end, with no error.
double least_size(GDALDataset& dataset) {
  GDALDataset::RawBinaryLayout layout;
  if (dataset.GetDriverName() != std::string_view("ENVI") || !dataset.GetRawBinaryLayout(layout))
    return 0;
  return static_cast<double>(layout.nImageOffset) +
         1.0 * dataset.GetRasterXSize() * dataset.GetRasterYSize() * dataset.GetRasterCount() *
             GDALGetDataTypeSizeBytes(layout.eDataType);
}

std::optional<Placement> raster_placement(GDALDataset& dataset, int step, int columns, int rows) {
  std::array<double, 6> geo{};
  if (dataset.GetGeoTransform(geo.data()) != CE_None) return {};
  // The transform is that of the cells' corners.
  Placement placement{even_axis(geo[0] + (geo[1] + geo[2]) / 2, geo[1] * step, columns),
                      even_axis(geo[3] + (geo[4] + geo[5]) / 2, geo[5] * step, rows),
                      Vec2(geo[2], geo[4]) * (1.0 * step)};
  apply_gdal_system(dataset.GetSpatialRef(), placement);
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
    const int chosen =
        builder.choose_band(is_rgb_ ? 1 : count - (has_alpha && !builder.options.band ? 1 : 0));
    band_ = dataset.GetRasterBand(1 + chosen);
    builder.start_band(chosen, count > 1 ? band_->GetDescription() : "");
    builder.map.quantity = count > 1 ? "" : band_->GetDescription();
    builder.map.quantity_unit = band_->GetUnitType();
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

}  // namespace

void read_raster_bands(const std::string& path, double size, const Input& input,
                       MapBuilder& builder) {
  const GDALDatasetUniquePtr dataset = open_raster(path, size, input);
  if (size < least_size(*dataset)) input.fail("it is cut short");
  const int rows = dataset->GetRasterYSize();
  const int step = choose_reduction(dataset->GetRasterXSize(), rows, builder);
  BandReader reader(*dataset, step, builder);
  for (int row = 0; row < rows; row += step) {
    reader.add_row(row);
    builder.options.progress(1.0 * row / rows);
  }
  builder.map.placement =
      raster_placement(*dataset, step, builder.map.columns, builder.row_count());
  const CPLStringList files(dataset->GetFileList());
  for (int i = 0; i < files.size(); ++i) builder.options.note_file(files[i]);
}

}  // namespace cell3d
