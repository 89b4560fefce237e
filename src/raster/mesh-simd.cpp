// A sample p is in the triangle abc where the areas (b − p)×(c − p), (c − p)×(a − p) and
// (a − p)×(b − p) all have one sign. The triangle across an edge gets exactly the opposite number
// for it, whatever the rounding, so no sample falls between the two.
#include "cell3d/raster/mesh.hpp"

#include <algorithm>
#include <array>
#include <glm/common.hpp>

#include "support/parallel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/mesh-simd.cpp"
#include <hwy/foreach_target.h>

#include "geometry/camera-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace cell3d::HWY_NAMESPACE {
namespace {

// Column, row, depth and 1/w. The last is 0 for a corner far off the canvas or behind the eye.
using Corner = glm::vec4;
// The first column and row of the canvas whose centres are at or past a corner; -1 behind the eye.
// A triangle can cover samples only from its corners' least up to their greatest.
using Slot = glm::ivec2;

// Most triangles are a few samples wide, so wider vectors would only be emptier.
using RowTag = hn::CappedTag<float, 8>;
using Row = hn::Vec<RowTag>;

struct Target {
  float* depths;
  std::int32_t* winners;
  int width, height;
  int top, bottom;  // the rows that this thread fills
  float margin, stray;
  bool is_one_sided;
};

HWY_INLINE int first_centre(float position, int size) {
  return static_cast<int>(
      std::ceil(std::min(std::max(position - 0.5F, 0.0F), static_cast<float>(size))));
}

// The rows that a triangle may touch between two columns. A large one's box is half empty or more.
HWY_INLINE void narrow(const std::array<Corner, 3>& corners, float left, float right, int& top,
                       int& bottom) {
  float low = INFINITY;
  float high = -INFINITY;
  for (int i = 0; i < 3; ++i) {
    const Corner& from = corners[i];
    const Corner& to = corners[(i + 1) % 3];
    if (from.x == to.x || std::min(from.x, to.x) > right || std::max(from.x, to.x) < left) continue;
    for (const float x : {std::clamp(from.x, left, right), std::clamp(to.x, left, right)}) {
      const float y = from.y + (to.y - from.y) * ((x - from.x) / (to.x - from.x));
      low = std::min(low, y - 1);
      high = std::max(high, y + 1);
    }
  }
  top = std::max(top, first_centre(low, bottom));
  bottom = first_centre(high, bottom);
}

// Fills a strip of columns at a time, from the top down.
template <bool is_occluder>
HWY_INLINE void fill(const Target& target, const std::array<Corner, 3>& corners,
                     const std::array<Slot, 3>& slots, int winner) {
  const auto& [a, b, c] = corners;
  const Slot first = glm::max(glm::min(slots[0], glm::min(slots[1], slots[2])), {0, target.top});
  const Slot end =
      glm::min(glm::max(slots[0], glm::max(slots[1], slots[2])), {target.width, target.bottom});
  const glm::vec3 ab = b - a;
  const glm::vec3 ac = c - a;
  const float area = ab.x * ac.y - ab.y * ac.x;
  if (first.y >= end.y || area == 0 || (target.is_one_sided && area < 0)) return;

  const RowTag floats;
  const hn::RebindToSigned<RowTag> ints;
  const int lanes = static_cast<int>(Lanes(floats));
  const auto every = [&](auto value) HWY_ATTR { return Set(floats, static_cast<float>(value)); };
  const float per_area = 1 / std::abs(area);
  float set_back = 0;
  if (is_occluder) {
    const float slopes = std::abs(ab.z * ac.y - ac.z * ab.y) + std::abs(ac.z * ab.x - ab.z * ac.x);
    set_back = target.margin + target.stray * slopes * per_area;
  }
  // A triangle seen edge-on has a huge slope, but none of it is behind its far corner.
  const Row farthest = every(std::max({a.z, b.z, c.z}) + target.margin);
  const Row sign = every(std::copysign(1.0F, area));

  // Aligned strips can be read straight from the last triangle's stores. None passes the row's end,
  // where another thread may be.
  for (int aligned = first.x & -lanes; aligned < end.x; aligned += lanes) {
    const int x = std::min(aligned, std::max(target.width - lanes, 0));
    const Row columns = Iota(floats, 0.5F) + every(x);
    const auto is_in_box = And(columns > every(first.x), columns < every(end.x));
    const Row ax = sign * (every(a.x) - columns), bx = sign * (every(b.x) - columns),
              cx = sign * (every(c.x) - columns);
    int top = first.y;
    int bottom = end.y;
    if (end.x - first.x > 16 && bottom - top > 12)
      narrow(corners, static_cast<float>(x), static_cast<float>(x + lanes), top, bottom);
    Row centre = every(top) + every(0.5F);
    for (int at = top * target.width + x; at < bottom * target.width;
         at += target.width, centre += every(1)) {
      const Row ay = every(a.y) - centre, by = every(b.y) - centre, cy = every(c.y) - centre;
      const Row of_a = bx * cy - by * cx, of_b = cx * ay - cy * ax, of_c = ax * by - ay * bx;
      const Row depth =
          Min(every(a.z + set_back) + of_b * every(ab.z * per_area) + of_c * every(ac.z * per_area),
              farthest);
      const Row stored = LoadU(floats, target.depths + at);
      const auto wins =
          And(And(is_in_box, Min(Min(of_a, of_b), of_c) >= Zero(floats)), depth < stored);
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
HWY_NOINLINE void fill_clipped(const Target target, const Camera& camera, const Mesh& mesh,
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
  const auto slot = [&](std::size_t i) HWY_ATTR {
    return Slot(first_centre(corner(i).x, target.width), first_centre(corner(i).y, target.height));
  };
  for (std::size_t i = 2; i < polygon.size(); ++i) {
    fill<is_occluder>(target, {corner(0), corner(i - 1), corner(i)},
                      {slot(0), slot(i - 1), slot(i)}, index + 1);
  }
}

template <bool is_occluder>
void fill_all(const Target target, const Camera& camera, const Mesh& mesh, const Corner* projected,
              const Slot* slots) {
  for (int index = 0; index < std::ssize(mesh.triangles); ++index) {
    const glm::uvec3& triangle = mesh.triangles[index];
    const Slot a = slots[triangle.x], b = slots[triangle.y], c = slots[triangle.z];
    // Between two columns or two rows of samples, beyond an edge, or behind the eye.
    const Slot spread = (a ^ b) | (a ^ c);
    if (spread.x == 0 || spread.y == 0) continue;
    const std::array corners{projected[triangle.x], projected[triangle.y], projected[triangle.z]};
    if (std::min({corners[0].w, corners[1].w, corners[2].w}) > 0) [[likely]] {
      fill<is_occluder>(target, corners, {a, b, c}, index + 1);
    } else {
      fill_clipped<is_occluder>(target, camera, mesh, projected, index);
    }
  }
}

}  // namespace

// Returns the samples that the mesh may cover. Both lists have a vector's length to spare.
Camera::Bounds project_all(const Camera& camera, const Mesh& mesh, Corner* corners, Slot* slots) {
  const FloatTag floats;
  const std::size_t lanes = Lanes(floats);
  const int width = camera.viewport().width;
  const int height = camera.viewport().height;
  const BatchProjector project(camera, mesh.origin);
  const IntTag ints;
  Ints left = whole(width), right = whole(0), top = whole(height), bottom = right;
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
    const auto is_in_front = seen.w >= all(Camera::near_w);
    const auto is_near_canvas = And(Min(seen.x, seen.y) > all(-guard),
                                    And(seen.x < all(width + guard), seen.y < all(height + guard)));
    StoreInterleaved4(seen.x, seen.y, seen.depth,
                      IfThenElseZero(And(is_in_front, is_near_canvas), seen.inverse_w), floats,
                      &corners[i].x);
    const auto slot = [&](Floats position, int size) HWY_ATTR {
      return ConvertTo(
          ints,
          IfThenElse(is_in_front, Ceil(Min(Max(position - all(0.5), all(0)), all(size))), all(-1)));
    };
    const Ints column = slot(seen.x, width), row = slot(seen.y, height);
    StoreInterleaved2(column, row, ints, &slots[i].x);
    left = Min(left, column), right = Max(right, column);
    top = Min(top, row), bottom = Max(bottom, row);
  }
  if (GetLane(MinOfLanes(ints, left)) < 0) return {0, width, 0, height};
  return {GetLane(MinOfLanes(ints, left)), GetLane(MaxOfLanes(ints, right)),
          GetLane(MinOfLanes(ints, top)), GetLane(MaxOfLanes(ints, bottom))};
}

void fill_rows(Canvas& canvas, const Camera& camera, const Mesh& mesh, std::optional<double> margin,
               const Corner* corners, const Slot* slots, std::int32_t* winners, int top,
               int bottom) {
  const Target target{canvas.depths(0),
                      winners,
                      canvas.width(),
                      canvas.height(),
                      top,
                      bottom,
                      static_cast<float>(margin.value_or(0)),
                      static_cast<float>(2 * canvas.viewport().pen - 1),
                      mesh.is_one_sided};
  (margin ? fill_all<true> : fill_all<false>)(target, camera, mesh, corners, slots);
}

}  // namespace cell3d::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cell3d {

HWY_EXPORT(project_all);
HWY_EXPORT(fill_rows);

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
  slots_.resize(corners_.size());
  window_ = HWY_DYNAMIC_DISPATCH(project_all)(camera, mesh, corners_.data(), slots_.data());
  share_rows(1, [&](int top, int bottom) {
    HWY_DYNAMIC_DISPATCH(fill_rows)
    (canvas, camera, mesh, margin, corners_.data(), slots_.data(), winners_.data(), top, bottom);
  });
  if (margin) window_ = {};
}

void MeshRaster::share_rows(int parts_a_thread, const std::function<void(int, int)>& job) const {
  constexpr std::size_t samples_per_thread = 300'000;
  const int first = window_.top & -4;
  const int rows = std::max(window_.bottom - first, 0);
  const int threads =
      threads_for(1UL * rows * std::max(window_.right - window_.left, 0), samples_per_thread);
  const int parts = threads > 1 ? threads * parts_a_thread : 1;
  const auto edge = [&](int part) {
    return part == parts ? first + rows : (first + rows * part / parts) & -4;
  };
  parallel_for(parts, threads, [&](int part, int /*thread*/) { job(edge(part), edge(part + 1)); });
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
