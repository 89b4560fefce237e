#include "readers/gdal/dimensions.hpp"

#include <fmt/format.h>

#include <ranges>

#include "readers/gdal/module.hpp"
#include "support/text.hpp"

namespace cell3d {
namespace {

constexpr double most_curved_points = 1 << 24;

bool is_numeric(const GDALMDArray& array) {
  return array.GetDataType().GetClass() == GEDTC_NUMERIC;
}

// Unpacked, from `start` on; none if they cannot be read.
std::vector<double> values_of(const GDALMDArray& array, const std::vector<GUInt64>& start,
                              const std::vector<std::size_t>& count) {
  std::vector<double> values(std::ranges::fold_left(count, 1UL, std::multiplies()));
  if (!array.Read(start.data(), count.data(), nullptr, nullptr,
                  GDALExtendedDataType::Create(GDT_Float64), values.data()))
    return {};
  for (double& value : values) value = value * array.GetScale() + array.GetOffset();
  return values;
}

// The units say most, then the attributes, and then the name.
Role role_of(const GDALMDArray& coordinates) {
  const std::string unit = lower_case(coordinates.GetUnit());
  if (is_in_degrees({.unit = unit}))
    return unit.ends_with('n') || unit.contains("north") ? Role::y : Role::x;
  if (unit.contains(" since ")) return Role::time;
  for (const char* attribute : {"axis", "standard_name"}) {
    if (const Role role = role_of_name(text_attribute(coordinates, attribute));
        role != Role::unknown)
      return role;
  }
  if (has_word(unit, {"pa", "hpa", "mb", "mbar", "millibar", "millibars"})) return Role::level;
  return role_of_name(coordinates.GetName());
}

// The variables that its `coordinates` attribute names.
std::vector<std::shared_ptr<GDALMDArray>> numeric_coordinates(const GDALMDArray& array) {
  auto all = array.GetCoordinateVariables();
  std::erase_if(all, [](const auto& one) { return !is_numeric(*one); });
  return all;
}

std::vector<std::string> dimension_names(const GDALMDArray& array) {
  return array.GetDimensions() | std::views::transform(&GDALDimension::GetName) |
         std::ranges::to<std::vector<std::string>>();
}

std::shared_ptr<GDALMDArray> coordinates_along(const GDALDimension& dimension,
                                               const GDALMDArray& array) {
  auto candidates = numeric_coordinates(array);
  candidates.insert(candidates.begin(), dimension.GetIndexingVariable());
  const auto found = std::ranges::find_if(candidates, [&](const auto& one) {
    return one && is_numeric(*one) && dimension_names(*one) == std::vector{dimension.GetName()};
  });
  return found == candidates.end() ? nullptr : *found;
}

// The lower, the sooner a dimension is one of the grid's two.
int rank_for_grid(const Dimension& dimension) {
  if (dimension.size < 2) return 4;
  if (dimension.role == Role::x || dimension.role == Role::y) return 0;
  return dimension.role == Role::unknown ? 1 : dimension.role == Role::level ? 2 : 3;
}

// Coordinates that were never written are a huge fill value.
bool are_coordinates(std::span<const double> values) {
  return !values.empty() &&
         std::ranges::all_of(values, [](double value) { return std::abs(value) < 1e30; });
}

std::optional<Axis> axis_of(const Dimension& dimension, int reduction) {
  if (!dimension.coordinates) return std::nullopt;
  const std::vector<double> values = values_of(*dimension.coordinates, {0}, {dimension.size});
  if (!are_coordinates(values)) return std::nullopt;
  return axis_at(dimension.coordinates->GetName(), dimension.coordinates->GetUnit(),
                 values | std::views::stride(reduction) | std::ranges::to<std::vector>());
}

// Each point's longitude or latitude on a curved grid, row by row; none if the file has none.
std::vector<double> curved_coordinates(const GDALMDArray& array, const Dimension& x,
                                       const Dimension& y, Role role) {
  for (const auto& one : numeric_coordinates(array)) {
    const std::vector<std::string> names = dimension_names(*one);
    const auto x_place = std::ranges::find(names, x.name),
               y_place = std::ranges::find(names, y.name);
    if (x_place == names.end() || y_place == names.end() || role_of(*one) != role ||
        !is_in_degrees({one->GetName(), one->GetUnit()}))
      continue;
    std::vector<std::size_t> count(names.size(), 1);
    count[x_place - names.begin()] = x.size;
    count[y_place - names.begin()] = y.size;
    std::vector<double> values = values_of(*one, std::vector<GUInt64>(names.size()), count);
    if (x_place > y_place || values.empty()) return values;
    std::vector<double> turned(values.size());
    for (std::size_t i = 0; i < values.size(); ++i)
      turned[i] = values[i % x.size * y.size + i / x.size];
    return turned;
  }
  return {};
}

// Its middle row and column stand for its axes.
std::optional<Placement> curved_placement(const GDALMDArray& array, const Dimension& x,
                                          const Dimension& y) {
  if (static_cast<double>(x.size) * static_cast<double>(y.size) > most_curved_points)
    return std::nullopt;
  const std::vector<double> longitudes = curved_coordinates(array, x, y, Role::x);
  const std::vector<double> latitudes = curved_coordinates(array, x, y, Role::y);
  if (!are_coordinates(longitudes) || !are_coordinates(latitudes)) return std::nullopt;
  const auto middle_row = std::span(longitudes).subspan(y.size / 2 * x.size, x.size);
  const auto middle_column = latitudes | std::views::drop(x.size / 2) | std::views::stride(x.size);
  Placement placement =
      placement_of(axis_at("lon", "", std::ranges::to<std::vector>(middle_row)),
                   axis_at("lat", "", std::ranges::to<std::vector>(middle_column)));
  placement.degrees = std::make_shared<std::vector<Vec2>>(
      std::from_range,
      std::views::zip_transform([](double east, double north) { return Vec2(east, north); },
                                longitudes, latitudes));
  // Round a pole, north is not one way.
  placement.knows_north = runs_one_way(placement.x.at) && runs_one_way(placement.y.at);
  return placement.is_geographic ? std::optional(placement) : std::nullopt;
}

}  // namespace

std::string text_attribute(const GDALMDArray& array, const std::string& name) {
  const auto attribute = array.GetAttribute(name);
  const char* text = attribute ? attribute->ReadAsString() : nullptr;
  return text != nullptr ? text : "";
}

std::vector<double> number_attribute(const GDALMDArray& array, const std::string& name) {
  const auto attribute = array.GetAttribute(name);
  return attribute ? attribute->ReadAsDoubleArray() : std::vector<double>();
}

std::string Dimension::text_at(std::size_t index) const {
  const std::vector<double> value =
      coordinates ? values_of(*coordinates, {index}, {1}) : std::vector<double>();
  if (!are_coordinates(value)) return size > 1 ? fmt::format("{} {}", name, index + 1) : "";
  const std::string& unit = coordinates->GetUnit();
  if (const auto date = date_text(value[0], unit, text_attribute(*coordinates, "calendar")))
    return *date;
  return unit.empty() || unit == "1" ? fmt::format("{} {:g}", name, value[0])
                                     : fmt::format("{:g} {}", value[0], unit);
}

Dimensions::Dimensions(const GDALMDArray& array) {
  for (const auto& dimension : array.GetDimensions()) {
    Dimension& added = all.emplace_back(dimension->GetName(), dimension->GetSize(),
                                        coordinates_along(*dimension, array));
    if (added.coordinates) added.role = role_of(*added.coordinates);
    if (added.role == Role::unknown) added.role = role_of_name(added.name);
  }
  // Where nothing else tells, the last dimension is x and the one before it y.
  auto places =
      std::views::iota(0UL, all.size()) | std::views::reverse | std::ranges::to<std::vector>();
  std::ranges::stable_sort(places, {},
                           [this](std::size_t place) { return rank_for_grid(all[place]); });
  std::tie(y, x) = std::minmax(places[0], places[1]);
  const bool is_turned = (all[y].role == Role::x && all[x].role != Role::x) ||
                         (all[x].role == Role::y && all[y].role == Role::unknown);
  if (is_turned) std::swap(x, y);
}

double Dimensions::step_count() const {
  double count = 1;
  for (std::size_t i = 0; i < all.size(); ++i)
    count *= i == x || i == y ? 1 : static_cast<double>(all[i].size);
  return count;
}

std::vector<GUInt64> Dimensions::start_of(int step) const {
  std::vector<GUInt64> start(all.size());
  std::size_t rest = step;
  for (std::size_t i = all.size(); i-- > 0;) {
    if (i == x || i == y) continue;
    start[i] = rest % all[i].size;
    rest /= all[i].size;
  }
  return start;
}

std::string Dimensions::name_of(int step) const {
  const std::vector<GUInt64> start = start_of(step);
  std::string name;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const std::string part = i == x || i == y ? "" : all[i].text_at(start[i]);
    name += (name.empty() || part.empty() ? "" : " ") + part;
  }
  return name;
}

