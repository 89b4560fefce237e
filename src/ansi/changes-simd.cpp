#include "ansi/changes.hpp"

#include <array>
#include <bit>
#include <span>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "ansi/changes-simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cell3d::HWY_NAMESPACE {

// Lists the columns in which two rows differ, and returns how many there are. A cell is three
// words, so three vectors give three bits for each cell.
int differing_columns(const Cell* before, const Cell* after, int columns, std::int32_t* found) {
  constexpr int words = sizeof(Cell) / sizeof(std::int32_t);
  constexpr std::uint64_t every_third_bit = 0x249249249249;
  const hwy::HWY_NAMESPACE::CappedTag<std::int32_t, 16> ints;
  const int lanes = static_cast<int>(Lanes(ints));
  int count = 0;
  int x = 0;
  for (; x + lanes <= columns; x += lanes) {
    const auto* const old_words = reinterpret_cast<const std::int32_t*>(before + x);
    const auto* const new_words = reinterpret_cast<const std::int32_t*>(after + x);
    std::uint64_t bits = 0;
    for (int at = 0; at < words * lanes; at += lanes) {
      std::array<std::uint8_t, 8> mask{};
      StoreMaskBits(ints, LoadU(ints, old_words + at) != LoadU(ints, new_words + at), mask.data());
      bits |= static_cast<std::uint64_t>(mask[0] | mask[1] << 8) << at;
    }
    for (bits = (bits | bits >> 1 | bits >> 2) & every_third_bit; bits != 0; bits &= bits - 1)
      found[count++] = x + std::countr_zero(bits) / words;
  }
  for (; x < columns; ++x) {
    found[count] = x;
    count += before[x] == after[x] ? 0 : 1;
  }
  return count;
}

}  // namespace cell3d::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cell3d::ansi {

HWY_EXPORT(differing_columns);

void Changes::collect(Frame& shown, const Frame& next) {
  const auto [columns, rows] = next.size;
  stride_ = columns + 2 * margin;
  pending_.resize(static_cast<std::size_t>(stride_) * (rows + 2 * margin));  // all settled
  spots_.resize(next.cells.size());
  columns_.resize(columns);

  Spot* spot = spots_.data();
  std::uint32_t colors = 0;
  for (int y = 0; y < rows && columns > 0; ++y) {
    Cell* before = &shown.at(0, y);
    const Cell* after = &next.at(0, y);
    std::uint8_t* tags = &pending_[index(0, y)];
    const int count =
        HWY_DYNAMIC_DISPATCH(differing_columns)(before, after, columns, columns_.data());
    const auto note = [&](int x) {
      const Cell cell = before[x] = after[x];
      tags[x] = tag_of({cell.foreground, cell.background});
      colors |= cell.foreground.bits() | cell.background.bits();
      *spot++ = {x, y};
    };
    const auto blank_again = [&](int x) {
      if (x >= 0 && x < columns && tags[x] == 0 && before[x] == Cell() && after[x] == Cell())
        note(x);
    };
    for (const int x : std::span(columns_).first(count)) {
      // A font's block can overhang its neighbours, and xterm leaves those slivers behind.
      const bool leaves_slivers = is_block(before[x].glyph) && after[x] == Cell();
      if (leaves_slivers) blank_again(x - 1);
      note(x);
      if (leaves_slivers) blank_again(x + 1);
    }
  }
  count_ = static_cast<int>(spot - spots_.data());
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
#endif
