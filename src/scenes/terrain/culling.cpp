#include <glm/common.hpp>

#include "scenes/terrain/detail.hpp"

namespace cell3d {
namespace {

struct Culler {
  const Lattice& lattice;
  const Pyramid& pyramid;
  const Ground& ground;
  const Camera& camera;
  bool see_through;

  // Whether any of the ground between two vertices can be on the screen. It all lies within a
  // capsule: an upright from the lowest height to the highest, as thick as the area is wide.
  [[nodiscard]] bool may_show(glm::ivec2 first, glm::ivec2 last) const {
    const int stride = lattice.stride();
    Summary heights = pyramid.around({lattice.block_of(first.x, 0).left, first.y * stride,
                                      (last.x + 1) * stride, (last.y + 1) * stride});
    if (heights.empty()) return false;
    if (lattice.wraps() && last.x == lattice.columns() - 1) {  // the seam has heights of both sides
      heights = pyramid.around({0, first.y * stride, last.x * stride, (last.y + 1) * stride});
    }
    const Vec2 from(lattice.column_of(first.x), lattice.row_of(first.y));
    const Vec2 to(lattice.column_of(last.x), lattice.row_of(last.y));
    Ground::Footing middle = ground.footing((from.x + to.x) / 2, (from.y + to.y) / 2);
    middle.lift = 1;
    Vec3 bottom = ground.place(middle, heights.min);
    Vec3 top = ground.place(middle, heights.max);
    double radius = glm::length((to - from) * ground.spacing()) / 2 + 2 / camera.scale();

    if (ground.is_globe()) {
      const auto [least, greatest] = ground.radii();
      if (std::min(ground.footing(0, from.y).lift, ground.footing(0, to.y).lift) < 1) {
        bottom = middle.up * least;  // heights fade near a pole
        top = middle.up * greatest;
      }
      // High ground shows from some way behind the horizon.
      const double highest = std::max({glm::length(bottom), glm::length(top), least});
      const double horizon = std::sqrt(1 - least * least / (highest * highest));
      if (!see_through && (camera.eye_from_model() * middle.up).z > radius + horizon) return false;
      radius *= highest;
    }
    if (!camera.faces(bottom) || !camera.faces(top)) return true;
    const ScreenPoint a = camera.project(bottom);
    const ScreenPoint b = camera.project(top);
    const double w = std::min(camera.w(bottom), camera.w(top)) - radius * camera.inverse_distance();
    if (w < Camera::near_w) return true;
    // Off its axis, a perspective stretches a sphere; by less than a tenth at our distance.
    const Viewport& screen = camera.viewport();
    const Vec2 reach = 1.1 * radius * camera.scale() / w * Vec2(1, 1 / screen.aspect);
    return std::max(a.x, b.x) > -reach.x && std::min(a.x, b.x) < screen.width + reach.x &&
           std::max(a.y, b.y) > -reach.y && std::min(a.y, b.y) < screen.height + reach.y;
  }

  // Halves the range of patches [first, end) until one is left.
  void collect(glm::ivec2 first, glm::ivec2 end, std::size_t most,
               std::vector<glm::ivec2>& found) const {
    const glm::ivec2 last_vertex(lattice.columns() - 1, lattice.rows() - 1);
    if (found.size() > most ||
        !may_show(first * Lattice::patch_side, glm::min(end * Lattice::patch_side, last_vertex))) {
      return;
    }
    const glm::ivec2 size = end - first;
    if (size == glm::ivec2(1)) return found.push_back(first);
    const glm::ivec2 half =
        size.x >= size.y ? glm::ivec2(size.x / 2, 0) : glm::ivec2(0, size.y / 2);
    collect(first, end - half, most, found);
    collect(half.x > 0 ? glm::ivec2(end.x - half.x, first.y) : glm::ivec2(first.x, end.y - half.y),
            end, most, found);
  }
};

}  // namespace

std::optional<std::vector<glm::ivec2>> cull_patches(const Lattice& lattice, const Pyramid& pyramid,
                                                    const Ground& ground, const Camera& camera,
                                                    bool see_through, std::size_t most) {
  const glm::ivec2 quads(lattice.columns() - 1, lattice.rows() - 1);
  const glm::ivec2 patches = glm::max(quads - 1, 0) / Lattice::patch_side + 1;
  std::vector<glm::ivec2> found;
  Culler{lattice, pyramid, ground, camera, see_through}.collect({0, 0}, patches, most, found);
  return found.size() <= most ? std::optional(found) : std::nullopt;
}

}  // namespace cell3d
