#pragma once

#include <algorithm>
#include <cmath>

#include "cell3d/raster/canvas.hpp"

namespace cell3d {

/// The first sample whose centre is at or past `position`, kept within [0, size].
inline int first_centre(double position, int size) {
  // Counting down from `size` turns the ceiling into a truncation, which is one instruction.
  return size - static_cast<int>(std::min(std::max(0.0, size + 0.5 - position), 1.0 * size));
}

/// Calls `span(y, left, right)` for the samples [left, right) of each row whose centres are in a
/// triangle. Triangles that share an edge neither overlap nor leave a gap.
template <class Visitor>
void scan_triangle(const Viewport& viewport, const ScreenPoint& a, const ScreenPoint& b,
                   const ScreenPoint& c, const Visitor& span) {
  const ScreenPoint* top = &a;
  const ScreenPoint* middle = &b;
  const ScreenPoint* bottom = &c;
  if (middle->y < top->y) std::swap(top, middle);
  if (bottom->y < middle->y) std::swap(middle, bottom);
  if (middle->y < top->y) std::swap(top, middle);

  const auto edge = [](const ScreenPoint* upper, const ScreenPoint* lower) {
    return [x = upper->x, y = upper->y, slope = (lower->x - upper->x) / (lower->y - upper->y)](
               int row) { return x + (row + 0.5 - y) * slope; };
  };
  const auto long_edge = edge(top, bottom);
  const auto upper_edge = edge(top, middle);
  const auto lower_edge = edge(middle, bottom);
  const int end = first_centre(bottom->y, viewport.height);
  const int bend = first_centre(middle->y, viewport.height);
  for (int y = first_centre(top->y, viewport.height); y < end; ++y) {
    const double one = long_edge(y);
    const double other = y < bend ? upper_edge(y) : lower_edge(y);
    span(y, first_centre(std::min(one, other), viewport.width),
         first_centre(std::max(one, other), viewport.width));
  }
}

/// Draws a z-tested triangle. `sample_at(weights)` shades the point whose barycentric weights of
/// a, b and c are given; once for the samples in a row that share a colour.
template <class Shader>
void draw_triangle(Canvas& canvas, const ScreenPoint& a, const ScreenPoint& b, const ScreenPoint& c,
                   const Shader& sample_at) {
  const Vec2 ab(b.x - a.x, b.y - a.y);
  const Vec2 ac(c.x - a.x, c.y - a.y);
  const double area = ab.x * ac.y - ab.y * ac.x;
  if (area == 0 || canvas.excludes(a, b, c)) return;
  // The weights are linear across the screen.
  const Vec3 per_column = Vec3(ab.y - ac.y, ac.y, -ab.y) * (1 / area);
  const Vec3 per_row = Vec3(ac.x - ab.x, -ac.x, ab.x) * (1 / area);
  const Vec3 depths(a.depth, b.depth, c.depth);
  const int grain = canvas.viewport().cell.x;
  scan_triangle(canvas.viewport(), a, b, c, [&](int y, int left, int right) {
    Vec3 weights = Vec3(1, 0, 0) + per_row * (y + 0.5 - a.y) + per_column * (left + 0.5 - a.x);
    Sample sample;
    for (int x = left, shaded_until = left; x < right; ++x, weights += per_column) {
      if (!canvas.claim(x, y, glm::dot(weights, depths))) continue;
      if (x >= shaded_until) {
        sample = sample_at(weights);
        shaded_until = x + grain;
      }
      canvas.set(x, y, sample);
    }
  });
}

/// Puts a triangle in the z-buffer alone, to hide the lines that are drawn behind it later.
/// A Bresenham line strays from the true edge, where the triangle may be nearer than the line, so
/// the triangle is set back by the depth that it gains over one sample, and by `margin`.
void draw_occluder(Canvas& canvas, const ScreenPoint& a, const ScreenPoint& b, const ScreenPoint& c,
                   double margin);

}  // namespace cell3d
