// The planet and Titan: one ray for each sample that they may cover.
#include <array>
#include <cmath>
#include <glm/matrix.hpp>
#include <mutex>

#include "scenes/saturn/painters.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "scenes/saturn/bodies-simd.cpp"
#include <hwy/foreach_target.h>

#include "scenes/saturn/system-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace cell3d::HWY_NAMESPACE {
namespace {

using namespace saturn;

constexpr int light_steps = 64;
constexpr int belt_steps = 4096;
constexpr int most_detail = 3;      // doublings of the zoom
constexpr double ringshine = 0.05;  // at its brightest, as a share of the sun's light
constexpr Rgb titan_color = 0xf09a3e;

struct Shading {
  Floats tone, light;  // each from 0 to 1
};

// A spheroid is a unit sphere once it is shrunk by its radii. `shade(point, normal)` is given
// points relative to the centre, and its tone picks one of `colors`.
template <class Shader>
HWY_INLINE void draw_spheroid(const Stage& stage, const Vec3& centre, const Vec3& radii,
                              std::span<const Rgb> colors, const Shader& shade) {
  std::vector<std::int32_t> inks;
  for (const Rgb color : colors) {
    for (int step = 0; step < light_steps; ++step)
      inks.push_back(ink(Mark::surface, stage.palette.lit(color, (step + 0.5) / light_steps)));
  }
  const FloatTag floats;
  const Camera& camera = stage.camera;
  Canvas& canvas = stage.canvas;
  const Camera::Bounds window = camera.window(centre, radii.x);
  const auto times = [](const Vec3s& v, const Vec3& by) HWY_ATTR {
    return Vec3s{v.x * all(by.x), v.y * all(by.y), v.z * all(by.z)};
  };
  const Vec3 shrink = 1.0 / radii;
  const auto paint_row = [&](int row) HWY_ATTR {
    const BatchRays rays(camera, row);
    for (int column = window.left; column < window.right;
         column += static_cast<int>(Lanes(floats))) {
      const auto ray = rays(column);
      const Vec3s from = times(along(ray.origin, all(centre), all(-1)), shrink);
      const Vec3s way = times(ray.direction, shrink);
      const Floats per_length2 = all(1) / dot(way, way);
      const Floats closest = Neg(dot(from, way)) * per_length2;
      const Floats inset = all(1) - dot(from, from) - closest * dot(from, way);
      const Floats z = closest - Sqrt(Max(inset, all(0)) * per_length2);
      const Floats w = all(1) + z * all(camera.inverse_distance());
      const auto is_hit = And(And(inset >= all(0), w >= all(Camera::near_w)),
                              FirstN(floats, window.right - column));
      const auto wins = And(is_hit, z / w < LoadU(floats, canvas.depths(row) + column));
      if (AllFalse(floats, wins)) continue;

      const Vec3s unit = along(from, way, z);
      const Vec3s outward = times(unit, shrink);
      const auto [tone, light] =
          shade(times(unit, radii), scaled(outward, all(1) / Sqrt(dot(outward, outward))));
      // sRGB values go roughly as the square root of the light.
      const Ints entry = steps_of(tone, static_cast<int>(colors.size())) * whole(light_steps) +
                         steps_of(Sqrt(light), light_steps);
      store_samples(canvas, column, row, wins, z / w, GatherIndex(IntTag(), inks.data(), entry),
                    light * (all(0.72) + all(0.32) * tone));
    }
  };
  paint_bands(window, [&](int top, int bottom) HWY_ATTR {
    for (int row = top; row < bottom; ++row) paint_row(row);
  });
}

using Belts = std::array<float, belt_steps>;

// The clouds' tone from pole to pole. Each step of `detail` adds bands that are twice as fine.
const Belts& belts_with(int detail) {
  static std::array<Belts, most_detail + 1> made{};
  static std::array<std::once_flag, most_detail + 1> is_made;
  std::call_once(is_made[detail], [detail] {
    for (int i = 0; i < belt_steps; ++i) {
      const double y = 2.0 * i / belt_steps - 1;
      double tone = 0.72 - 0.42 * y * y + 0.11 * std::cos(14 * y) + 0.06 * std::sin(31 * y + 1) +
                    0.03 * std::sin(67 * y);
      for (int octave = 0; octave < detail; ++octave) {
        const double phase = (110 << octave) * y;
        tone += 0.07 * std::pow(0.75, octave) * std::sin(phase + 2 * std::sin(0.37 * phase));
      }
      made[detail][i] = static_cast<float>(tone);
    }
  });
  return made[detail];
}

// The clouds' tone at points that turn with the planet. Belts alone would look the same as it
// turns, so they wave, and there are storms.
HWY_INLINE Floats cloud_tone(const Vec3s& point, const Belts& belts, double ripple) {
  // Three times round, and from close by also twelve.
  const Floats wave = point.x * (point.x * point.x - all(3) * point.z * point.z);
  const Floats twice = all(2) * wave * wave - all(1);
  const Floats y = point.y + all(0.02) * wave + all(ripple) * twice * twice;
  Floats tone =
      GatherIndex(FloatTag(), belts.data(), steps_of((y + all(1)) * all(0.5), belt_steps));
  for (const glm::dvec4& storm : {glm::dvec4(-0.4, 0.38, -0.82, 0.38),
                                  {-0.8, 0.15, 0.58, -0.3},
                                  {0.35, 0.52, 0.74, 0.4},
                                  {0.88, 0.25, -0.39, -0.28}}) {
    const Vec3s offset{point.x - all(storm.x), (point.y - all(storm.y)) * all(2.6),
                       point.z - all(storm.z)};
    const Floats core = Max(all(1) - dot(offset, offset) * all(1 / 0.07), all(0));
    tone += core * core * all(storm.w);
  }
  return tone;
}

}  // namespace

