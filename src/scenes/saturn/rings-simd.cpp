// From counts of particles to samples.
//
// The particles in a bin, each of one cross-section, over the area that the bin spans, give the
// optical depth τ along that line of sight. More particles are each smaller, so τ, and with it the
// brightness, does not depend on their number: only the grain does.
#include <array>
#include <cmath>

#include "scenes/saturn/painters.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "scenes/saturn/rings-simd.cpp"
#include <hwy/foreach_target.h>

#include "scenes/saturn/system-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace cell3d::HWY_NAMESPACE {
namespace {

using namespace saturn;
using Lit = hn::Mask<FloatTag>;

constexpr double brightness_per_depth = 0.3;  // under 1, so that the B ring shows its ringlets
constexpr double in_shadow = 0.06;
constexpr double unlit_face = 0.7;
constexpr int shade_steps = 24;
constexpr int fewest_steady = 4;  // particles in a bin
constexpr int veil_steps = 8;

// Where along rays their particles are: where they meet the ring plane. At a grazing angle that may
// be far outside the rings, so it is kept within the stretch of the ray that is as far from the
// centre as they are. `side` is -1 for the particles before the planet's centre, and 1 for the
// rest.
HWY_INLINE Floats ring_z(const BatchRays::Result& ray, Floats to_plane, const System& system,
                         Floats side) {
  const Floats per_length2 = all(1) / dot(ray.direction, ray.direction);
  const Floats closest = Neg(dot(ray.origin, ray.direction)) * per_length2;
  const Vec3s nearest = along(ray.origin, ray.direction, closest);
  const auto half_chord = [&](double radius) HWY_ATTR {
    return Sqrt(Max(all(radius * radius) - dot(nearest, nearest), all(0)) * per_length2);
  };
  const Floats outer = half_chord(system.outer_radius());
  const Floats inner = half_chord(system.inner_radius());
  return closest +
         side * Min(Max(side * (to_plane - closest), IfThenElse(inner > all(0), inner, Neg(outer))),
                    outer);
}

// Stretched along y, the planet is a unit sphere.
HWY_INLINE Lit in_planet_shadow(const System& system, Floats x, Floats z) {
  const Vec3 way = glm::normalize(to_sun / Vec3(1, system.polar_radius, 1));
  const Floats ahead = x * all(-way.x) + z * all(-way.z);
  return And(ahead > all(0), ahead * ahead > x * x + z * z - all(1));
}

// `share` counts in `veil_steps`.
HWY_INLINE Ints mixed(Ints from, Ints to, Ints share) {
  const auto part = [&](int mask) HWY_ATTR {
    return hn::ShiftRight<3>((from & whole(mask)) * (whole(veil_steps) - share) +
                             (to & whole(mask)) * share) &
           whole(mask);
  };
  return part(0xff00ff) | part(0xff00);
}

class RingPainter {
 public:
  RingPainter(const Stage& stage, const Bins& bins)
      : stage_(stage),
        bins_(bins),
        has_haze_(stage.canvas.viewport().glyphs.has_dots &&
                  stage.canvas.viewport().glyphs.is_fitted),
        depth_per_particle_(stage.particle_area * std::pow(stage.camera.scale() / bins.size(), 2) /
                            stage.canvas.viewport().aspect) {
    for (auto& counts : counts_) counts.resize(stage.canvas.width() + Canvas::slack);
    const Palette& palette = stage.palette;
    // Thick ringlets are the warmer.
    const Rgb thin = palette.on_dark() ? mix(palette.at(0.8), 0xc8d0dc, 0.7)
                                       : mix(palette.at(0.4), 0x303848, 0.8);
    const Rgb thick = palette.on_dark() ? mix(palette.at(1), 0xf0f0f0, 0.15)
                                        : mix(palette.at(0.3), 0x383838, 0.6);
    for (int step = 0; step < shade_steps; ++step) {
      const double strength = (step + 0.5) / shade_steps;
      const Rgb ice = mix(thin, thick, stepped(strength, 4));
      shades_[step] = palette.faded(ice, strength);
      shades_[shade_steps + step] = palette.faded(palette.lit(ice, in_shadow), strength);
      dots_[step] = mix(palette.faded(thick, 0.55), thick, stepped(strength, 2));
      dots_[shade_steps + step] = palette.lit(thick, 0.2);
      if (!has_haze_) continue;
      for (const int at : {step, shade_steps + step}) {
        shades_[at] = mix(palette.background().color, shades_[at], 0.42);
      }
    }
  }