std::optional<Placement> Dimensions::placement(const GDALMDArray& array, int reduction) const {
  const auto across = axis_of(all[x], reduction), up = axis_of(all[y], reduction);
  std::optional<Placement> found;
  if (across && up) found = placement_of(*across, *up);
  if (found && found->is_geographic) return found;
  const auto curved = reduction == 1 ? curved_placement(array, all[x], all[y]) : std::nullopt;
  if (!found || (curved && found->x.metres == 0)) found = curved;
  if (!found && (across || up)) {  // the other only counts
    const auto counted = [&](const Dimension& dimension) {
      Axis axis = even_axis(0, reduction, (dimension.size - 1) / reduction + 1);
      axis.name = dimension.name;
      return axis;
    };
    found = placement_of(across.value_or(counted(all[x])), up.value_or(counted(all[y])));
  }
  if (!found || found->degrees) return found;
  if (curved) found->degrees = curved->degrees;
  if (text_attribute(array, "grid_mapping").empty() || found->x.unit.starts_with("degree"))
    return found;
  // The axes' own unit counts for more than the system's.
  const Vec2 metres(found->x.metres, found->y.metres);
  apply_gdal_system(array.GetSpatialRef().get(), *found);
  if (metres.x > 0) std::tie(found->x.metres, found->y.metres) = std::pair(metres.x, metres.y);
  return found;
}

}  // namespace cell3d
