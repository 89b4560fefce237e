#include "cell3d/scenes/depth_shading.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "scenes/depth_shading-simd.cpp"
#include <hwy/foreach_target.h>

#include "geometry/camera-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace cell3d::HWY_NAMESPACE {

void shade_samples_by_depth(Canvas& canvas, const Camera& camera, double free_slope) {
  constexpr int shade_steps = 8;           // few colours take few bytes
  constexpr int darkening_a_step = 18;     // in 256ths
  constexpr double half_dark_slope = 2.5;  // summed over the four neighbours
  // Neighbours to the right and below count for less, as if the light came from the upper left.
  constexpr double lit_side_weight = 0.3;

  // The neighbours are half a cell's width away, or next door.
  const int reach = std::max(1, canvas.viewport().cell.x / 2);
  const double per_across = camera.scale() / reach;
  const double per_down = per_across / canvas.viewport().aspect;
  const FloatTag floats;
  const int end = canvas.width() - reach;
  for (int y = 0; y < canvas.height(); ++y) {
    const float* const above = canvas.depths(y < reach ? y : y - reach);
    const float* const here = canvas.depths(y);
    const float* const below = canvas.depths(y + reach < canvas.height() ? y + reach : y);
    auto* const inks = reinterpret_cast<std::int32_t*>(canvas.inks(y));
    for (int x = reach; x < end; x += static_cast<int>(Lanes(floats))) {
      const Ints before = LoadU(IntTag(), inks + x);
      const auto is_surface = hn::ShiftRight<24>(before) == whole(static_cast<int>(Mark::surface));
      const auto shaded = And(RebindMask(floats, is_surface), FirstN(floats, end - x));
      if (AllFalse(floats, shaded)) continue;

      const Floats depth = LoadU(floats, here + x);
      const auto rise = [&](const float* neighbour, double per_length) HWY_ATTR {
        const Floats slope = (depth - LoadU(floats, neighbour)) * all(per_length) - all(free_slope);
        return IfThenElseZero(slope > all(0), slope);
      };
      const Floats slope =
          rise(here + x - reach, per_across) + rise(above + x, per_down) +
          all(lit_side_weight) * (rise(here + x + reach, per_across) + rise(below + x, per_down));
      const Floats shade = all(1) - all(half_dark_slope) / (slope + all(half_dark_slope));
      const Ints level =
          whole(256) - whole(darkening_a_step) * steps_of(shade + all(0.03), shade_steps);
      const auto dimmed_part = [&](int mask) HWY_ATTR {
        return hn::ShiftRight<8>((before & whole(mask)) * level) & whole(mask);
      };
      BlendedStore(dimmed_part(0xff00ff) | dimmed_part(0xff00) | whole(ink(Mark::surface, black)),
                   RebindMask(IntTag(), shaded), IntTag(), inks + x);
      float* const lights = canvas.lights(y) + x;
      BlendedStore(LoadU(floats, lights) * to_floats(level) * all(1.0 / 256), shaded, floats,
                   lights);
    }
  }
}

}  // namespace cell3d::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cell3d {

HWY_EXPORT(shade_samples_by_depth);

void shade_by_depth(Canvas& canvas, const Camera& camera, double free_slope) {
  HWY_DYNAMIC_DISPATCH(shade_samples_by_depth)(canvas, camera, free_slope);
}

}  // namespace cell3d
#endif
