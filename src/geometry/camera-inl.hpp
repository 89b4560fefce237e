// Camera for a SIMD batch of points or rays. Highway compiles this once for each instruction set.
// Nothing here fuses a multiply and an add, so every instruction set gives the same bits.
#if defined(CELL3D_CAMERA_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CELL3D_CAMERA_INL
#undef CELL3D_CAMERA_INL
#else
#define CELL3D_CAMERA_INL
#endif

#include <hwy/highway.h>

#include "cell3d/geometry/camera.hpp"

HWY_BEFORE_NAMESPACE();
namespace cell3d::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using FloatTag = hn::ScalableTag<float>;
using IntTag = hn::RebindToSigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Ints = hn::Vec<IntTag>;

HWY_INLINE Floats all(double value) { return hn::Set(FloatTag(), static_cast<float>(value)); }

HWY_INLINE Ints whole(int value) { return hn::Set(IntTag(), value); }
HWY_INLINE Floats to_floats(Ints values) { return hn::ConvertTo(FloatTag(), values); }

/// Which of `steps` equal parts of [0, 1] holds each value; those outside take the nearest part.
HWY_INLINE Ints steps_of(Floats values, int steps) {
  return ConvertTo(IntTag(),
                   Min(IfThenElseZero(values > all(0), values * all(steps)), all(steps - 1)));
}

struct Vec3s {
  Floats x, y, z;
};

HWY_INLINE Vec3s all(const Vec3& v) { return {all(v.x), all(v.y), all(v.z)}; }
HWY_INLINE Floats dot(const Vec3s& a, const Vec3s& b) { return a.y * b.y + a.x * b.x + a.z * b.z; }
HWY_INLINE Vec3s scaled(const Vec3s& v, Floats k) { return {v.x * k, v.y * k, v.z * k}; }
HWY_INLINE Vec3s along(const Vec3s& origin, const Vec3s& direction, Floats t) {
  return {origin.x + direction.x * t, origin.y + direction.y * t, origin.z + direction.z * t};
}

/// Camera::project. A result means something only where `w >= Camera::near_w`.
class BatchProjector {
 public:
  struct Result {
    Floats x, y, depth, w, inverse_w;
  };

  /// Points will count from `origin`.
  HWY_INLINE explicit BatchProjector(const Camera& camera, const Vec3& origin = Vec3(0))
      : x_(row(camera, origin, 0)),
        y_(row(camera, origin, 1)),
        depth_(row(camera, origin, 2)),
        w_(row(camera, origin, 3)) {}

  HWY_INLINE Result operator()(const Vec3s& points) const {
    const Floats w = dot(w_.linear, points) + w_.offset;
    const Floats inverse_w = all(1) / w;
    return {(dot(x_.linear, points) + x_.offset) * inverse_w,
            (dot(y_.linear, points) + y_.offset) * inverse_w,
            (dot(depth_.linear, points) + depth_.offset) * inverse_w, w, inverse_w};
  }

 private:
  struct Row {
    Vec3s linear;
    Floats offset;
  };
  HWY_INLINE static Row row(const Camera& camera, const Vec3& origin, int i) {
    const auto& matrix = camera.clip_from_model();
    const Vec3 linear(matrix[0][i], matrix[1][i], matrix[2][i]);
    return {all(linear), all(matrix[3][i] + glm::dot(linear, origin))};
  }

  Row x_, y_, depth_, w_;
};

/// Camera::ray, through the samples in one row.
class BatchRays {
 public:
  struct Result {
    Vec3s origin, direction;
  };

  HWY_INLINE BatchRays(const Camera& camera, int row) {
    const double x = 0.5 + camera.viewport().stagger(row);
    const Ray first = camera.ray(x, row + 0.5);
    const Ray second = camera.ray(x + 1, row + 0.5);
    first_ = {all(first.origin), all(first.direction)};
    step_ = {all(second.origin - first.origin), all(second.direction - first.direction)};
  }

  /// The rays of the samples from `column` on.
  HWY_INLINE Result operator()(int column) const {
    const Floats columns = hn::Iota(FloatTag(), 0) + all(column);
    return {along(first_.origin, step_.origin, columns),
            along(first_.direction, step_.direction, columns)};
  }

 private:
  Result first_{}, step_{};
};

}  // namespace cell3d::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
