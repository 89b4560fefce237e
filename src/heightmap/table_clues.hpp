// What a table's cells look like: the evidence for telling names and labels from heights.
#pragma once

#include <span>
#include <string_view>

namespace cell3d::clues {

using CellSpan = std::span<const std::string_view>;

bool is_filled(std::string_view cell);
bool is_number(std::string_view cell);
/// Neither a number nor a hole.
bool is_text(std::string_view cell);
/// A number, or text that stands where one should, such as `1 200`, `-` or `#VALUE!`.
bool is_meant_as_number(std::string_view cell);
/// Any other text.
bool is_word(std::string_view cell);

/// The even step between the cells, as labels or coordinates have; 0 if there is none.
double step_between(CellSpan cells);
/// Whether the cells are `start`, `start` + 1, and so on.
bool counts_from(CellSpan cells, double start);
inline bool counts(CellSpan cells) { return counts_from(cells, 0) || counts_from(cells, 1); }

/// `V1` and `V2` are names of one kind; `id` and `V1` are not.
bool are_alike(std::string_view a, std::string_view b);
/// Whether a header is that of a list of points.
bool names_points(CellSpan header);

}  // namespace cell3d::clues
