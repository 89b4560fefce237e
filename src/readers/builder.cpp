#include "readers/builder.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <stdexcept>
#include <utility>

namespace cell3d {
namespace {

constexpr double largest_value = 1e290;  // sums of more could overflow
constexpr double huge = 1e18;
constexpr double metres_a_degree = 111'195;
constexpr std::array usual_no_data{-9999.0, -99999.0, -32767.0, -32768.0, 32767.0};

bool may_be_no_data(double value) {
  return std::abs(value) >= huge || std::ranges::contains(usual_no_data, value);
}

// -9999 stands apart from a mountain, but not from a sea floor that passes through it.
bool stands_apart(double value, const HeightStatistics& others) {
  if (others.count == 0) return std::abs(value) < huge;
  if (std::abs(value) >= huge) return std::abs(value) > 1000 * std::max(-others.min, others.max);
  const double gap = std::max(others.min - value, value - others.max);
  return gap > (others.max - others.min) / 2 || (value < 0 && others.min > value / 10);
}

bool is_moderate(double size) { return size == 0 || (size > 1e-12 && size < 1e12); }

// Whether floats keep 18 bits of the values' range.
bool suits_floats(const HeightStatistics& values) {
  const double size = std::max(-values.min, values.max);
  return is_moderate(size) && 64 * (values.max - values.min) >= size;
}

}  // namespace

std::string size_fault(double columns, double rows) {
  if (columns > longest_map_side)
    return fmt::format("over the limit of {} columns", longest_map_side);
  if (rows > longest_map_side) return fmt::format("over the limit of {} rows", longest_map_side);
  if (columns * rows <= most_map_points) return "";
  return fmt::format("over the limit of {} million points", most_map_points / 1'000'000);
}

MapBuilder::MapBuilder(std::string name, ReadOptions chosen)
    : options(std::move(chosen)),
      name_(std::move(name)),
      no_data_(options.no_data.value_or(hole)) {}

void MapBuilder::fail(std::string_view cause) const {
  throw std::runtime_error(fmt::format("{}: {}", name_, cause));
}
void MapBuilder::warn(std::string_view oddity) const {
  options.warn(fmt::format("{}: {}", name_, oddity));
}

int MapBuilder::choose_band(int count) {
  map.bands = count;
  if (!options.band && count > 1 && options.tells_of_bands)
    warn(fmt::format("this is band 1 of {}; see --band and --play", count));
  return std::min(options.band.value_or(1), count) - 1;  // `finish` refuses one that is too high
}

std::size_t MapBuilder::choose_variable(const std::vector<std::string>& names) {
  map.variables = names;
  const auto found = std::ranges::find(names, options.variable);
  if (found != names.end()) return found - names.begin();
  if (options.variable.empty() && names.size() == 1) return 0;
  fail(fmt::format("give --variable one of: {}", fmt::join(names, ", ")));
}

MapBuilder::Row MapBuilder::pack(std::span<double> values) const {
  if (!std::isnan(no_data_)) {
    // A file of floats has the mark only to their precision.
    const double as_float = static_cast<float>(std::clamp(no_data_, -3.4028235e38, 3.4028235e38));
    const double rounded = std::abs(no_data_) < 3.403e38 ? as_float : no_data_;
    for (double& value : values) value = value == no_data_ || value == rounded ? hole : value;
  }
  HeightStatistics statistics;  // a local one stays in registers
  for (double& value : values) {
    if (std::abs(value) < largest_value) [[likely]] {
      statistics.add(value);
    } else {
      value = hole;
    }
  }
  const auto is_exact = [](double value) {
    return std::isnan(value) ||
           (is_moderate(std::abs(value)) && static_cast<float>(value) == value);
  };
  const bool is_doubtful =
      statistics.count > 0 && (may_be_no_data(statistics.min) || may_be_no_data(statistics.max));
  if (is_doubtful || !(suits_floats(statistics) || std::ranges::all_of(values, is_exact))) {
    return {.waiting = {values.begin(), values.end()}};
  }
  const std::span<float> heights = map.store->allocate(values.size());
  std::ranges::transform(values, heights.begin(),
                         [](double value) { return static_cast<float>(value); });
  return {{heights}, statistics};
}

void MapBuilder::add(Row row) {
  const std::size_t width = std::max(row.stored.heights.size(), row.waiting.size());
  map.columns = std::max(map.columns, static_cast<int>(width));
  if (const std::string fault = size_fault(map.columns, map.row_count() + 1); !fault.empty())
    fail(fault);
  if (!row.waiting.empty()) waiting_.emplace_back(map.row_count(), std::move(row.waiting));
  map.statistics.add(row.statistics);
  map.rows.push_back(std::move(row.stored));
}

HeightStatistics MapBuilder::statistics_without(std::span<const double> left_out) const {
  HeightStatistics statistics = map.statistics;
  for (const auto& [row, values] : waiting_) {
    for (const double value : values) {
      if (!std::isnan(value) && !std::ranges::contains(left_out, value)) statistics.add(value);
    }
  }
  return statistics;
}

// The extremes are tried in turn, each against the values between them.
void MapBuilder::guess_no_data() {
  for (int round = 0; round < 4; ++round) {
    const HeightStatistics all = statistics_without({});
    std::vector<double> suspects{all.min};
    if (all.max > all.min) suspects.push_back(all.max);
    std::erase_if(suspects, [](double value) { return !may_be_no_data(value); });
    if (all.count == 0 || suspects.empty()) return;
    const HeightStatistics others = statistics_without(suspects);
    const auto mark =
        std::ranges::find_if(suspects, [&](double value) { return stands_apart(value, others); });
    if (mark == suspects.end()) return;
    warn(fmt::format("{:g} is taken for no data; if it is a height, give --nodata none", *mark));
    for (auto& [row, values] : waiting_) std::ranges::replace(values, *mark, double{hole});
  }
}

void MapBuilder::store_all() {
  HeightStatistics& all = map.statistics = statistics_without({});
  if (all.count == 0 && options.allows_no_heights && map.points() > 0) all.min = all.max = 0;
  if (all.min > all.max)
    fail(map.points() == 0 ? "there are no heights here" : "every point is a hole");
  std::tie(all.min, all.max) = std::minmax({all.min * scale + offset, all.max * scale + offset});
  all.sum = all.sum * scale + offset * static_cast<double>(all.count);
  if (!std::isfinite(all.max - all.min)) fail("its scale or offset is out of range");

  if (64 * (all.max - all.min) < std::max(-all.min, all.max)) map.origin = all.min;
  const double size = std::max(map.origin - all.min, all.max - map.origin);
  if (!is_moderate(size)) map.unit = std::ldexp(1.0, std::ilogb(size));
  const auto height_of = [&](double value) { return map.height_of(value * scale + offset); };
  if (map.origin != 0 || map.unit != 1 || scale != 1 || offset != 0) {
    for (MapRow& row : map.rows)
      std::ranges::transform(row.heights, row.heights.begin(), height_of);
  }
  for (auto& [row, values] : waiting_) {
    map.rows[row].heights = map.store->allocate(values.size());
    std::ranges::transform(std::exchange(values, {}), map.rows[row].heights.begin(), height_of);
  }
}

void MapBuilder::turn_north_up() {
  const std::optional<Placement>& placement = map.placement;
  map.is_flipped = {placement && placement->per_column.x < 0,
                    options.flip_y || (placement && placement->per_row.y > 0)};
  if (map.is_flipped.y) std::ranges::reverse(map.rows);
  for (MapRow& row : std::span(map.rows).first(map.is_flipped.x ? map.rows.size() : 0)) {
    if (std::ssize(row.heights) < map.columns) {
      const std::span<float> whole = map.store->allocate(map.columns);
      std::fill(std::ranges::copy(row.heights, whole.begin()).out, whole.end(), hole);
      row.heights = whole;
    }
    std::ranges::reverse(row.heights.first(map.columns));
  }
  if (!placement) return;

  double across = glm::length(placement->per_column);
  if (placement->is_geographic) {  // degrees of longitude narrow
    across *= std::cos(
        glm::radians(placement->first.y + placement->per_row.y * (map.row_count() - 1) / 2));
  }
  if (across > 0) map.column_step = across * (placement->is_geographic ? metres_a_degree : 1);
  // Axes of unlike units, such as seconds and metres, would make a sliver of the map.
  const double spacing = glm::length(placement->per_row) / across;
  const auto sliver = [&](double step) {
    return std::abs(std::log(step * map.row_count() / map.columns));
  };
  const double limit = std::log(placement->crs.empty() ? 20 : 1000);
  if (sliver(spacing) <= std::max(limit, sliver(1))) map.row_spacing = spacing;
}

Heightmap MapBuilder::finish() {
  if (options.band > map.bands)
    fail(fmt::format("there is no band {}, only {}", *options.band, map.bands));
  if (!options.variable.empty() && map.variables.empty())
    fail("it has no variables for --variable to choose from");
  if (!std::isnan(options.no_data.value_or(0))) guess_no_data();
  store_all();
  turn_north_up();
  return std::move(map);
}

}  // namespace cell3d
