#include "cell3d/raster/line.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

namespace cell3d {
namespace {

// Within this far of the origin, the walk's products fit in 64 bits.
constexpr double guard = 1 << 28;

// Pulls an end that is outside the guard band along the line to its edge. False if none is inside.
bool pull_in(Vec2& end, double& share, const Vec2& other, double other_share) {
  for (const int axis : {0, 1}) {
    if (std::abs(end[axis]) <= guard) continue;
    const double edge = std::copysign(guard, end[axis]);
    const double kept = (edge - other[axis]) / (end[axis] - other[axis]);
    if (!(kept >= 0 && kept <= 1)) return false;
    end = other + (end - other) * kept;
    end[axis] = edge;
    share = other_share + (share - other_share) * kept;
  }
  return true;
}

Mark slope_mark(const Vec2& delta) {
  const double rows = std::abs(delta.y);
  const double columns = std::abs(delta.x);
  if (rows == 0 && columns == 0) return Mark::speck;
  if (rows > 2.5 * columns) return Mark::line_steep;
  if (rows < 0.55 * columns) return Mark::line_middle;
  return (delta.x > 0) == (delta.y > 0) ? Mark::line_falling : Mark::line_rising;
}

}  // namespace

LineWalk::LineWalk(const Viewport& viewport, ScreenPoint from, ScreenPoint to) {
  Vec2 start(from.x, from.y);
  Vec2 end(to.x, to.y);
  double end_share = 1;
  if (!pull_in(start, share_, end, end_share) || !pull_in(end, end_share, start, share_)) return;
  mark_ = slope_mark(end - start);

  glm::i64vec2 first(glm::floor(start));
  glm::i64vec2 last(glm::floor(end));
  steep_ = std::abs(last.y - first.y) > std::abs(last.x - first.x);
  const int major = steep_ ? 1 : 0;
  const int minor = 1 - major;
  if (last[major] < first[major]) {
    std::swap(first, last);
    std::swap(share_, end_share);
  }
  run_ = std::max<std::int64_t>(last[major] - first[major], 1);
  rise_ = std::abs(last[minor] - first[minor]);
  minor_step_ = last[minor] < first[minor] ? -1 : 1;
  share_step_ = (end_share - share_) / static_cast<double>(run_);
  major_ = first[major];
  minor_ = first[minor];
  last_major_ = std::min<std::int64_t>(last[major], (steep_ ? viewport.height : viewport.width) - 1);
  error_ = run_;  // half a sample, so that the minor coordinate is rounded to the nearest

  if (major_ < 0) {  // take all the steps up to the screen's edge at once
    error_ -= 2 * rise_ * major_;
    minor_ += minor_step_ * (error_ / (2 * run_));
    error_ %= 2 * run_;
    share_ -= share_step_ * static_cast<double>(major_);
    major_ = 0;
  }
}

}  // namespace cell3d
