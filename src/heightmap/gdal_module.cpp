#include <cpl_conv.h>
#include <fmt/format.h>
#include <gdal_priv.h>
#include <ogr_spatialref.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <numbers>
#include <stdexcept>

#include "heightmap/raster_module.hpp"

namespace cell3d {
namespace {

// Formats that hold their own data. Others, such as VRT and WMS, can send GDAL to the network,
// even from a side file, so they are not merely left unasked but removed.
constexpr std::array local_drivers{
    "GTiff", "AAIGrid", "SRTMHGT", "PNG",  "JPEG", "PNM",   "BMP",  "USGSDEM",  "DTED",
    "EHdr",  "BT",      "XYZ",     "GSAG", "GSBG", "GS7BG", "SAGA", "Terragen", "GRASSASCIIGrid"};

void set_up_gdal() {
  CPLSetErrorHandler(CPLQuietErrorHandler);
  CPLSetConfigOption("GDAL_PAM_ENABLED", "NO");  // no .aux.xml files
  CPLSetConfigOption("GDAL_DRIVER_PATH", "disable");
  CPLSetConfigOption("AAIGRID_DATATYPE", "Float64");
  GDALAllRegister();
  for (int i = GDALGetDriverCount() - 1; i >= 0; --i) {
    GDALDriverH driver = GDALGetDriver(i);
    if (std::ranges::count(local_drivers, std::string_view(GDALGetDriverShortName(driver))) == 0) {
      GDALDeregisterDriver(driver);
      GDALDestroyDriver(driver);
    }
  }
}

struct Placement {
  double row_spacing = 1;
  bool south_up = false;
};

Placement placement_of(GDALDataset& dataset) {
  std::array<double, 6> geo{};
  if (dataset.GetGeoTransform(geo.data()) != CE_None) return {};
  double across = std::hypot(geo[1], geo[4]);
  const OGRSpatialReference* reference = dataset.GetSpatialRef();
  if (reference != nullptr && reference->IsGeographic() != 0) {
    const double latitude = geo[3] + geo[5] * dataset.GetRasterYSize() / 2;
    across *= std::cos(latitude * std::numbers::pi / 180);  // degrees of longitude narrow
  }
  const double spacing = std::hypot(geo[2], geo[5]) / across;
  return {spacing > 1e-3 && spacing < 1e3 ? spacing : 1, geo[5] > 0};
}

// Where pixels are indices into a table of greys, the greys are the heights. Otherwise empty.
std::vector<double> greys_of(GDALRasterBand& band) {
  std::vector<double> greys;
  const GDALColorTable* table = band.GetColorTable();
  for (int i = 0; table != nullptr && i < table->GetColorEntryCount(); ++i) {
    const GDALColorEntry& color = *table->GetColorEntry(i);
    if (color.c1 != color.c2 || color.c1 != color.c3) return {};
    greys.push_back(color.c1);
  }
  return greys;
}

// Reading every n-th point, the least n that brings the raster within the limits.
int reduction(long width, long height) {
  int step = static_cast<int>((std::max(width, height) - 1) / longest_map_side + 1);
  while (((width - 1) / step + 1) * ((height - 1) / step + 1) > static_cast<long>(most_map_points))
    ++step;
  return step;
}

[[noreturn]] void fail(const std::string& path, std::string_view cause) {
  throw std::runtime_error(fmt::format("{}: {}", path, cause));
}

GDALDatasetUniquePtr open_raster(const std::string& path) {
  // A canonical path cannot be taken for a URL or one of GDAL's virtual file systems.
  const std::string local = std::filesystem::canonical(path);
  if (local.starts_with("/vsi")) fail(path, "not a local file");
  set_up_gdal();
  GDALDatasetUniquePtr dataset(
      GDALDataset::Open(local.c_str(), GDAL_OF_RASTER | GDAL_OF_VERBOSE_ERROR));
  if (!dataset || dataset->GetRasterCount() == 0) {
    fail(path,
         fmt::format("not a raster that can be read ({}); an .hgt file needs its original name, "
                     "and a text map needs --input-format",
                     CPLGetLastErrorMsg()));
  }
  return dataset;
}

void read_raster(const std::string& path, const ReadOptions& options, Heightmap& map) {
  const GDALDatasetUniquePtr dataset = open_raster(path);
  if (dataset->GetRasterCount() > 2) {
    options.warn(path + ": warning: this image has several bands; the first gives the heights");
  }

  GDALRasterBand& band = *dataset->GetRasterBand(1);
  const std::vector<double> greys = greys_of(band);
  if (band.GetColorTable() != nullptr && greys.empty()) {
    options.warn(path + ": warning: this image has a colour table; its indices give the heights");
  }
  const int width = band.GetXSize();
  const int height = band.GetYSize();
  const int step = reduction(width, height);
  map.columns = (width - 1) / step + 1;
  const int rows = (height - 1) / step + 1;
  if (step > 1) {
    options.warn(fmt::format("{}: warning: {}x{} is over the limit, so it is read at {}x{}", path,
                             width, height, map.columns, rows));
  }

  const double scale = band.GetScale();
  const double offset = band.GetOffset();
  std::vector<double> values(map.columns);
  std::vector<std::uint8_t> valid(map.columns, 1);  // GDAL's mask knows no-data and transparency
  int block_width = 0;
  int block_height = 0;
  band.GetBlockSize(&block_width, &block_height);
  GDALSetCacheMax64(std::max(32L << 20, 20L * width * block_height));  // one row of blocks
  for (int row = 0; row < rows; ++row) {
    const auto read = [&](GDALRasterBand& from, void* to, GDALDataType type) {
      if (from.RasterIO(GF_Read, 0, row * step, width, 1, to, map.columns, 1, type, 0, 0) !=
          CE_None) {
        fail(path, CPLGetLastErrorMsg());
      }
    };
    read(band, values.data(), GDT_Float64);
    if (band.GetMaskFlags() != GMF_ALL_VALID) read(*band.GetMaskBand(), valid.data(), GDT_Byte);
    for (int column = 0; column < map.columns; ++column) {
      double& value = values[column];
      if (value >= 0 && value < static_cast<double>(greys.size()))
        value = greys[static_cast<int>(value)];
      value = valid[column] != 0 ? value * scale + offset : hole;
    }
    map.add_row(values);
    options.progress(1.0 * row / rows);
  }

  const Placement placement = placement_of(*dataset);
  map.row_spacing = placement.row_spacing;
  if (placement.south_up) std::ranges::reverse(map.rows);
}

}  // namespace
}  // namespace cell3d

void cell3d_read_raster(const std::string& path, const cell3d::ReadOptions& options,
                        cell3d::Heightmap& map) {
  cell3d::read_raster(path, options, map);
}
