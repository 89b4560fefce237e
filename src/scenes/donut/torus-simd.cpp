// One ray for each sample, so there are no holes at any size and the cost follows the screen.
//
// A point p is on the torus where (|p|² + ring² − tube²)² = 4·ring²·(x² + z²). Along a ray of unit
// direction, with t = 0 at its closest approach to the centre, that is the quartic
//
//     f(t) = t⁴ + a·t² + b·t + c = 0,
//
// positive outside the surface. For any step h, f(t + h) ≥ f(t) + f′(t)·h + (2t² + a)·h²: the two
// sides differ by h²(h + 2t)². Stepping to that parabola's first root can therefore never pass
// through the surface, and near it converges as fast as Newton's method.
#include "scenes/donut/torus.hpp"

#include <array>

#include "scenes/donut/icing.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "scenes/donut/torus-simd.cpp"
#include <hwy/foreach_target.h>

#include "geometry/camera-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace cell3d::HWY_NAMESPACE {
namespace {

// Vectors of rays that take their steps in turn, so that one's square root hides another's.
constexpr int group_size = 8;
constexpr int most_steps = 40;

struct March {
  // GCC compiles an implicit constructor for the wrong instruction set on Arm.
  March() : closest(all(Vec3(0))), direction(closest) {}

  Vec3s closest, direction;
  Floats a, b, c;
  Floats t, end;             // the ray has missed once t > end
  Floats t_origin, z_per_t;  // to turn t back into the camera's z
  glm::ivec2 first{};        // the sample of the first lane
};

HWY_INLINE bool start(March& ray, const BatchRays::Result& sight, const Torus& torus) {
  ray.z_per_t = all(1) / Sqrt(dot(sight.direction, sight.direction));
  ray.direction = scaled(sight.direction, ray.z_per_t);
  ray.t_origin = dot(sight.origin, ray.direction);
  ray.closest = along(sight.origin, ray.direction, Neg(ray.t_origin));

  // Only the stretch inside the bounding sphere, and between the planes y = ±tube, can hit.
  const Floats offset2 = dot(ray.closest, ray.closest);
  const double outer = torus.ring + torus.tube;
  const Floats chord2 = all(outer * outer) - offset2;
  const Floats chord = Sqrt(Max(chord2, all(0)));
  const Floats t_per_y = all(1) / CopySign(Max(Abs(ray.direction.y), all(1e-12)), ray.direction.y);
  const Floats to_plane = CopySign(all(torus.tube), t_per_y);
  ray.t = Max(Neg(chord), Neg(to_plane + ray.closest.y) * t_per_y);
  ray.end = IfThenElse(chord2 > all(0), Min(chord, (to_plane - ray.closest.y) * t_per_y), all(-2));
  if (AllTrue(FloatTag(), ray.t > ray.end)) return false;

  const Floats four_ring2 = all(4 * torus.ring * torus.ring);
  const Floats k = offset2 + all(torus.ring * torus.ring - torus.tube * torus.tube);
  ray.a = k + k - four_ring2 * (all(1) - ray.direction.y * ray.direction.y);
  ray.b = (four_ring2 + four_ring2) * ray.closest.y * ray.direction.y;
  ray.c = k * k - four_ring2 * (offset2 - ray.closest.y * ray.closest.y);
  ray.t = Min(ray.t, all(2));
  return true;
}

// Returns whether any ray of the vector is still on its way.
HWY_INLINE bool advance(March& ray, Floats tolerance) {
  const Floats t2 = ray.t * ray.t;
  const Floats f = (t2 + ray.a) * t2 + (ray.b * ray.t + ray.c);
  const Floats bend = t2 + t2 + ray.a;
  const Floats half_slope = bend * ray.t + all(0.5) * ray.b;
  const Floats discriminant = half_slope * half_slope - bend * f;
  const Floats divisor = Sqrt(Max(discriminant, all(0))) - half_slope;
  // With no root ahead, the step is huge and carries the ray past its end.
  const Floats step = f / Max(IfThenZeroElse(discriminant < all(0), divisor), all(1e-20));
  const auto moves = And(step > tolerance, ray.t <= ray.end);
  ray.t = Min(ray.t + IfThenElseZero(moves, step), all(2));
  return !AllFalse(FloatTag(), moves);
}

// Space is cut into cubes, each with a short rod in it. A sprinkle shows where a rod meets the
// surface. Returns a number from 0 to 3 for its colour, and -1 where there is none.
HWY_INLINE Ints sprinkle_at(const Vec3s& point) {
  constexpr double cubes_a_unit = 5.5;
  constexpr double half_length = 0.3, radius = 0.14;  // in cubes
  const Vec3s place = scaled(point, all(cubes_a_unit));
  // Seen from above, so that every cube's rod lies on the icing.
  const Floats column = Floor(place.x), row = Floor(place.z);
  const Ints seed = ConvertTo(IntTag(), column) * whole(73) + ConvertTo(IntTag(), row) * whole(179);
  const Ints bits = hn::ShiftRight<3>((seed & whole(0x3ff)) * ((seed & whole(0xff)) + whole(613)));
  const Floats x = place.x - column - all(0.5), z = place.z - row - all(0.5);
  // The rod's direction, from the tangent of half its angle.
  const Floats tangent = to_floats(bits & whole(7)) * all(0.25) - all(0.875);
  const Floats per_length = all(1) / (all(1) + tangent * tangent);
  const Floats cosine = (all(1) - tangent * tangent) * per_length,
               sine = all(2) * tangent * per_length;
  const Floats past_end = Max(Abs(x * cosine + z * sine) - all(half_length), all(0));
  const Floats aside = z * cosine - x * sine;
  const auto is_on_rod =
      RebindMask(IntTag(), past_end * past_end + aside * aside < all(radius * radius));
  const Ints kind = hn::ShiftRight<3>(bits) & whole(7);  // half the cubes are empty
  return IfThenElse(And(is_on_rod, kind < whole(4)), kind, whole(-1));
}

// The icing covers the top, and runs down the sides in tongues. `normal` is a unit vector.
HWY_INLINE Ints iced_inks(const Vec3s& point, const Vec3s& normal, const Vec3s& sight, Floats light,
                          const Torus& torus, const IcingInks& table) {
  // The cosines of 5 and 8 times the angle round the ring, by Chebyshev's polynomials.
  const Floats c = point.x / Sqrt(point.x * point.x + point.z * point.z + all(1e-20));
  const Floats c2 = all(2) * c * c - all(1), c4 = all(2) * c2 * c2 - all(1);
  const Floats c5 = c * (all(2) * (c4 - c2) + all(1)), c8 = all(2) * c4 * c4 - all(1);
  const Floats over_edge = normal.y - (all(0.46) + all(0.11) * c8 + all(0.08) * c5);

  const auto where = [](auto mask, Ints then, Ints otherwise) HWY_ATTR {
    return IfThenElse(RebindMask(IntTag(), mask), then, otherwise);
  };
  Ints stuff =
      where(Abs(normal.y) < all(0.14), whole(IcingInks::pale_band), whole(IcingInks::crust));
  stuff = where(over_edge > all(-0.07), whole(IcingInks::under_icing), stuff);
  stuff = where(over_edge > all(0), whole(IcingInks::icing), stuff);
  if (const auto is_top = normal.y > all(0.7); !AllFalse(FloatTag(), is_top)) {
    const Ints sprinkle = where(is_top, sprinkle_at(point), whole(-1));
    stuff = IfThenElse(sprinkle < whole(0), stuff, sprinkle + whole(IcingInks::first_sprinkle));
  }

  // Phong's highlight: how nearly the mirrored line of sight points at the lamp.
  const Floats mirrored = dot(sight, all(torus.to_lamp)) - all(2) * dot(sight, normal) * light;
  const Ints gloss = steps_of((mirrored - all(0.86)) * all(1 / 0.14), IcingInks::gloss_steps);
  const Ints shade = steps_of((light + all(0.7)) * all(1 / 1.7), IcingInks::light_steps);
  return GatherIndex(
      IntTag(), table.inks.data(),
      (stuff * whole(IcingInks::light_steps) + shade) * whole(IcingInks::gloss_steps) + gloss);
}

HWY_INLINE void shade(const March& ray, Canvas& canvas, const Camera& camera, const Torus& torus,
                      const Palette& palette, const std::optional<IcingInks>& icing) {
  const int column = ray.first.x, row = ray.first.y;
  const FloatTag floats;
  const auto hit = And(ray.t <= ray.end, FirstN(floats, canvas.width() - column));
  if (AllFalse(floats, hit)) return;

  // The normal points away from the nearest point of the tube's centre line.
  const Vec3s p = along(ray.closest, ray.direction, ray.t);
  const Floats outward = all(1) - all(torus.ring) / Sqrt(p.x * p.x + p.z * p.z + all(1e-20));
  const Vec3s normal{p.x * outward, p.y, p.z * outward};
  const Floats luminance = dot(normal, all(torus.to_lamp / torus.tube));
  const Floats z = (ray.t - ray.t_origin) * ray.z_per_t;

  // Colour goes on falling past the edge of the light, which keeps the dark side round.
  const Ints inks =
      icing ? iced_inks(scaled(p, IfThenElseZero(hit, all(1))), scaled(normal, all(1 / torus.tube)),
                        ray.direction, luminance, torus, *icing)
            : GatherIndex(IntTag(), reinterpret_cast<const std::int32_t*>(palette.shades().data()),
                          steps_of((luminance + all(0.5)) * all(1 / 1.5), palette.size())) |
                  whole(ink(Mark::surface, black));
  BlendedStore(inks, RebindMask(IntTag(), hit), IntTag(),
               reinterpret_cast<std::int32_t*>(canvas.inks(row) + column));
  BlendedStore(Max(luminance, all(0)), hit, floats, canvas.lights(row) + column);
  BlendedStore(z / (all(1) + z * all(camera.inverse_distance())), hit, floats,
               canvas.depths(row) + column);
}

}  // namespace

