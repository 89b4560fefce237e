#pragma once

#include <algorithm>
#include <cstdint>

#include "cell3d/raster/canvas.hpp"

namespace cell3d {

/// Bresenham's walk along a line: one sample for each step along the longer axis, the one that the
/// line crosses there. Ends are placed to 1/256 of a sample, so a row of short lines is as straight
/// as one long line. It takes the same samples in both directions, and skips the steps off screen.
class LineWalk {
 public:
  LineWalk(const Viewport& viewport, const ScreenPoint& from, const ScreenPoint& to);

  [[nodiscard]] bool done() const { return major_ > last_major_; }
  void step() {
    ++major_;
    share_ += share_step_;
    error_ += rise_;
    const int carry = error_ >= run_ ? 1 : error_ < 0 ? -1 : 0;
    minor_ += carry;
    error_ -= carry * run_;
  }

  [[nodiscard]] int x() const { return steep_ ? minor() : major_; }
  [[nodiscard]] int y() const { return steep_ ? major_ : minor(); }
  /// How far along the line this sample is: 0 at `from`, 1 at `to`.
  [[nodiscard]] double share() const { return std::min(std::max(0.0, share_), 1.0); }
  /// The line's slope, and for a nearly level line how high it passes through this sample.
  [[nodiscard]] Mark mark() const {
    if (mark_ != Mark::line_top) return mark_;
    if (minor_ != minor()) return minor_ < minor() ? Mark::line_top : Mark::line_bottom;
    const int quarter = (4 * error_ >= run_) + (2 * error_ >= run_) + (4 * error_ >= 3 * run_);
    return static_cast<Mark>(static_cast<int>(Mark::line_top) + quarter);
  }

 private:
  // The first and last steps may lie a little past the ends.
  [[nodiscard]] int minor() const { return std::min(std::max(minor_, least_minor_), most_minor_); }

  bool steep_ = false;
  int major_ = 0, last_major_ = -1;
  int minor_ = 0, least_minor_ = 0, most_minor_ = 0;
  // The line is error_/run_ of the way across the sample, and moves rise_/run_ in a step.
  std::int64_t run_ = 1, rise_ = 0, error_ = 0;
  double share_ = 0, share_step_ = 0;
  Mark mark_ = Mark::speck;
};

/// Draws a z-tested dot, as wide as the pen. x and y count in pen widths.
inline void draw_dot(Canvas& canvas, int x, int y, double depth, const Sample& sample) {
  const int pen = canvas.viewport().pen;
  if (!canvas.contains(1.0 * x * pen, 1.0 * y * pen) || !canvas.claim(x * pen, y * pen, depth))
    return;
  // A braille dot takes only its first sample, which leaves the others to the surface behind it.
  const bool is_braille = canvas.viewport().glyphs.has_dots && sample.mark > Mark::surface;
  for (int i = 0; i < (is_braille ? 1 : pen * pen); ++i) {
    canvas.depths(y * pen + i / pen)[x * pen + i % pen] = static_cast<float>(depth);
    canvas.set(x * pen + i % pen, y * pen + i / pen, sample);
  }
}

inline void draw_dot(Canvas& canvas, const ScreenPoint& point, const Sample& sample) {
  if (!canvas.contains(point.x, point.y)) return;
  const int pen = canvas.viewport().pen;
  draw_dot(canvas, static_cast<int>(point.x) / pen, static_cast<int>(point.y) / pen, point.depth,
           sample);
}

/// Draws a z-tested line. `color_at(share)` gives its colour from `from` (0) to `to` (1).
/// In ASCII line art, a `strength` near 0 makes it dotted and one near 1 heavy.
template <class Shader>
void draw_line(Canvas& canvas, const ScreenPoint& from, const ScreenPoint& to,
               const Shader& color_at, float strength = 0.5F, bool is_insistent = false) {
  if (canvas.excludes(from, to)) return;
  const int pen = canvas.viewport().pen;
  const auto in_dots = [pen](const ScreenPoint& point) {
    return ScreenPoint{point.x / pen, point.y / pen};
  };
  for (LineWalk walk({canvas.width() / pen, canvas.height() / pen}, in_dots(from), in_dots(to));
       !walk.done(); walk.step()) {
    const double depth = from.depth + (to.depth - from.depth) * walk.share();
    draw_dot(canvas, walk.x(), walk.y(), depth,
             {color_at(walk.share()), strength, walk.mark(), is_insistent});
  }
}

}  // namespace cell3d
