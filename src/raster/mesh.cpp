// A sample p is in the triangle abc where the areas (b − p)×(c − p), (c − p)×(a − p) and
// (a − p)×(b − p) all have one sign. The triangle across an edge gets exactly the opposite number
// for it, whatever the rounding, so no sample falls between the two.
#include "cell3d/raster/mesh.hpp"

#include <algorithm>
#include <array>
#include <glm/common.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/mesh.cpp"
#include <hwy/foreach_target.h>

#include "geometry/camera-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace cell3d::HWY_NAMESPACE {
namespace {

// Column, row, depth and 1/w. The last is negative far off the canvas, and 0 near or behind the
// eye, where the depth is -∞ if it is surely cut off.
using Corner = glm::vec4;

// Most triangles are a few samples wide, so wider vectors would only be emptier.
using RowTag = hn::CappedTag<float, 8>;
using Row = hn::Vec<RowTag>;

struct Target {
  float* depths;
  std::int32_t* winners;
  int width, height;
  float margin, stray;
  bool is_one_sided;
};

// The first sample whose centre is at or past `position`, and the one after the last that is at or
// before it; both kept within [0, size].
HWY_INLINE int first_centre(float position, int size) {
  return static_cast<int>(
      std::ceil(std::min(std::max(position - 0.5F, 0.0F), static_cast<float>(size))));
}
HWY_INLINE int end_of_centres(float position, int size) {
  return static_cast<int>(std::min(std::max(position + 0.5F, 0.0F), static_cast<float>(size)));
}

// The columns of a row that a wide triangle may touch. Its box could be nearly all empty.
HWY_INLINE void narrow(const std::array<Corner, 3>& corners, float y, int& left, int& right) {
  float low = INFINITY;
  float high = -INFINITY;
  for (int i = 0; i < 3; ++i) {
    const Corner& from = corners[i];
    const Corner& to = corners[(i + 1) % 3];
    if (from.y == to.y || std::min(from.y, to.y) > y || std::max(from.y, to.y) < y) continue;
    const float x = from.x + (to.x - from.x) * ((y - from.y) / (to.y - from.y));
    low = std::min(low, x - 1);
    high = std::max(high, x + 1);
  }
  left = std::max(left, first_centre(low, right));
  right = end_of_centres(high, right);
}

template <bool is_occluder>
HWY_INLINE void fill(const Target& target, const std::array<Corner, 3>& corners, int winner) {
  const auto& [a, b, c] = corners;
  const int top = first_centre(std::min({a.y, b.y, c.y}), target.height);
  const int bottom = end_of_centres(std::max({a.y, b.y, c.y}), target.height);
  const int left = first_centre(std::min({a.x, b.x, c.x}), target.width);
  const int right = end_of_centres(std::max({a.x, b.x, c.x}), target.width);
  const glm::vec3 ab = b - a;
  const glm::vec3 ac = c - a;
  const float area = ab.x * ac.y - ab.y * ac.x;
  if (top >= bottom || left >= right || area == 0 || (target.is_one_sided && area < 0)) return;

  const RowTag floats;
  const hn::RebindToSigned<RowTag> ints;
  const int lanes = static_cast<int>(Lanes(floats));
  const auto every = [&](float value) HWY_ATTR { return Set(floats, value); };
  const float sign = area < 0 ? -1 : 1;
  const float per_area = sign / area;
  float set_back = 0;
  if (is_occluder) {
    const float slopes = std::abs(ab.z * ac.y - ac.z * ab.y) + std::abs(ac.z * ab.x - ab.z * ac.x);
    set_back = target.margin + target.stray * slopes * per_area;
  }
  // A triangle seen edge-on has a huge slope, but none of it is behind its far corner.
  const Row farthest = every(std::max({a.z, b.z, c.z}) + target.margin);

  for (int y = top; y < bottom; ++y) {
    const float centre = static_cast<float>(y) + 0.5F;
    const Row ay = every(sign * (a.y - centre)), by = every(sign * (b.y - centre)),
              cy = every(sign * (c.y - centre));
    int from = left;
    int to = right;
    if (right - left > 32) narrow(corners, centre, from, to);
    for (int x = from; x < to; x += lanes) {
      const Row columns = Iota(floats, 0.5F) + every(static_cast<float>(x));
      const Row ax = every(a.x) - columns, bx = every(b.x) - columns, cx = every(c.x) - columns;
      const Row of_a = bx * cy - by * cx, of_b = cx * ay - cy * ax, of_c = ax * by - ay * bx;
      const auto is_inside = And(
          Min(Min(of_a, of_b), of_c) >= Zero(floats),
          And(columns > every(static_cast<float>(from)), columns < every(static_cast<float>(to))));
      const Row depth =
          Min(every(a.z + set_back) + of_b * every(ab.z * per_area) + of_c * every(ac.z * per_area),
              farthest);

      const std::size_t at = static_cast<std::size_t>(y) * target.width + x;
      const Row stored = LoadU(floats, target.depths + at);
      const auto wins = And(is_inside, depth < stored);
      StoreU(IfThenElse(wins, depth, stored), floats, target.depths + at);
      if (is_occluder) continue;
      StoreU(
          IfThenElse(RebindMask(ints, wins), Set(ints, winner), LoadU(ints, target.winners + at)),
          ints, target.winners + at);
    }
  }
}

// Floats lose the samples' places among far-off corners, so triangles are cut to this many samples
// round the canvas, as well as at the eye.
constexpr double guard = 1000;

struct ClipCorner {
  glm::dvec4 clip;
  const Corner* projected;  // if it is well inside, so that it is just where its neighbours have it
};

std::vector<ClipCorner> clipped(const std::vector<ClipCorner>& polygon, const glm::dvec4& plane,
                                double least) {
  std::vector<ClipCorner> kept;
  const auto inset = [&](const ClipCorner& corner) { return glm::dot(corner.clip, plane) - least; };
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const ClipCorner* in = &polygon[i];
    const ClipCorner* out = &polygon[(i + 1) % polygon.size()];
    if (inset(*in) >= 0) kept.push_back(*in);
    if ((inset(*in) >= 0) == (inset(*out) >= 0)) continue;
    if (inset(*in) < 0) std::swap(in, out);  // as the triangle across this edge does too
    const double share = inset(*in) / (inset(*in) - inset(*out));
    kept.push_back({glm::mix(in->clip, out->clip, share), nullptr});
  }
  return kept;
}