void draw_torus(Canvas& canvas, const Camera& camera, const Torus& torus, const Palette& palette) {
  const int lanes = static_cast<int>(Lanes(FloatTag()));
  const Floats tolerance = all(std::min(torus.tube * 1e-3, 0.02 / camera.scale()));
  const Camera::Bounds window = camera.window(Vec3(0), torus.ring + torus.tube);

  std::optional<IcingInks> icing;
  if (canvas.viewport().glyphs.fills) icing.emplace(palette);

  std::array<March, group_size> group;
  int count = 0;
  const auto finish_group = [&]() HWY_ATTR {
    bool moving = true;
    for (int step = 0; moving && step < most_steps; ++step) {
      moving = false;
      for (int i = 0; i < count; ++i) moving |= advance(group[i], tolerance);
    }
    for (; count > 0; --count) shade(group[count - 1], canvas, camera, torus, palette, icing);
  };
  for (int row = window.top; row < window.bottom; ++row) {
    const BatchRays rays(camera, row);
    for (int column = window.left; column < window.right; column += lanes) {
      group[count].first = {column, row};
      if (start(group[count], rays(column), torus) && ++count == group_size) finish_group();
    }
  }
  finish_group();
}

}  // namespace cell3d::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cell3d {

HWY_EXPORT(draw_torus);

void draw_torus(Canvas& canvas, const Camera& camera, const Torus& torus, const Palette& palette) {
  HWY_DYNAMIC_DISPATCH(draw_torus)(canvas, camera, torus, palette);
}

}  // namespace cell3d
#endif
