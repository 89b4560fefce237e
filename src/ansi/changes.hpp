#pragma once

#include <cstdint>
#include <vector>

#include "ansi/codes.hpp"

namespace cell3d::ansi {

struct Spot {
  int x = 0;
  int y = 0;
};

/// The cells that differ between two frames and are not painted yet: in screen order, and by pen.
class Changes {
 public:
  /// Finds where `next` differs from `shown`, and makes `shown` equal to it.
  void collect(Frame& shown, const Frame& next);

  [[nodiscard]] int count() const { return count_; }
  /// Whether any changed cell has a colour.
  [[nodiscard]] bool colorful() const { return colorful_; }

  /// Positions up to `margin` cells outside the frame may be asked about.
  static constexpr int margin = 8;
  [[nodiscard]] bool pending(int x, int y) const { return pending_[index(x, y)] != 0; }
  /// A byte that pending cells share if they share their two colours; 0 for a settled cell.
  [[nodiscard]] std::uint8_t tag(int x, int y) const { return pending_[index(x, y)]; }
  static std::uint8_t tag_of(const Pen& pen) { return hash_of(key_of(pen)) >> 16 | 1; }
  void settle(int x, int y) { pending_[index(x, y)] = 0; }

  /// The first pending cell, or null.
  const Spot* first() {
    while (first_ < count_ && !pending(spots_[first_].x, spots_[first_].y)) ++first_;
    return first_ < count_ ? &spots_[first_] : nullptr;
  }
  /// The first pending cell that has these two colours, in either order, or null.
  const Spot* first_with(const Pen& pen);

 private:
  struct Group {
    std::uint64_t key = 0;
    int first = unused;
  };
  static constexpr int unused = -2;
  static constexpr int none = -1;

  static std::uint64_t key_of(const Pen& pen) {
    const std::uint32_t a = pen.foreground.bits();
    const std::uint32_t b = pen.background.bits();
    return std::uint64_t{std::max(a, b)} << 32 | std::min(a, b);
  }
  static std::uint32_t hash_of(std::uint64_t key) { return key * 0x9e3779b97f4a7c15 >> 40; }
  [[nodiscard]] int index(int x, int y) const { return (y + margin) * stride_ + x + margin; }
  Group& group(const Pen& pen);
  void group_by_pen(const Frame& frame);

  int stride_ = 0;
  int count_ = 0;
  int first_ = 0;
  bool colorful_ = false;
  std::vector<Spot> spots_;
  std::vector<std::int32_t> columns_;  // the changed ones of a row
  std::vector<std::uint8_t> pending_;
  std::vector<Group> groups_;  // a hash table of lists, linked through `next_in_group_`
  std::vector<int> next_in_group_;
};

}  // namespace cell3d::ansi
