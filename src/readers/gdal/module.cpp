#include "readers/gdal/module.hpp"

#include <cpl_conv.h>
#include <dlfcn.h>
#include <fmt/format.h>
#include <ogr_spatialref.h>

#include <array>
#include <map>
#include <mutex>

#include "readers/axes.hpp"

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

// HDF5 prints even the errors that netCDF expects, over the picture. netCDF turns that off, but
// only for the thread that it first runs on.
void silence_hdf5() {
  constexpr std::int64_t this_thread = 0;
  using SetPrinter = int (*)(std::int64_t, void*, void*);
  if (void* set_printer = dlsym(RTLD_DEFAULT, "H5Eset_auto2"))
    reinterpret_cast<SetPrinter>(set_printer)(this_thread, nullptr, nullptr);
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

}  // namespace

int choose_reduction(double width, double height, MapBuilder& builder) {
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
  return builder.map.reduction = static_cast<int>(step);
}

void apply_gdal_system(const OGRSpatialReference* system, Placement& placement) {
  char* text = nullptr;
  if (system != nullptr && system->exportToWkt(&text) == OGRERR_NONE) apply_system(text, placement);
  CPLFree(text);
}

}  // namespace cell3d

void cell3d_read_raster(cell3d::Input& input, cell3d::MapBuilder& builder) {
  using namespace cell3d;
  static std::once_flag is_set_up;
  std::call_once(is_set_up, set_up_gdal);
  silence_hdf5();
  const Source source(input);
  const double size = source.size();
  const bool is_netcdf = input.head().starts_with("CDF") || input.head().starts_with("\x89HDF");
  (is_netcdf ? read_netcdf : read_raster_bands)(source.path, size, input, builder);
  if (source.size() < size) input.fail("it shrank while it was read");
}