void draw_planet(const Stage& stage, double degrees_turned, double zoom) {
  const Mat3 world_from_body = glm::transpose(rotation_y(degrees_turned));
  const int detail = std::clamp(static_cast<int>(std::lround(std::log2(zoom))), 0, most_detail);
  const Belts& belts = belts_with(detail);
  const Vec3 radii(1, stage.system.polar_radius, 1);
  draw_spheroid(stage, Vec3(0), radii, stage.palette.shades(),
                [&](const Vec3s& point, const Vec3s& normal) HWY_ATTR {
                  Floats light = Max(dot(normal, all(to_sun)), all(0));
                  const auto is_under_rings = point.y < all(0);
                  if (stage.shadows && !AllFalse(FloatTag(), is_under_rings)) {
                    const Vec3s crossing = along(point, all(to_sun), point.y * all(-1 / to_sun.y));
                    const Floats depth = IfThenElseZero(
                        is_under_rings, optical_depth(stage.system, crossing.x, crossing.z));
                    light *= all(1) - all(0.93 * stage.ring_fullness) *
                                          (all(1) - let_through(depth * all(1 / to_sun.y)));
                  }
                  // The rings light the night, most where they stand high in its sky.
                  const Floats sky =
                      Abs(normal.y) * (all(1) - normal.y * normal.y) * all(2) + all(0.23);
                  light = Max(light, sky * all(ringshine * stage.ring_fullness));
                  return Shading{cloud_tone({dot(point, all(world_from_body[0])), point.y,
                                             dot(point, all(world_from_body[2]))},
                                            belts, detail > 0 ? 0.01 : 0),
                                 light};
                });
}

void draw_titan(const Stage& stage, const Vec3& centre) {
  const Rgb color = mix(stage.palette.at(0.5), titan_color, stage.has_own_palette ? 0.8 : 0);
  draw_spheroid(stage, centre, Vec3(titan_radius), {&color, 1},
                [](const Vec3s& /*point*/, const Vec3s& normal) HWY_ATTR {
                  // Its thick haze carries light well round.
                  return Shading{all(0.9),
                                 Max(all(0.7) * dot(normal, all(to_sun)) + all(0.3), all(0))};
                });
}

}  // namespace cell3d::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cell3d {

HWY_EXPORT(draw_planet);
HWY_EXPORT(draw_titan);

void saturn::draw_planet(const Stage& stage, double degrees_turned, double zoom) {
  HWY_DYNAMIC_DISPATCH(draw_planet)(stage, degrees_turned, zoom);
}
void saturn::draw_titan(const Stage& stage, const Vec3& centre) {
  HWY_DYNAMIC_DISPATCH(draw_titan)(stage, centre);
}

}  // namespace cell3d
#endif