template <bool is_occluder>
HWY_NOINLINE void fill_clipped(const Target& target, const Camera& camera, const Mesh& mesh,
                               const Corner* projected, int index) {
  std::vector<ClipCorner> polygon;
  for (int i = 0; i < 3; ++i) {
    const unsigned vertex = mesh.triangles[index][i];
    polygon.push_back(
        {camera.clip_from_model() * glm::dvec4(mesh.origin + Vec3(mesh.positions[vertex]), 1),
         projected[vertex].w > 0 ? &projected[vertex] : nullptr});
  }
  polygon = clipped(polygon, {0, 0, 0, 1}, Camera::near_w);
  for (const glm::dvec4& side : {glm::dvec4(1, 0, 0, 2 * guard),
                                 {-1, 0, 0, target.width + 2 * guard},
                                 {0, 1, 0, 2 * guard},
                                 {0, -1, 0, target.height + 2 * guard}}) {
    polygon = clipped(polygon, side, 0);
  }
  const auto corner = [&](std::size_t i) {
    const auto& [clip, own] = polygon[i];
    return own != nullptr ? *own : Corner(glm::dvec4(Vec3(clip), 1) / clip.w);
  };
  for (std::size_t i = 2; i < polygon.size(); ++i) {
    fill<is_occluder>(target, {corner(0), corner(i - 1), corner(i)}, index + 1);
  }
}

// Whether a triangle lies all behind the eye, or all beyond one edge of the canvas.
HWY_INLINE bool is_out_of_sight(const std::array<Corner, 3>& corners, const Target& target) {
  const auto& [a, b, c] = corners;
  if (a.w * b.w * c.w == 0) return std::max({a.z, b.z, c.z}) == -INFINITY;
  const Corner low = glm::min(glm::min(a, b), c);
  const Corner high = glm::max(glm::max(a, b), c);
  return high.x < 0 || high.y < 0 || low.x > static_cast<float>(target.width) ||
         low.y > static_cast<float>(target.height);
}

template <bool is_occluder>
void fill_all(const Target& target, const Camera& camera, const Mesh& mesh,
              const Corner* projected) {
  for (int index = 0; const glm::uvec3& triangle : mesh.triangles) {
    const std::array corners{projected[triangle.x], projected[triangle.y], projected[triangle.z]};
    if (std::min({corners[0].w, corners[1].w, corners[2].w}) > 0) [[likely]] {
      fill<is_occluder>(target, corners, index + 1);
    } else if (!is_out_of_sight(corners, target)) {
      fill_clipped<is_occluder>(target, camera, mesh, projected, index);
    }
    ++index;
  }
}

