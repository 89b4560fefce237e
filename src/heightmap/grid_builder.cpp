#include "heightmap/grid_builder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace cell3d {

void fail_too_wide(const LineReader& reader, const Line& line, const char* at) {
  reader.fail(line, at, fmt::format("over the limit of {} columns", longest_map_side));
}

void GridBuilder::add(ParsedRow parsed, const Line& line) {
  auto [row, statistics] = std::move(parsed);
  const auto fail = [&](const std::string& cause) { reader_.fail(line, line.text.data(), cause); };
  if (map_.row_count() == longest_map_side) {
    fail(fmt::format("over the limit of {} rows", longest_map_side));
  }
  if (!row.heights.empty()) widths_.push_back({row.heights.size(), line.number});
  stored_ += row.heights.size();
  map_.columns = std::max(map_.columns, static_cast<int>(row.heights.size()));
  map_.statistics.add(statistics);
  map_.rows.push_back(std::move(row));
  if (map_.points() > most_map_points) {
    fail(fmt::format("over the limit of {} million points", most_map_points / 1'000'000));
  }
}

Heightmap GridBuilder::finish() {
  // Only now is this known, since later rows might have filled the grid. Padding takes no memory.
  if (map_.points() > 1'000'000 && stored_ <= map_.points() / 10) {
    reader_.fail(
        {{}, std::ranges::max(widths_, {}, &Width::points).line}, nullptr,
        fmt::format(
            "this row is so much longer than others that a grid of {}x{} would be 90% padding",
            map_.columns, map_.row_count()));
  }
  std::map<std::size_t, int> rows_of_width;
  for (const Width& width : widths_) ++rows_of_width[width.points];
  if (rows_of_width.size() > 1) {
    const auto usual =
        std::max_element(rows_of_width.rbegin(), rows_of_width.rend(), [](auto a, auto b) {
          return a.second < b.second;
        })->first;
    const Width odd = *std::ranges::find_if(widths_, [&](Width w) { return w.points != usual; });
    options_.warn(reader_.describe(
        {{}, odd.line}, nullptr,
        fmt::format("warning: this row is {} long where others are {}; missing points are holes",
                    odd.points, usual)));
  }
  return std::move(map_);
}

}  // namespace cell3d
