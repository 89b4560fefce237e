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
constexpr double shadow_on_dark = 0.1;
constexpr Rgb unseen = ~0U;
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

HWY_INLINE Lit in_planet_shadow(const System& system, Floats x, Floats z) {
  const Vec3 way = system.way_to_sun();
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

// The F ring is left out of a haze while it is thinner than a dot, since it would fall to crumbs.
double haze_radius(const Stage& stage) {
  const std::vector<Zone>& zones = stage.system.zones;
  const bool is_thin = zones.back().outer.x - zones.back().inner.x < stage.camera.pen_width();
  return stage.system.is_keplerian && is_thin ? zones.end()[-2].outer.x : zones.back().outer.x;
}

class RingPainter {
 public:
  RingPainter(const Stage& stage, const Bins* bins)
      : stage_(stage),
        bins_(bins),
        is_haze_(stage.canvas.viewport().glyphs.has_dots &&
                 stage.canvas.viewport().glyphs.is_fitted),
        depth_per_particle_(stage.particle_area * std::pow(stage.camera.scale() / bin_size(), 2) /
                            stage.canvas.viewport().aspect) {
    for (auto& counts : counts_) counts.resize(stage.canvas.width() + Canvas::slack);
    const Palette& palette = stage.palette;
    // Thick ringlets are the warmer.
    const Rgb thin = palette.on_dark() ? mix(palette.at(0.8), 0xc8d0dc, 0.7)
                                       : mix(palette.at(0.4), 0x303848, 0.8);
    Rgb thick = palette.on_dark() ? mix(palette.at(1), 0xf0f0f0, 0.15)
                                  : mix(palette.at(0.3), 0x383838, 0.6);
    // A haze is dim, and needs a stronger colour to keep any.
    if (is_haze_ && palette.on_dark()) thick = palette.at(0.78);
    // A faint area would be a stain where the background is only a guess.
    const double faintest =
        stage.canvas.viewport().glyphs.fills && !palette.background().is_exact ? 0.1 : 0;
    for (int step = 0; step < shade_steps; ++step) {
      const double strength = (step + 0.5) / shade_steps;
      const Rgb ice = mix(thin, thick, stepped(strength, 4));
      const double shown = strength * (is_haze_ ? stage.haze : 1);
      // In shadow a ring is lost against a dark sky, and stands out from a light one.
      const double shadowed = palette.on_dark() ? shown * shadow_on_dark : shown;
      shades_[step] = shown < faintest ? unseen : palette.faded(ice, shown);
      shades_[shade_steps + step] =
          shadowed < faintest
              ? unseen
              : palette.faded(palette.on_dark() ? ice : palette.lit(ice, in_shadow), shadowed);
    }
  }

  void paint_row(int row, int left, int right) {
    if (bins_ != nullptr && row / bin_size() != loaded_row_) {
      loaded_row_ = row / bin_size();
      for (const auto side : {Bins::near_side, Bins::far_side}) load_counts(side, left, right);
    }
    const BatchRays rays(stage_.camera, row);
    for (int column = left; column < right; column += static_cast<int>(Lanes(FloatTag()))) {
      const Floats near = LoadU(FloatTag(), &counts_[Bins::near_side][column]);
      const Floats far = LoadU(FloatTag(), &counts_[Bins::far_side][column]);
      if (bins_ == nullptr || !AllTrue(FloatTag(), near + far == all(0)))
        paint(column, row, rays(column), near, far);
    }
  }

 private:
  [[nodiscard]] int bin_size() const { return bins_ != nullptr ? bins_->size() : 1; }

  // A thin ring has too few particles in a bin for a steady shade, so there neighbours are
  // averaged.
  void load_counts(Bins::Side side, int left, int right) {
    const int size = bin_size();
    const int columns = stage_.canvas.width() / size;
    const auto line = [&](int row) {
      return reinterpret_cast<const std::int32_t*>(
          bins_->row(side, std::clamp(row, 0, stage_.canvas.height() / size - 1)));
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
    const Vec3s crossing = along(ray.origin, ray.direction, to_plane);
    const auto is_in_haze = dot(crossing, crossing) < all(haze_radius_ * haze_radius_);
    if (bins_ == nullptr && AllFalse(floats, is_in_haze)) return;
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
    Floats depth = counted;
    if (bins_ == nullptr) {
      depth = IfThenElseZero(
          And(to_plane * all(inverse_distance) > all(-1), is_in_haze),
          optical_depth(system, crossing.x, crossing.z) * all(stage_.ring_fullness) / Abs(rise));
    }
    // The grid lies in the rings' plane. It shows over a haze, and gives way to particles.
    const auto is_line = RebindMask(floats, mark > whole(static_cast<int>(Mark::speck)));
    const auto is_kept =
        is_haze_ ? is_line : RebindMask(floats, TestBit(behind, whole(insistent_bit)));
    const auto is_in_sight = Or(is_line, z / w < LoadU(floats, canvas.depths(row) + column));
    const auto shows = And(AndNot(is_kept, is_in_sight),
                           And(depth > all(0), FirstN(floats, canvas.width() - column)));
    if (AllFalse(floats, shows)) return;

    const Floats cover = (all(1) - let_through(Min(depth, all(1e3)) * all(brightness_per_depth))) *
                         IfThenElse(rise > all(0), all(unlit_face), all(1));
    const Lit is_shadowed =
        And(in_planet_shadow(system, point.x, point.z), all(stage_.shadows ? 1 : 0) > all(0));
    const Ints shade = steps_of(Sqrt(cover) * all(1.2) - all(0.12), shade_steps) +
                       IfThenElseZero(RebindMask(ints, is_shadowed), whole(shade_steps));
    const Floats through =
        IfThenElseZero(is_over_body, let_through(Min(depth, all(1e3)) * all(0.8)));
    const Ints own =
        GatherIndex(ints, reinterpret_cast<const std::int32_t*>(shades_.data()), shade);
    const auto is_unseen = own == whole(static_cast<int>(unseen));
    const Ints paper = whole(static_cast<int>(stage_.palette.background().color));
    const Ints color =
        mixed(IfThenElse(is_unseen, paper, own), behind, NearestInt(through * all(veil_steps)));
    const auto is_surface = RebindMask(ints, through + all(is_haze_ ? 1 : 0) > all(0.55));
    const Ints inks = color | IfThenElse(is_surface, whole(ink(Mark::surface, black)),
                                         whole(ink(Mark::particle, black)));
    const Floats light =
        cover * IfThenElse(is_shadowed, all(in_shadow), all(1)) +
        IfThenElseZero(through > all(0.55), through * LoadU(floats, canvas.lights(row) + column));
    const auto is_left_out = AndNot(is_over_body, RebindMask(floats, is_unseen));
    store_samples(canvas, column, row, AndNot(is_left_out, shows), z / w, inks, light);
  }

  const Stage& stage_;
  const Bins* bins_;
  bool is_haze_;  // a surface for dots to go over
  bool softens_ =
      !is_haze_ && stage_.canvas.viewport().glyphs.is_fitted && stage_.particle_area < 1e-3;
  double haze_radius_ = haze_radius(stage_);
  int loaded_row_ = -1;
  std::array<std::vector<float>, 2> counts_;   // for each sample of that row of bins
  double depth_per_particle_;                  // on the pivot plane
  std::array<Rgb, 2 * shade_steps> shades_{};  // in the sun, then in shadow
};

}  // namespace

void draw_rings(const Stage& stage, const Bins* bins) {
  const Camera::Bounds window = stage.camera.window(Vec3(0), stage.system.outer_radius() * 1.01);
  paint_bands(window, [&](int top, int bottom) HWY_ATTR {
    RingPainter painter(stage, bins);
    for (int row = top; row < bottom; ++row) painter.paint_row(row, window.left, window.right);
  });
}

}  // namespace cell3d::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cell3d {

HWY_EXPORT(draw_rings);

void saturn::draw_rings(const Stage& stage, const Bins* bins) {
  HWY_DYNAMIC_DISPATCH(draw_rings)(stage, bins);
}

}  // namespace cell3d
#endif
