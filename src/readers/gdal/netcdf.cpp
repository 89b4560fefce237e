// netCDF, by GDAL's view of a file as arrays with named dimensions.
#include <fmt/format.h>

#include <cfloat>
#include <map>

#include "readers/gdal/dimensions.hpp"
#include "readers/gdal/module.hpp"

namespace cell3d {
namespace {

constexpr std::size_t values_at_once = 1 << 22;
constexpr double most_steps = 1e6;

void check_classic_length(const std::string& path, double size, const Input& input) {
  constexpr std::size_t longest_header = 64 << 20;
  std::optional<double> length = classic_netcdf_length(input.head());
  if (!length && size > static_cast<double>(input.head().size())) {
    const std::unique_ptr<VSILFILE, decltype(&VSIFCloseL)> file(VSIFOpenL(path.c_str(), "rb"),
                                                                VSIFCloseL);
    std::string start(std::min(longest_header, static_cast<std::size_t>(size)), '\0');
    start.resize(file ? VSIFReadL(start.data(), 1, start.size(), file.get()) : 0);
    length = classic_netcdf_length(start);
  }
  if (!length) input.fail("its netCDF header is damaged or cut short");
  if (size < *length)
    input.fail(fmt::format("it is cut short: it has {:.0f} of its {:.0f} bytes", size, *length));
}

struct Grids {
  std::vector<std::string> names;
  std::map<std::string, std::shared_ptr<GDALMDArray>> arrays;
};

// Bounds and coordinates are grids only for one who asks for them by name.
void find_grids(const GDALGroup& group, const std::string& prefix, const std::string& asked,
                Grids& found) {
  const CPLStringList plain(
      CPLStringList().AddString("SHOW_BOUNDS=NO").AddString("SHOW_COORDINATES=NO"));
  const std::vector<std::string> listed = group.GetMDArrayNames(plain.List());
  for (const std::string& name : group.GetMDArrayNames()) {
    const auto array = group.OpenMDArray(name);
    if (!array || array->GetDimensionCount() < 2 ||
        array->GetDataType().GetClass() != GEDTC_NUMERIC)
      continue;
    const bool is_helper = !std::ranges::contains(listed, name) || name.ends_with("_bnds") ||
                           name.ends_with("_bounds") || is_in_degrees({.unit = array->GetUnit()});
    if (is_helper && prefix + name != asked) continue;
    found.names.push_back(prefix + name);
    found.arrays[prefix + name] = array;
  }
  for (const std::string& name : group.GetGroupNames()) {
    if (const auto inner = group.OpenGroup(name))
      find_grids(*inner, fmt::format("{}{}/", prefix.empty() ? "/" : prefix, name), asked, found);
  }
}

// The packed values that stand for no data.
class Marks {
 public:
  explicit Marks(const GDALMDArray& array) {
    const GDALDataType type = array.GetDataType().GetNumericDataType();
    bool has_fill = false;
    const double fill = array.GetNoDataValueAsDouble(&has_fill);
    marks_ = number_attribute(array, "missing_value");
    // What the library leaves where nothing was written.
    constexpr double default_real = 9.969209968386869e36, default_whole = -2147483647;
    marks_.push_back(has_fill ? fill : type == GDT_Int32 ? default_whole : default_real);

    const std::vector<double> range = number_attribute(array, "valid_range");
    if (range.size() == 2) std::tie(low_, high_) = std::pair(range[0], range[1]);
    for (const double low : number_attribute(array, "valid_min")) low_ = low;
    for (const double high : number_attribute(array, "valid_max")) high_ = high;
    // A range of real numbers for packed whole ones is in the unpacked unit.
    const auto is_real = [&](const char* name) {
      const auto limit = array.GetAttribute(name);
      return limit && GDALDataTypeIsFloating(limit->GetDataType().GetNumericDataType()) != 0;
    };
    if (GDALDataTypeIsInteger(type) != 0 &&
        std::ranges::any_of(std::array{"valid_range", "valid_min", "valid_max"}, is_real)) {
      const auto packed = [&](double value) {
        return std::round((value - array.GetOffset()) / array.GetScale());
      };
      std::tie(low_, high_) = std::minmax({packed(low_), packed(high_)});
    }
    if (low_ > high_) std::tie(low_, high_) = std::pair(-INFINITY, INFINITY);
    if (type != GDT_Float32) return;
    const auto round = [](double& value) {
      value = std::abs(value) < FLT_MAX ? static_cast<float>(value) : value;
    };
    std::ranges::for_each(marks_, round);
    round(low_);
    round(high_);
  }