// Returns the samples that the mesh may cover. `corners` has a vector's length to spare.
Camera::Bounds project_all(const Camera& camera, const Mesh& mesh, Corner* corners) {
  const FloatTag floats;
  const std::size_t lanes = Lanes(floats);
  const int width = camera.viewport().width;
  const int height = camera.viewport().height;
  const BatchProjector project(camera, mesh.origin);
  Floats left = all(infinity), right = all(-infinity), top = left, bottom = right;
  std::array<glm::vec3, Canvas::slack> last{};
  for (std::size_t i = 0; i < mesh.positions.size(); i += lanes) {
    const glm::vec3* from = &mesh.positions[i];
    if (const std::size_t rest = mesh.positions.size() - i; rest < lanes) {
      std::fill(std::copy_n(from, rest, last.begin()), last.end(), *from);
      from = last.data();
    }
    Floats x, y, z;
    LoadInterleaved3(floats, &from->x, x, y, z);
    const auto seen = project({x, y, z});
    const auto is_in_front = seen.w >= all(2 * Camera::near_w);
    const auto is_near_canvas = And(Min(seen.x, seen.y) > all(-guard),
                                    And(seen.x < all(width + guard), seen.y < all(height + guard)));
    const Floats flagged = IfThenElseZero(
        is_in_front, IfThenElse(is_near_canvas, seen.inverse_w, Neg(seen.inverse_w)));
    StoreInterleaved4(seen.x, seen.y, IfThenElse(seen.w > all(0), seen.depth, all(-infinity)),
                      flagged, floats, &corners[i].x);
    left = Min(left, IfThenElse(is_in_front, seen.x, all(-infinity)));
    right = Max(right, IfThenElse(is_in_front, seen.x, all(infinity)));
    top = Min(top, IfThenElse(is_in_front, seen.y, all(-infinity)));
    bottom = Max(bottom, IfThenElse(is_in_front, seen.y, all(infinity)));
  }
  return {first_centre(GetLane(MinOfLanes(floats, left)), width),
          end_of_centres(GetLane(MaxOfLanes(floats, right)), width),
          first_centre(GetLane(MinOfLanes(floats, top)), height),
          end_of_centres(GetLane(MaxOfLanes(floats, bottom)), height)};
}

}  // namespace

Camera::Bounds rasterise_mesh(Canvas& canvas, const Camera& camera, const Mesh& mesh,
                              std::optional<double> margin, glm::vec4* corners,
                              std::int32_t* winners) {
  const Camera::Bounds window = project_all(camera, mesh, corners);
  const Target target{canvas.depths(0),
                      winners,
                      canvas.width(),
                      canvas.height(),
                      static_cast<float>(margin.value_or(0)),
                      static_cast<float>(2 * canvas.viewport().pen - 1),
                      mesh.is_one_sided};
  (margin ? fill_all<true> : fill_all<false>)(target, camera, mesh, corners);
  return window;
}

}  // namespace cell3d::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cell3d {

HWY_EXPORT(rasterise_mesh);

void MeshRaster::rasterise(Canvas& canvas, const Camera& camera, const Mesh& mesh,
                           std::optional<double> margin) {
  for (int y = window_.top; y < window_.bottom && window_.left < window_.right; ++y) {
    std::fill_n(&winners_[y * width_ + window_.left], window_.right - window_.left, 0);
  }
  mesh_ = &mesh;
  camera_ = camera;
  smooth_step_ = static_cast<float>(12 / camera.scale());
  width_ = canvas.width();
  if (!margin) {
    winners_.resize(static_cast<std::size_t>(width_) * canvas.height() + Canvas::slack);
  }
  corners_.resize(mesh.positions.size() + Canvas::slack);
  window_ = HWY_DYNAMIC_DISPATCH(rasterise_mesh)(canvas, camera, mesh, margin, corners_.data(),
                                                 winners_.data());
  if (margin) window_ = {};
}

// In the model's space, they are the volumes between the ray and each edge.
glm::vec3 MeshRaster::weights_of_clipped(const glm::uvec3& corners, double x, double y) const {
  const Ray ray = camera_.ray(x, y);
  const auto from_ray = [&](int i) {
    return mesh_->origin + Vec3(mesh_->positions[corners[i % 3]]) - ray.origin;
  };
  const auto volume = [&](int i) {
    return glm::dot(ray.direction, glm::cross(from_ray(i + 2), from_ray(i + 1)));
  };
  const Vec3 volumes(volume(0), volume(1), volume(2));
  return volumes / std::max(glm::length(volumes), 1e-300);
}

}  // namespace cell3d
#endif
