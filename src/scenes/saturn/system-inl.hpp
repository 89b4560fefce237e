// What the planet's and the rings' painters share, for each instruction set.
#if defined(CELL3D_SATURN_SYSTEM_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CELL3D_SATURN_SYSTEM_INL
#undef CELL3D_SATURN_SYSTEM_INL
#else
#define CELL3D_SATURN_SYSTEM_INL
#endif

#include "geometry/camera-inl.hpp"
#include "scenes/saturn/system.hpp"

HWY_BEFORE_NAMESPACE();
namespace cell3d::HWY_NAMESPACE {

/// The rings' optical depth at points of their plane.
HWY_INLINE Floats optical_depth(const saturn::System& system, Floats x, Floats z) {
  const Floats radius2 = x * x + z * z + all(1e-12);
  Ints index = steps_of(Sqrt(radius2) * all(1 / system.outer_radius()), saturn::System::steps);
  if (system.bearings > 1)
    index += steps_of(z * z / radius2, system.bearings) * whole(saturn::System::steps);
  return GatherIndex(FloatTag(), system.depths.data(), index);
}

HWY_INLINE void store_samples(Canvas& canvas, int column, int row, hn::Mask<FloatTag> where,
                              Floats depths, Ints inks, Floats lights) {
  BlendedStore(depths, where, FloatTag(), canvas.depths(row) + column);
  BlendedStore(inks, RebindMask(IntTag(), where), IntTag(),
               reinterpret_cast<std::int32_t*>(canvas.inks(row) + column));
  BlendedStore(lights, where, FloatTag(), canvas.lights(row) + column);
}

/// Close to exp(−depth), for a depth of 0 or more.
HWY_INLINE Floats let_through(Floats depth) {
  return all(1) / (all(1) + depth * (all(1) + depth * (all(0.5) + depth * all(0.25))));
}

}  // namespace cell3d::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
