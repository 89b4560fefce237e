#pragma once

#include <cstdint>

#include "cell3d/raster/canvas.hpp"

namespace cell3d {

/// Bresenham's walk from the sample that holds one point to the sample that holds another.
/// It takes the same samples in both directions, and only the steps that can be on the screen.
class LineWalk {
 public:
  LineWalk(const Viewport& viewport, ScreenPoint from, ScreenPoint to);

  [[nodiscard]] bool done() const { return major_ > last_major_; }
  void step() {
    ++major_;
    share_ += share_step_;
    error_ += 2 * rise_;
    if (error_ >= 2 * run_) {
      error_ -= 2 * run_;
      minor_ += minor_step_;
    }
  }

  [[nodiscard]] int x() const { return static_cast<int>(steep_ ? minor_ : major_); }
  [[nodiscard]] int y() const { return static_cast<int>(steep_ ? major_ : minor_); }
  /// How far along the line this sample is: 0 at `from`, 1 at `to`.
  [[nodiscard]] double share() const { return share_; }
  /// The line's slope, and for a nearly level line how high it passes through this sample.
  [[nodiscard]] Mark mark() const {
    if (mark_ != Mark::line_middle) return mark_;
    const std::int64_t below_middle = (error_ - run_) * minor_step_;  // ±run_ at the edges
    if (3 * below_middle > run_) return Mark::line_low;
    return 3 * below_middle < -run_ ? Mark::line_high : Mark::line_middle;
  }

 private:
  // The walk advances one sample a step along the major axis, and at times along the minor one.
  bool steep_ = false;
  std::int64_t major_ = 0, last_major_ = -1, minor_ = 0, minor_step_ = 1;
  std::int64_t run_ = 0, rise_ = 0, error_ = 0;
  double share_ = 0, share_step_ = 0;
  Mark mark_ = Mark::speck;
};

/// Draws a z-tested line. `color_at(share)` gives its colour from `from` (0) to `to` (1).
template <class Shader>
void draw_line(Canvas& canvas, const ScreenPoint& from, const ScreenPoint& to,
               const Shader& color_at) {
  for (LineWalk walk(canvas.viewport(), from, to); !walk.done(); walk.step()) {
    const int x = walk.x();
    const int y = walk.y();
    const double depth = from.depth + (to.depth - from.depth) * walk.share();
    if (canvas.contains(x, y) && canvas.claim(x, y, depth)) {
      canvas.set(x, y, {color_at(walk.share()), 1, walk.mark()});
    }
  }
}

}  // namespace cell3d
