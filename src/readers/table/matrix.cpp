#include "readers/table/matrix.hpp"

#include <fmt/format.h>

#include <numeric>
#include <utility>

#include "readers/parse_lines.hpp"

namespace cell3d {
namespace {

constexpr std::size_t fewest_steps = 3;  // equal blocks; two may as well be the halves of one map

}  // namespace

void MatrixReader::read(std::span<const Line> lines) {
  parse_lines(
      lines, [this](const Line& line) { return parse(line); },
      [this](Row row, const Line& line) { take(std::move(row), line); });
}

MatrixReader::Row MatrixReader::parse(const Line& line) const {
  ParsedCells cells = parse_cells(reader_, line, columns_.syntax);
  Row row{.width = cells.values.size(),
          .filled = cells.filled,
          .label = cells.label,
          .marks = cells.marks};
  if (columns_.syntax.labels > 0) row.values.assign_range(cells.values);
  if (cells.filled > 0) row.packed = builder_.pack(cells.values);
  cells.colors.shrink_to_fit();
  row.packed.stored.colors = std::move(cells.colors);
  row.packed.statistics.colored = cells.colored;
  return row;
}

// Empty rows between others are holes. Those at either end are a spreadsheet's leftovers.
void MatrixReader::take(Row row, const Line& line) {
  const auto fail = [&](std::string_view cause) { reader_.fail(line, line.text.data(), cause); };
  if (row.filled == 0 && row.label.empty()) {
    if (++empty_rows_ > most_empty_rows) fail("over two million empty rows");
    if (row.width == 0 || blocks_.empty()) return;
    ++holes_;
    last_line_ = line.number;
    return;
  }
  if (leaves_out_as_total(row, line)) return;
  if (line.number > std::exchange(last_line_, line.number) + 1 || blocks_.empty()) start_block();
  const std::size_t holes = std::exchange(holes_, 0);
  blocks_.back() += holes + 1;
  rows_ += holes + 1;

  const bool may_be_steps = (are_blocks_equal_ && blocks_[0] > 1) || builder_.options.band;
  const std::string fault =
      size_fault(static_cast<double>(std::max<std::size_t>(row.width, builder_.map.columns)),
                 static_cast<double>(may_be_steps ? blocks_.back() : rows_));
  if (!fault.empty()) fail(fault);
  if (columns_.syntax.labels > 0) {
    labels_.insert(labels_.end(), holes, hole);
    take_label(row.label, line);
  }
  sums_.resize(std::max(sums_.size(), row.values.size()));
  for (std::size_t i = 0; i < row.values.size(); ++i) {
    if (!std::isnan(row.values[i])) sums_[i].add(row.values[i]);
  }
  for (std::size_t i = 0; i < holes; ++i) builder_.add(MapBuilder::Row());
  builder_.add(std::move(row.packed));
  marks_.add(reader_, line, row.marks);
  filled_ = std::max(filled_, row.filled);
  stored_ += row.width;
  if (++widths_[row.width].rows == 1) widths_[row.width].first_line = line.number;
}

// A total that comes first can be checked only at the end.
bool MatrixReader::leaves_out_as_total(const Row& row, const Line& line) {
  if (!is_named_as_total(row.label)) return false;
  const auto said = [&](std::string_view what) {
    return reader_.describe(line, row.label.data(),
                            fmt::format("{} {}", quoted_token(row.label), what));
  };
  const bool is_one_word = row.label.find_first_of("_ .") == row.label.npos;
  if (blocks_.empty() && is_one_word && leading_total_.empty()) {
    leading_total_ = row.values;
    leading_total_fault_ = said("is not the sum or the mean of the rows; rename it, or remove it");
  } else if (!is_total_of(row.values, sums_)) {
    if (is_one_word)
      builder_.options.warn(said("is kept, since it is not the sum or the mean of the rows"));
    return false;
  }
  builder_.options.warn(said("is left out"));
  return true;
}

void MatrixReader::start_block() {
  if (!blocks_.empty()) are_blocks_equal_ &= blocks_.back() == blocks_[0];
  if (are_blocks_equal_ && !blocks_.empty() && blocks_[0] > 1) sums_.clear();
  builder_.start_band(static_cast<int>(blocks_.size()));
  blocks_.push_back(0);
}

void MatrixReader::take_label(std::string_view label, const Line& line) {
  labels_.push_back(cell_value(label).value_or(hole));
  // They may start again in each step.
  const std::size_t in_run = blocks_[0] > 1 && are_blocks_equal_ ? blocks_.back() : labels_.size();
  const auto latest = std::span(labels_).last(std::min<std::size_t>(in_run, 3));
  const auto is_hole = [](double value) { return std::isnan(value); };
  if (std::isnan(labels_.back()) && !std::isnan(labels_[0]) && !label.empty())
    reader_.fail(line, label.data(),
                 quoted_token(label) + " is not a row number; remove totals and notes");
  if (columns_.labels_are_guessed && latest.size() > 1 && !runs_one_way(latest) &&
      (label.empty() || std::ranges::none_of(latest, is_hole)))
    reader_.fail(line, line.text.data(),
                 "the first column ran like labels up to here; if it is heights, give --header no");
}

void MatrixReader::check_widths() const {
  if (widths_.empty()) return;
  // Only now is this known, since later rows might have filled the grid. Padding takes no memory.
  const Heightmap& map = builder_.map;
  const std::size_t points = rows_ * map.columns;
  if (points > 1'000'000 && stored_ <= points / 10) {
    reader_.fail(
        {{}, widths_.rbegin()->second.first_line}, nullptr,
        fmt::format(
            "this row is so much longer than others that a grid of {}x{} would be 90% padding",
            map.columns, rows_));
  }
  const auto usual = std::max_element(widths_.rbegin(), widths_.rend(),
                                      [](auto a, auto b) { return a.second.rows < b.second.rows; });
  if (usual->first == 0)
    reader_.fail({{}, usual->second.first_line}, nullptr,
                 "most lines, like this one, are text and not heights");
  for (const auto& [width, rows] : widths_) {
    if (width == usual->first ||
        std::min(width, usual->first) >= static_cast<std::size_t>(map.columns))
      continue;
    return builder_.options.warn(reader_.describe(
        {{}, rows.first_line}, nullptr,
        fmt::format("this row is {} long where others are {}; missing points are holes", width,
                    usual->first)));
  }
}

// Makes the blocks steps, or joins them. Returns the one whose labels are the map's.
std::size_t MatrixReader::choose_block() {
  const ReadOptions& options = builder_.options;
  const bool is_unfinished = options.is_growing && blocks_.back() < blocks_[0];
  const std::size_t whole = blocks_.size() - (is_unfinished ? 1 : 0);
  const bool are_equal = are_blocks_equal_ && blocks_[0] > 1 && blocks_[whole - 1] == blocks_[0];
  if (options.band || (are_equal && whole >= fewest_steps))
    return builder_.choose_band(static_cast<int>(whole));
  if (are_equal && whole == 2)
    builder_.warn("its 2 equal blocks of rows, which may be time steps, are joined; see --band");
  builder_.join_bands();
  blocks_ = {rows_};
  return 0;
}

// Numbers along both edges are coordinates, unless they only count.
void MatrixReader::place_by_axes(std::span<const double> ys) {
  const Values xs = values_of(columns_.names);
  const auto is_finite = [](double value) { return std::abs(value) < 1e290; };
  if (!runs_one_way(xs) || !runs_one_way(ys) || (counts(xs) && counts(ys)) ||
      std::ssize(xs) != builder_.map.columns || !std::ranges::all_of(xs, is_finite) ||
      !std::ranges::all_of(ys, is_finite))
    return;
  // The corner names the rows, or as in `y\x` both.
  const std::string& corner = columns_.corner;
  const std::size_t slash = corner.find('\\');
  const bool names_rows =
      is_word(corner) && (slash != corner.npos || role_of_name(corner) != Role::x);
  const auto [y_name, y_unit] = name_and_unit(names_rows ? corner.substr(0, slash) : "y");
  const auto [x_name, x_unit] =
      name_and_unit(names_rows && slash != corner.npos ? corner.substr(slash + 1) : "x");
  builder_.map.placement =
      placement_of(axis_at(x_name, x_unit, xs), axis_at(y_name, y_unit, {ys.begin(), ys.end()}));
}

void MatrixReader::finish() {
  if (blocks_.empty()) return;
  marks_.verify(columns_.syntax.separator);
  if (!leading_total_.empty() && !is_total_of(leading_total_, sums_))
    throw std::runtime_error(leading_total_fault_);
  // Columns at the end with neither a name nor a value come from trailing separators.
  int& width = builder_.map.columns;
  width = std::min(width, static_cast<int>(std::max(filled_, columns_.names.size())));
  check_widths();
  for (const std::string& name : columns_.totals)
    builder_.warn("the column " + quoted_token(name) + " is left out");
  const std::size_t block = choose_block();
  const std::size_t first = std::reduce(blocks_.begin(), blocks_.begin() + block);
  if (!labels_.empty()) place_by_axes(std::span(labels_).subspan(first, blocks_[block]));
}

}  // namespace cell3d
