// A point on each line: x, y and z, and then perhaps an intensity, a colour and a normal.
#include <fmt/format.h>

#include "models/formats/formats.hpp"
#include "models/parts/faces.hpp"
#include "readers/table/layout.hpp"

namespace cell3d {
namespace {

constexpr std::size_t most_cloud_columns = 16;

struct CloudRow {
  std::array<double, most_cloud_columns> values{};
  std::size_t count = 0;

  [[nodiscard]] Vec3 three_from(std::size_t column) const {
    return {values[column], values[column + 1], values[column + 2]};
  }
};

struct ColorColumns {
  std::size_t first = 0;
  double brightest = 0;
};

// Three columns are a colour if they are whole numbers up to 255 or 65535, or shares up to 1 that
// do not make a normal.
std::optional<ColorColumns> colors_at(std::span<const CloudRow> rows, std::size_t first) {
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
  for (const std::size_t first : {has_intensity ? 4 : 3, 3, has_intensity ? 7 : 6}) {
    if (const auto columns = colors_at(rows, first)) return columns;
  }
  return std::nullopt;
}

// The first three, unless a header names others.
std::array<std::size_t, 3> place_columns(const std::vector<std::string>& names) {
  const auto find = [&](std::initializer_list<std::string_view> words) -> std::size_t {
    const auto is_named = [&](const std::string& name) { return has_word(name, words); };
    return std::ranges::find_if(names, is_named) - names.begin();
  };
  const std::array found{find({"x", "easting"}), find({"y", "northing"}),
                         find({"z", "elevation", "height"})};
  if (std::ranges::max(found) < std::min(names.size(), most_cloud_columns)) return found;
  return {0, 1, 2};
}

// A count of points, a line of its own, and then each atom's symbol.
bool is_molecule(std::span<const Line> lines) {
  return lines.size() > 2 && split_cells(lines[0].text, blanks).size() == 1 &&
         is_number(split_cells(lines[0].text, blanks)[0]) &&
         std::ranges::any_of(split_cells(lines[2].text, blanks, 1), is_word);
}

}  // namespace

void read_cloud(Input& input, Import& model) {
  LineReader reader(input);
  std::span<const Line> lines = reader.next();
  if (lines.empty()) return;
  if (is_molecule(lines))
    throw BadModel("this seems to be a molecule; only lines of x, y and z are read");
  const TableSample sample(reader, lines);
  const Heading heading = find_named_heading(sample, {});
  HeightColumns columns = find_number_columns(sample, heading);
  columns.syntax.most = std::min(columns.syntax.most, most_cloud_columns);
  if (columns.count < 3) throw BadModel("this text is not lines of x, y and z");
  const auto [x, y, z] = place_columns(columns.names);

  Faces faces;
  TableMarks marks;
  std::optional<ColorColumns> colors;
  std::size_t first_count = 0;
  double promised = 0;  // each scan of a .pts file starts with its count
  for (lines = lines.subspan(heading.first_row); !lines.empty(); lines = reader.next()) {
    std::vector<CloudRow> rows;
    for (const Line& line : lines) {
      const ParsedCells cells = parse_cells(reader, line, columns.syntax);
      if (cells.filled == 1 && (first_count == 0 || promised > 0)) promised += cells.values[0];
      if (cells.filled == 0 || (cells.filled == 1 && promised > 0)) continue;
      if (first_count == 0) first_count = std::max({cells.values.size(), x + 1, y + 1, z + 1});
      if (cells.values.size() < first_count)
        reader.fail(line, line.text.end(),
                    fmt::format("it is damaged or cut short: a point has {} numbers", first_count));
      marks.add(reader, line, cells.marks);
      rows.push_back({.count = first_count});
      std::ranges::copy(cells.values.first(first_count), rows.back().values.begin());
    }
    if (faces.vertex_count() == 0 && !rows.empty()) colors = find_colors(rows);
    for (const CloudRow& row : rows) {
      faces.add_vertex({row.values[x], row.values[y], row.values[z]});
      if (colors)
        faces.plain.colors.push_back(
            rgb_of_shares(row.three_from(colors->first) / colors->brightest));
    }
  }
  marks.verify(columns.syntax.separator);
  if (promised > static_cast<double>(faces.vertex_count())) throw cut_short();
  faces.add_to(model);
  model.up = UpAxis::z;
}

}  // namespace cell3d