  void paint_row(int row, int left, int right) {
    if (row / bins_.size() != loaded_row_) {
      loaded_row_ = row / bins_.size();
      for (const auto side : {Bins::near_side, Bins::far_side}) load_counts(side, left, right);
    }
    const BatchRays rays(stage_.camera, row);
    for (int column = left; column < right; column += static_cast<int>(Lanes(FloatTag()))) {
      const Floats near = LoadU(FloatTag(), &counts_[Bins::near_side][column]);
      const Floats far = LoadU(FloatTag(), &counts_[Bins::far_side][column]);
      if (has_haze_ || !AllTrue(FloatTag(), near + far == all(0)))
        paint(column, row, rays(column), near, far);
    }
  }

 private:
  // A thin ring has too few particles in a bin for a steady shade, so there neighbours are
  // averaged.
  void load_counts(Bins::Side side, int left, int right) {
    const int size = bins_.size();
    const int columns = stage_.canvas.width() / size;
    const auto line = [&](int row) {
      return reinterpret_cast<const std::int32_t*>(
          bins_.row(side, std::clamp(row, 0, stage_.canvas.height() / size - 1)));
    };
    const std::int32_t* above = line(loaded_row_ - 1);
    const std::int32_t* here = line(loaded_row_);
    const std::int32_t* below = line(loaded_row_ + 1);
    float* counts = counts_[side].data();
    const int first = left / size;
    const int end = std::min(columns, right / size + 1);
    for (int x = first; x < end; ++x) counts[x] = static_cast<float>(here[x]);
    const auto upright = [&](int x) HWY_ATTR { return above[x] + here[x] + below[x]; };
    const auto fullest = [&](int x) HWY_ATTR { return std::max({above[x], here[x], below[x]}); };
    if (softens_) {
      for (int x = std::max(first, 1); x < std::min(end, columns - 1); ++x) {
        const std::int32_t around = upright(x - 1) + upright(x) + upright(x + 1);
        const std::int32_t most = std::max({fullest(x - 1), fullest(x), fullest(x + 1)});
        counts[x] = most < fewest_steady ? static_cast<float>(around) * (1.0F / 9) : counts[x];
      }
    }
    if (size == 1) return;
    for (int x = end * size - 1; x >= first * size; --x) counts[x] = counts[x >> size / 2];
  }

