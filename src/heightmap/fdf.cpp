// .fdf: a row a line, and between blanks each point as HEIGHT or HEIGHT,COLOUR.
#include <fmt/format.h>

#include <charconv>
#include <memory>

#include "heightmap/grid_builder.hpp"
#include "heightmap/number.hpp"
#include "heightmap/parse_lines.hpp"
#include "heightmap/text_formats.hpp"

namespace cell3d {
namespace {

// Reads `0xRRGGBB` or `#RRGGBB`, and returns where it ends; null if it is not there.
const char* parse_color(const char* at, const char* end, Rgb& color) {
  const bool is_hash = at[0] == '#';
  if (!is_hash && (at[0] != '0' || (at[1] | 0x20) != 'x')) return nullptr;
  const auto [rest, error] = std::from_chars(at + (is_hash ? 1 : 2), end, color, 16);
  color &= white;
  return error == std::errc() ? rest : nullptr;
}

[[noreturn]] void fail_at_token(const LineReader& reader, const Line& line, const char* start,
                                bool in_color) {
  const std::string_view rest = line.text.substr(start - line.text.data());
  const std::string_view token = rest.substr(0, rest.find_first_of(" \t"));
  const bool is_table =
      token.find(';') != std::string_view::npos || token.find(',') != token.rfind(',');
  std::string_view advice = "; a point is HEIGHT or HEIGHT,0xRRGGBB";
  if (is_table) advice = "; if this is a table, give --input-format csv";
  reader.fail(line, start,
              fmt::format("{} {}{}", quoted_token(token),
                          in_color ? "has a bad colour" : "is not a height", advice));
}

ParsedRow parse_row(const LineReader& reader, const Line& line, HeightStore& store) {
  // Heights go to a buffer that is sure to hold them, so that the loop has no call to make.
  const auto values = std::make_unique_for_overwrite<double[]>(
      std::min<std::size_t>(line.text.size() / 2 + 1, longest_map_side));
  int count = 0;
  std::vector<Rgb> colors;
  HeightStatistics statistics;

  const char* const end = line.text.data() + line.text.size();
  for (const char* at = line.text.data();;) {
    while (is_blank(*at)) ++at;
    if (at == end) break;
    const char* const token = at;
    if (count == longest_map_side) fail_too_wide(reader, line, token);

    const Number height = parse_height(token, end);
    at = height.end;
    if (at == token) fail_at_token(reader, line, token, false);
    values[count++] = height.value;
    if (*at == ' ') [[likely]] {
      ++at;
      continue;
    }
    if (is_blank(*at) || at == end) continue;
    if (*at != ',') fail_at_token(reader, line, token, false);

    Rgb color = 0;
    at = parse_color(at + 1, end, color);
    if (at == nullptr || (at != end && !is_blank(*at))) fail_at_token(reader, line, token, true);
    if (!HeightStatistics::is_height(height.value)) continue;
    if (std::ssize(colors) < count - 1) colors.resize(count - 1, no_color);
    colors.push_back(color);
    ++statistics.colored;
  }
  colors.shrink_to_fit();
  MapRow row{statistics.add({values.get(), values.get() + count}, store), std::move(colors)};
  return {std::move(row), statistics};
}

}  // namespace

Heightmap read_fdf(LineReader& reader, const ReadOptions& options) {
  GridBuilder grid(reader, options);
  for (auto lines = reader.next(); !lines.empty(); lines = reader.next()) {
    parse_lines(
        lines, [&](const Line& line) { return parse_row(reader, line, grid.store()); },
        [&](ParsedRow parsed, const Line& line) { grid.add(std::move(parsed), line); });
  }
  return grid.finish();
}

}  // namespace cell3d
