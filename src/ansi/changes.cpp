#include "ansi/changes.hpp"

#include <bit>

namespace cell3d::ansi {

void Changes::collect(Frame& shown, const Frame& next) {
  const auto [columns, rows] = next.size;
  stride_ = columns + 2 * margin;
  pending_.resize(static_cast<std::size_t>(stride_) * (rows + 2 * margin));  // all settled
  spots_.resize(next.cells.size() + 1);

  constexpr int stretch = 16;  // cells; most stretches of most screens are unchanged
  int count = 0;
  std::uint32_t colors = 0;
  for (int y = 0; y < rows; ++y) {
    Cell* before = &shown.at(0, y);
    const Cell* after = &next.at(0, y);
    for (int first = 0; first < columns; first += stretch) {
      const int end = std::min(first + stretch, columns);
      if (std::memcmp(before + first, after + first, (end - first) * sizeof(Cell)) == 0) continue;
      for (int x = first; x < end; ++x) {  // without a branch, which would be hard to predict
        spots_[count] = {x, y};
        count += before[x] == after[x] ? 0 : 1;
      }
    }
  }
  for (int i = 0; i < count; ++i) {
    const auto [x, y] = spots_[i];
    const Cell& cell = shown.at(x, y) = next.at(x, y);
    pending_[index(x, y)] = tag_of({cell.foreground, cell.background});
    colors |= cell.foreground.bits() | cell.background.bits();
  }
  count_ = count;
  first_ = 0;
  colorful_ = colors != 0;
  if (colorful_) group_by_pen(next);
}

Changes::Group& Changes::group(const Pen& pen) {
  const std::uint64_t key = key_of(pen);
  const std::size_t mask = groups_.size() - 1;
  std::size_t slot = hash_of(key) & mask;
  while (groups_[slot].first != unused && groups_[slot].key != key) slot = (slot + 1) & mask;
  groups_[slot].key = key;
  return groups_[slot];
}

void Changes::group_by_pen(const Frame& frame) {
  groups_.assign(std::bit_ceil(count_ * 5U / 4 + 1), {});
  next_in_group_.resize(count_);
  for (int i = count_ - 1; i >= 0; --i) {
    const Cell& cell = frame.at(spots_[i].x, spots_[i].y);
    Group& own = group({cell.foreground, cell.background});
    next_in_group_[i] = std::max(own.first, none);
    own.first = i;
  }
}

const Spot* Changes::first_with(const Pen& pen) {
  int& first = group(pen).first;
  while (first >= 0 && !pending(spots_[first].x, spots_[first].y)) first = next_in_group_[first];
  return first >= 0 ? &spots_[first] : nullptr;
}

}  // namespace cell3d::ansi