  HWY_INLINE void paint(int column, int row, const BatchRays::Result& ray, Floats near,
                        Floats far) {
    const FloatTag floats;
    const IntTag ints;
    const System& system = stage_.system;
    Canvas& canvas = stage_.canvas;
    const Floats rise = CopySign(Max(Abs(ray.direction.y), all(1e-12)), ray.direction.y);
    const Floats to_plane = Neg(ray.origin.y) / rise;
    const auto is_near = Or(near > all(0), And(far == all(0), to_plane < all(0)));
    const double inverse_distance = stage_.camera.inverse_distance();
    const Floats z = Max(ring_z(ray, to_plane, system, IfThenElse(is_near, all(-1), all(1))),
                         all(-0.98 / inverse_distance));
    const Floats w = all(1) + z * all(inverse_distance);
    const Vec3s point = along(ray.origin, ray.direction, z);

    // With no body between them, the two sides are one ring.
    const Ints behind =
        LoadU(ints, reinterpret_cast<const std::int32_t*>(canvas.inks(row) + column));
    const Ints mark = hn::ShiftRight<24>(behind);
    const auto is_over_body = RebindMask(floats, mark == whole(static_cast<int>(Mark::surface)));
    const Floats counted = (near + IfThenZeroElse(And(is_over_body, is_near), far)) *
                           all(depth_per_particle_) / (w * w);
    // Under dots lies a haze, of the particles that are too small to be any.
    Floats depth = counted;
    if (has_haze_) {
      const Vec3s crossing = along(ray.origin, ray.direction, to_plane);
      depth = IfThenElseZero(
          to_plane * all(inverse_distance) > all(-1),
          optical_depth(system, crossing.x, crossing.z) * all(stage_.ring_fullness) / Abs(rise));
    }
    const auto is_axis = RebindMask(floats, mark > whole(static_cast<int>(Mark::speck)));
    const auto shows = AndNot(is_axis, And(z / w < LoadU(floats, canvas.depths(row) + column),
                                           FirstN(floats, canvas.width() - column)));
    if (AllFalse(floats, And(shows, depth + counted > all(0)))) return;

    const auto cover_of = [&](Floats tau) HWY_ATTR {
      return all(1) - let_through(Min(tau, all(1e3)) * all(brightness_per_depth));
    };
    const Floats cover = cover_of(depth) * IfThenElse(rise > all(0), all(unlit_face), all(1));
    const Lit is_shadowed =
        And(in_planet_shadow(system, point.x, point.z), all(stage_.shadows ? 1 : 0) > all(0));
    const Ints shade = steps_of(Sqrt(cover) * all(1.2) - all(0.12), shade_steps) +
                       IfThenElseZero(RebindMask(ints, is_shadowed), whole(shade_steps));
    const Floats through =
        IfThenElseZero(is_over_body, let_through(Min(depth, all(1e3)) * all(0.8)));
    const Ints color = mixed(GatherIndex(ints, shades_.data(), shade), behind,
                             NearestInt(through * all(veil_steps)));
    const auto is_surface = RebindMask(ints, through + all(has_haze_ ? 1 : 0) > all(0.55));
    const Ints inks = color | IfThenElse(is_surface, whole(ink(Mark::surface, black)),
                                         whole(ink(Mark::particle, black)));
    const Floats light =
        cover * IfThenElse(is_shadowed, all(in_shadow), all(1)) +
        IfThenElseZero(through > all(0.55), through * LoadU(floats, canvas.lights(row) + column));
    store_samples(canvas, column, row, And(shows, depth > all(0)), z / w, inks, light);
    if (!has_haze_ || row % 2 != 0) return;

    // A dot takes the first of its samples. Where particles are many and small, an ordered dither
    // thins them.
    const Ints columns = Iota(ints, column);
    const Floats threshold =
        to_floats((hn::ShiftRight<1>(columns) * whole(5) + whole(row * 3 / 2)) & whole(7)) *
        all(0.09);
    const auto is_dot =
        And(RebindMask(floats, (columns & whole(1)) == whole(0)), cover_of(counted) > threshold);
    store_samples(canvas, column, row, And(shows, is_dot), z / w,
                  GatherIndex(ints, dots_.data(), shade) | whole(ink(Mark::particle, black)),
                  all(1));
  }

  const Stage& stage_;
  const Bins& bins_;
  bool has_haze_;
  bool softens_ =
      !has_haze_ && stage_.canvas.viewport().glyphs.is_fitted && stage_.particle_area < 1e-3;
  int loaded_row_ = -1;
  std::array<std::vector<float>, 2> counts_;  // for each sample of that row of bins
  double depth_per_particle_;                 // on the pivot plane
  std::array<std::int32_t, 2 * shade_steps> shades_{}, dots_{};  // in the sun, then in shadow
};

}  // namespace

void draw_rings(const Stage& stage, const Bins& bins) {
  RingPainter painter(stage, bins);
  const Camera::Bounds window = stage.camera.window(Vec3(0), stage.system.outer_radius() * 1.01);
  for (int row = window.top; row < window.bottom; ++row)
    painter.paint_row(row, window.left, window.right);
}

}  // namespace cell3d::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cell3d {

HWY_EXPORT(draw_rings);

void saturn::draw_rings(const Stage& stage, const Bins& bins) {
  HWY_DYNAMIC_DISPATCH(draw_rings)(stage, bins);
}

}  // namespace cell3d
#endif