  void punch(std::span<double> values) const {
    for (double& value : values) {
      if (value < low_ || value > high_ || std::ranges::contains(marks_, value)) value = hole;
    }
  }

 private:
  std::vector<double> marks_;
  double low_ = -INFINITY, high_ = INFINITY;
};

// Reads every `reduction`-th point of one step, many rows at a time.
void read_step(const GDALMDArray& array, const Dimensions& dimensions, int step,
               std::size_t reduction, MapBuilder& builder) {
  const Marks marks(array);
  const std::size_t columns = dimensions.all[dimensions.x].size,
                    rows = dimensions.all[dimensions.y].size;
  const std::size_t rows_at_once = std::max(1UL, values_at_once / columns / reduction) * reduction;
  const bool is_by_column = dimensions.x < dimensions.y;
  std::vector<GUInt64> start = dimensions.start_of(step);
  std::vector<std::size_t> count(start.size(), 1);
  count[dimensions.x] = columns;
  std::vector<double> slab, line((columns - 1) / reduction + 1);
  for (std::size_t top = 0; top < rows; top += rows_at_once) {
    start[dimensions.y] = top;
    const std::size_t height = count[dimensions.y] =
        std::min(rows_at_once - reduction + 1, rows - top);
    slab.resize(height * columns);
    if (!array.Read(start.data(), count.data(), nullptr, nullptr,
                    GDALExtendedDataType::Create(GDT_Float64), slab.data()))
      builder.fail(fmt::format("it is damaged or cut short ({})", CPLGetLastErrorMsg()));
    for (std::size_t row = 0; row < height; row += reduction) {
      for (std::size_t i = 0; i < line.size(); ++i)
        line[i] = slab[is_by_column ? i * reduction * height + row : row * columns + i * reduction];
      if (!builder.options.no_data) marks.punch(line);
      builder.add(line);
    }
    builder.options.progress(static_cast<double>(top) / static_cast<double>(rows));
  }
}

}  // namespace

void read_netcdf(const std::string& path, double size, const Input& input, MapBuilder& builder) {
  const bool is_classic = input.head().starts_with("CDF");
  if (is_classic) check_classic_length(path, size, input);
  // Without the prefix, GDAL does not know CDF-5, nor netCDF-4 under another extension.
  const GDALDatasetUniquePtr dataset(
      GDALDataset::Open(("NETCDF:" + path).c_str(), GDAL_OF_MULTIDIM_RASTER));
  const auto root = dataset ? dataset->GetRootGroup() : nullptr;
  if (!root && is_classic) input.fail("this netCDF file is damaged");
  if (!root) input.fail("this netCDF-4 or HDF5 file is damaged, cut short or still being written");

  Grids grids;
  find_grids(*root, "", builder.options.variable, grids);
  if (grids.names.empty()) input.fail("none of its variables is a grid of two or more dimensions");
  // In a zip of several files, --variable has chosen the file.
  const bool is_chosen = !builder.map.variables.empty() && grids.names.size() == 1;
  const GDALMDArray& array =
      *grids.arrays[grids.names[is_chosen ? 0 : builder.choose_variable(grids.names)]];
  if (GDALDataTypeIsComplex(array.GetDataType().GetNumericDataType()) != 0)
    input.fail("its values are complex numbers");
  const Dimensions dimensions(array);
  const auto columns = static_cast<double>(dimensions.all[dimensions.x].size);
  const auto rows = static_cast<double>(dimensions.all[dimensions.y].size);
  if (columns * rows * dimensions.step_count() == 0)
    input.fail(array.GetName() + " has no records yet");
  if (dimensions.step_count() > most_steps) input.fail("over the limit of a million steps");

  const int reduction = choose_reduction(columns, rows, builder);
  builder.map.quantity = array.GetName();
  builder.map.quantity_unit = array.GetUnit();
  builder.map.placement = dimensions.placement(array, reduction);
  builder.is_south_first = true;
  builder.scale = array.GetScale();
  builder.offset = array.GetOffset();
  const auto [first, end] = builder.choose_bands(static_cast<int>(dimensions.step_count()),
                                                 input.path.empty(), columns * rows);
  for (int step = first; step < end; ++step) {
    builder.start_band(step, dimensions.name_of(step));
    read_step(array, dimensions, step, reduction, builder);
  }
}

}  // namespace cell3d
