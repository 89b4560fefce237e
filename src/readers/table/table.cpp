// Text with a row a line: .fdf, and tables as spreadsheets, numpy, R and pandas save them.
#include <deque>

#include "readers/formats.hpp"
#include "readers/table/list.hpp"
#include "readers/table/matrix.hpp"

namespace cell3d {
namespace {

constexpr std::size_t least_head_lines = 32;

// A table's first lines. They are copied, since the layout shows only over several batches.
class Head {
 public:
  /// Reads on until there are `count` lines. Returns false if the text ends first.
  bool extend(LineReader& reader, std::size_t count) {
    while (lines.size() < count && bytes_ < 64'000'000) {
      const auto batch = reader.next();
      if (batch.empty()) return false;
      const char* const start = batch.front().text.data();
      const std::string& copy =
          copies_.emplace_back(start, batch.back().text.data() + batch.back().text.size() + 1);
      for (const Line& line : batch)
        lines.push_back({{&copy[line.text.data() - start], line.text.size()}, line.number});
      bytes_ += copy.size();
    }
    return true;
  }

  std::vector<Line> lines;

 private:
  std::deque<std::string> copies_;
  std::size_t bytes_ = 0;
};

// A list has no limit on its lines, so a table is one if it is narrow and too long for a matrix.
bool read_as_list(LineReader& reader, Head& head, std::size_t first_row, ListReader list) {
  const auto is_too_long = [&] { return list.list().points.size() > longest_map_side; };
  bool has_more = true;
  for (std::size_t taken = first_row; has_more && !is_too_long(); taken = head.lines.size()) {
    has_more = head.extend(reader, taken + 1) && head.lines.size() > taken;
    list.add(std::span(head.lines).subspan(taken));
  }
  if (has_more && is_too_long() && !list.list().has_repeats()) {
    for (auto lines = reader.next(); !lines.empty(); lines = reader.next()) list.add(lines);
  }
  return list.finish();
}

void read_as_matrix(LineReader& reader, std::span<const Line> first_lines, MatrixReader matrix) {
  matrix.read(first_lines);
  for (auto lines = reader.next(); !lines.empty(); lines = reader.next()) matrix.read(lines);
  matrix.finish();
}

}  // namespace

// Each step decides one thing, and no later one goes back on it.
void read_table(Input& input, bool is_fdf, MapBuilder& builder) {
  LineReader reader(input);
  if (is_fdf) return read_as_matrix(reader, {}, {reader, {{.is_fdf = true}}, builder});
  Head head;
  head.extend(reader, least_head_lines);
  if (head.lines.empty()) return;

  // Split it, and find what its words say.
  const ReadOptions& options = builder.options;
  const TableSample sample(reader, head.lines);
  const Heading named = find_named_heading(sample, options);
  const HeightColumns numbers = find_number_columns(sample, named);
  if (numbers.count == 0) sample.fail(named.first_row, "there are no heights in this line");

  // Choose between a list of points and a matrix.
  if (ListReader::may_be(numbers) &&
      read_as_list(reader, head, named.first_row,
                   {reader, numbers, input.extension() == ".xyz", builder}))
    return;

  // In a matrix, numbers too may be a header or labels.
  const Heading heading = find_numbered_heading(sample, named, numbers.syntax.labels, options);
  read_as_matrix(reader, std::span(head.lines).subspan(heading.first_row),
                 {reader, find_height_columns(sample, heading, options), builder});
}

}  // namespace cell3d
