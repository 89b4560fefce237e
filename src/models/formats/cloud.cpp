// A point on each line: x, y and z, and then perhaps an intensity, a colour and a normal.
#include <fmt/format.h>

#include "models/formats/formats.hpp"
#include "models/parts/faces.hpp"
#include "readers/lines.hpp"
#include "readers/number.hpp"

namespace cell3d {
namespace {

struct CloudRow {
  std::array<double, 10> values{};
  int count = 0;
  const char* flaw = nullptr;  ///< Where something is not a number.

  [[nodiscard]] Vec3 three_from(int column) const {
    return {values[column], values[column + 1], values[column + 2]};
  }
};

// Between semicolons or tabs, a comma is a decimal one. Elsewhere it parts the numbers.
CloudRow cloud_row(std::string_view text) {
  std::string with_points;
  if (text.contains(',') && text.find_first_of(";\t") != text.npos && !text.contains('.')) {
    with_points = text;
    std::ranges::replace(with_points, ',', '.');
  }
  const std::string_view source = with_points.empty() ? text : with_points;
  const auto parts = [](char byte) {
    return is_blank(byte) || byte == ',' || byte == ';' || byte == '"';
  };
  CloudRow row;
  for (const char* at = source.begin(); row.count < std::ssize(row.values); ++row.count) {
    while (at < source.end() && parts(*at)) ++at;
    if (at == source.end() || *at == '#') break;
    const auto [value, end] = parse_height(at, source.end());
    if (end == at || (end < source.end() && !parts(*end))) {
      row.flaw = text.data() + (at - source.begin());
      break;
    }
    row.values[row.count] = value;
    at = end;
  }
  return row;
}

struct ColorColumns {
  int first = 0;
  double brightest = 0;
};

// Three columns are a colour if they are whole numbers up to 255 or 65535, or shares up to 1 that
// do not make a normal.
std::optional<ColorColumns> colors_at(std::span<const CloudRow> rows, int first) {
  bool are_whole = true;
  bool are_normals = true;
  double most = 0;
  for (const CloudRow& row : rows) {
    const Vec3 values = row.three_from(first);
    if (row.count < first + 3 || !(std::min({values.x, values.y, values.z}) >= 0))
      return std::nullopt;
    are_whole &= values == glm::floor(values);
    are_normals &= std::abs(glm::length(values) - 1) < 0.01;
    most = std::max({most, values.x, values.y, values.z});
  }
  if (most <= 1) return are_normals ? std::nullopt : std::optional(ColorColumns{first, 1});
  if (!are_whole || most > 65535) return std::nullopt;
  return ColorColumns{first, most > 255 ? 65535.0 : 255.0};
}

std::optional<ColorColumns> find_colors(std::span<const CloudRow> rows) {
  const bool has_intensity = rows[0].count % 3 == 1;
  for (const int first : {has_intensity ? 4 : 3, 3, has_intensity ? 7 : 6}) {
    if (const auto columns = colors_at(rows, first)) return columns;
  }
  return std::nullopt;
}

}  // namespace

void read_cloud(Input& input, Import& model) {
  constexpr int most_header_lines = 3;
  LineReader lines(input);
  Faces faces;
  std::optional<ColorColumns> colors;
  std::optional<double> promised;  // a .pts file starts with its count
  int columns = 0;
  int header_lines = 0;
  std::vector<CloudRow> rows;
  for (std::span<const Line> batch; !(batch = lines.next()).empty(); rows.clear()) {
    for (const Line& line : batch) {
      const CloudRow row = cloud_row(line.text);
      if (row.count == 1 && row.flaw == nullptr && (columns == 0 || promised)) {
        promised = promised.value_or(0) + row.values[0];
      } else if (row.count >= std::max(columns, 3)) {
        columns = columns == 0 ? row.count : columns;
        rows.push_back(row);
      } else if (columns > 0) {
        lines.fail(line, row.flaw != nullptr ? row.flaw : line.text.end(),
                   fmt::format("it is damaged or cut short: a point here has {} numbers", columns));
      } else if (++header_lines > most_header_lines) {
        throw BadModel(promised ? "this seems to be a molecule; only lines of x, y and z are read"
                                : "this text is not lines of x, y and z");
      }
    }
    if (faces.vertex_count() == 0 && !rows.empty()) colors = find_colors(rows);
    for (const CloudRow& row : rows) {
      faces.add_vertex(row.three_from(0));
      if (colors)
        faces.plain.colors.push_back(
            rgb_of_shares(row.three_from(colors->first) / colors->brightest));
    }
  }
  if (columns > 0 && promised > faces.vertex_count()) throw cut_short();
  faces.add_to(model);
  model.up = UpAxis::z;
}

}  // namespace cell3d
