#include "readers/builder.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <ranges>
#include <stdexcept>
#include <utility>

#include "readers/axes.hpp"

namespace cell3d {
namespace {

constexpr double largest_value = 1e290;  // sums of more could overflow
constexpr double huge = 1e18;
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

Heightmap MapStack::map_of(const Band& band) const {
  Heightmap map = shared;
  map.rows = band.rows;
  map.statistics = band.statistics;
  if (band.statistics.count == 0) map.statistics.min = map.statistics.max = 0;
  map.band = band.number;
  map.band_name = band.name;
  return map;
}

MapBuilder::MapBuilder(std::string name, ReadOptions chosen, bool keeps_steps)
    : options(std::move(chosen)),
      name_(std::move(name)),
      keeps_steps_(keeps_steps),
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
  const int wanted = options.band ? *options.band - 1 : options.step;
  return std::min(wanted, count - 1);  // `finish` refuses a band that is too high
}

std::pair<int, int> MapBuilder::choose_bands(int count, bool only_in_order, double points_each) {
  const int chosen = choose_band(count);
  const bool keeps_all =
      keeps_steps_ && !options.band && only_in_order && count * points_each <= most_map_points;
  return keeps_all ? std::pair(0, count) : std::pair(chosen, chosen + 1);
}

void MapBuilder::start_band(int number, std::string name) {
  if (!bands_.back().rows.empty()) bands_.emplace_back();
  bands_.back().number = number;
  bands_.back().name = std::move(name);
}

void MapBuilder::join_bands() {
  std::vector<std::size_t> first_rows{0};
  MapStack::Band& all = bands_.front();
  for (MapStack::Band& band : std::span(bands_).subspan(1)) {
    first_rows.push_back(all.rows.size());
    all.rows.append_range(std::views::as_rvalue(band.rows));
    all.statistics.add(band.statistics);
  }
  for (Waiting& waiting : waiting_) waiting.row += first_rows[std::exchange(waiting.band, 0)];
  bands_.resize(1);
  if (const std::string fault = size_fault(map.columns, row_count()); !fault.empty()) fail(fault);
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
  if (const std::string fault = size_fault(map.columns, row_count() + 1); !fault.empty())
    fail(fault);
  if ((points_ += width) > most_map_points) fail(size_fault(1 << 15, 1 << 15));
  MapStack::Band& band = bands_.back();
  if (!row.waiting.empty())
    waiting_.push_back({bands_.size() - 1, band.rows.size(), std::move(row.waiting)});
  band.statistics.add(row.statistics);
  band.rows.push_back(std::move(row.stored));
}

HeightStatistics MapBuilder::statistics_without(std::span<const double> left_out) const {
  HeightStatistics statistics;
  for (const MapStack::Band& band : bands_) statistics.add(band.statistics);
  for (const Waiting& waiting : waiting_) {
    for (const double value : waiting.values) {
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
    for (Waiting& waiting : waiting_) std::ranges::replace(waiting.values, *mark, double{hole});
  }
}

void MapBuilder::take_logarithms() {
  long left_out = 0;
  const auto take = [&](auto& value, HeightStatistics& statistics) {
    const double own = value * scale + offset;
    left_out += own <= 0 ? 1 : 0;
    const double logarithm = own > 0 ? std::log10(own) : hole;
    if (own > 0) statistics.add(logarithm);
    value = static_cast<std::remove_reference_t<decltype(value)>>(logarithm);
  };
  for (MapStack::Band& band : bands_) {
    band.statistics = {.colored = band.statistics.colored};
    for (const MapRow& row : band.rows) {
      for (float& height : row.heights) take(height, band.statistics);
    }
  }
  for (Waiting& waiting : waiting_) {
    for (double& value : waiting.values) take(value, bands_[waiting.band].statistics);
  }
  scale = 1;
  offset = 0;
  map.is_log = true;
  const auto is_empty = [](const MapStack::Band& band) { return band.statistics.count == 0; };
  if (left_out > 0 && !options.allows_no_heights && std::ranges::all_of(bands_, is_empty))
    fail("no value is above 0, so --log has nothing to show");
  if (left_out > 0)
    warn(fmt::format("values of 0 or less have no logarithm, so {} more are holes", left_out));
}

void MapBuilder::count_waiting() {
  for (const Waiting& waiting : waiting_) {
    for (const double value : waiting.values) {
      if (!std::isnan(value)) bands_[waiting.band].statistics.add(value);
    }
  }
}

void MapBuilder::store_all() {
  HeightStatistics& all = map.statistics;
  for (MapStack::Band& band : bands_) {
    HeightStatistics& own = band.statistics;
    if (own.count == 0) continue;
    std::tie(own.min, own.max) = std::minmax({own.min * scale + offset, own.max * scale + offset});
    own.sum = own.sum * scale + offset * static_cast<double>(own.count);
    all.add(own);
  }
  if (points_ == 0) fail("there are no heights here");
  if (all.count == 0) all.min = all.max = 0;
  if (!std::isfinite(all.max - all.min)) fail("its scale or offset is out of range");

  if (64 * (all.max - all.min) < std::max(-all.min, all.max)) map.origin = all.min;
  const double size = std::max(map.origin - all.min, all.max - map.origin);
  // Bands that are kept together may differ vastly, as when a run blows up, and floats can hold
  // that.
  const bool suits_all = bands_.size() > 1 && size > 1 && size < 1e30;
  if (!is_moderate(size) && !suits_all) map.unit = std::ldexp(1.0, std::ilogb(size));
  const auto height_of = [&](double value) { return map.height_of(value * scale + offset); };
  if (map.origin != 0 || map.unit != 1 || scale != 1 || offset != 0) {
    for (MapStack::Band& band : bands_) {
      for (MapRow& row : band.rows)
        std::ranges::transform(row.heights, row.heights.begin(), height_of);
    }
  }
  for (Waiting& waiting : waiting_) {
    const std::span<float> heights = map.store->allocate(waiting.values.size());
    std::ranges::transform(std::exchange(waiting.values, {}), heights.begin(), height_of);
    bands_[waiting.band].rows[waiting.row].heights = heights;
  }
}

MapStack MapBuilder::finish() {
  if (options.band > map.bands)
    fail(fmt::format("there is no band {}, only {}", *options.band, map.bands));
  if (!options.variable.empty() && map.variables.empty())
    fail("it has no variables for --variable to choose from");
  if (!std::isnan(options.no_data.value_or(0))) guess_no_data();
  options.takes_log ? take_logarithms() : count_waiting();
  store_all();
  map.is_field = map.is_log || (!map.quantity_unit.empty() && metres_in(map.quantity_unit) == 0);
  MapStack stack{std::move(map), std::move(bands_)};
  orient(stack, *this);
  return stack;
}

}  // namespace cell3d
