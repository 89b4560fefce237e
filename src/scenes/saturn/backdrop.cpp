// The stars, and the axes with the ring plane's grid.
#include <cmath>
#include <numbers>

#include "cell3d/raster/shapes.hpp"
#include "scenes/saturn/painters.hpp"
#include "scenes/saturn/random.hpp"

namespace cell3d::saturn {
namespace {

constexpr int star_count = 500;
constexpr double sky_radius = 1e6;
constexpr Rgb star_color = 0xd8dce8;
constexpr Rgb grid_color = 0x3f5a78;
constexpr Rgb star_on_light = 0x506080;

}  // namespace

void draw_stars(const Stage& stage, const View& view, std::uint64_t seed) {
  Canvas& canvas = stage.canvas;
  const Viewport& viewport = canvas.viewport();
  // Stars turn with the view, but are too far away for zooming or panning to move them.
  const Camera sky(
      viewport, {view.yaw, view.pitch, view.roll},
      {.distance = 1, .scale = std::hypot(viewport.width, viewport.height * viewport.aspect)});
  const Rgb color = stage.palette.on_dark() ? star_color : star_on_light;
  for (int star = 0; star < star_count; ++star) {
    const Vec3 random = random_triple(~seed, star);
    const double y = 2 * random.x - 1;
    const double angle = 2 * std::numbers::pi * random.y;
    const Vec3 point =
        sky_radius * Vec3(std::sqrt(1 - y * y) * Vec2(std::cos(angle), std::sin(angle)), y);
    if (!sky.faces(point)) continue;
    const ScreenPoint seen = sky.project(point);
    if (!canvas.contains(seen.x, seen.y)) continue;
    // A block cannot be a point, so there a star is a dim quadrant. The z-buffer is left alone, so
    // that all else is drawn over them.
    const bool is_block = viewport.glyphs.is_fitted && !viewport.glyphs.has_dots;
    const glm::ivec2 size = is_block ? viewport.cell / 2 : glm::ivec2(viewport.pen);
    const glm::ivec2 first = glm::ivec2(seen.x, seen.y) / size * size;
    const double strength = (0.2 + 0.6 * random.z * random.z) * (is_block ? 0.45 : 1);
    for (int i = 0; i < (is_block ? size.x * size.y : 1); ++i) {
      canvas.set(first.x + i % size.x, first.y + i / size.x,
                 {stage.palette.faded(color, strength), 1, Mark::speck});
    }
  }
}

void draw_axes(const Stage& stage) {
  const double reach = std::floor(stage.system.outer_radius()) + 0.5;
  const auto line = [&](const Vec3& from, const Vec3& to, Rgb color) {
    draw_segment(stage.canvas, stage.camera, from, to, color, color != grid_color);
  };
  for (int step = 1; step < reach; ++step) {
    for (const int at : {-step, step}) {
      line({at, 0, -reach}, {at, 0, reach}, grid_color);
      line({-reach, 0, at}, {reach, 0, at}, grid_color);
    }
  }
  line({-reach, 0, 0}, {reach, 0, 0}, 0xf05050);
  line({0, -1.5, 0}, {0, 1.5, 0}, 0x50d060);
  line({0, 0, -reach}, {0, 0, reach}, 0x5090ff);
}

}  // namespace cell3d::saturn
