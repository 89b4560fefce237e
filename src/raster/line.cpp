#include "raster/line.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

namespace cell3d {
namespace {

// Within this far of the origin, the walk's products fit in 64 bits.
constexpr double guard = 1 << 20;
constexpr int fraction_bits = 8;
constexpr std::int64_t one = 1 << fraction_bits;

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
  if (rows < 0.55 * columns) return Mark::line_top;
  return (delta.x > 0) == (delta.y > 0) ? Mark::line_falling : Mark::line_rising;
}

// To fixed point. The offset makes truncation round down.
glm::i64vec2 fixed(const Vec2& point) {
  return glm::i64vec2((point + 2 * guard) * static_cast<double>(one)) -
         2 * static_cast<std::int64_t>(guard) * one;
}

int whole(std::int64_t fixed) { return static_cast<int>(fixed >> fraction_bits); }

}  // namespace

LineWalk::LineWalk(const Viewport& viewport, const ScreenPoint& from, const ScreenPoint& to) {
  Vec2 start(from.x, from.y);
  Vec2 end(to.x, to.y);
  double end_share = 1;
  const Vec2 reach = glm::max(glm::abs(start), glm::abs(end));
  if (!(reach.x + reach.y < guard) &&
      !(pull_in(start, share_, end, end_share) && pull_in(end, end_share, start, share_))) {
    return;
  }
  mark_ = slope_mark(end - start);

  // From here on, x is the longer axis and the walk goes its way.
  glm::i64vec2 first = fixed(start);
  glm::i64vec2 last = fixed(end);
  steep_ = std::abs(last.y - first.y) > std::abs(last.x - first.x);
  if (steep_) {
    std::swap(first.x, first.y);
    std::swap(last.x, last.y);
  }
  if (last.x < first.x) {
    std::swap(first, last);
    std::swap(share_, end_share);
  }
  major_ = std::max(whole(first.x), 0);
  last_major_ = std::min(whole(last.x), (steep_ ? viewport.height : viewport.width) - 1);
  least_minor_ = whole(std::min(first.y, last.y));
  most_minor_ = whole(std::max(first.y, last.y));

  const std::int64_t length = std::max<std::int64_t>(last.x - first.x, 1);
  const std::int64_t to_first_centre = major_ * one + one / 2 - first.x;
  run_ = length * one;
  rise_ = (last.y - first.y) * one;
  const std::int64_t crossing = first.y * length + to_first_centre * (last.y - first.y);
  error_ = (crossing % run_ + run_) % run_;
  minor_ = static_cast<int>((crossing - error_) / run_);
  share_step_ = (end_share - share_) * one / static_cast<double>(length);
  share_ += share_step_ * static_cast<double>(to_first_centre) / one;
}

}  // namespace cell3d
