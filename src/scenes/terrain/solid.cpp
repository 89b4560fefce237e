// The hill-shaded surface: light is worked out at the vertices and blended across the faces.
#include "cell3d/raster/line.hpp"
#include "cell3d/raster/triangle.hpp"
#include "scenes/terrain/mesh.hpp"

namespace cell3d {
namespace {

constexpr double ambient = 0.2;
constexpr double globe_slope_gain = 1.5;

Sample lit(const Palette& palette, Rgb color, double light) {
  return {palette.lit(color, ambient + (1 - ambient) * light, true), static_cast<float>(light),
          Mark::surface};
}

// Over the viewer's left shoulder. It stays level with a flat map, which keeps level ground
// equally bright from any pitch.
Vec3 direction_to_sun(const Mesh& mesh) {
  const Mat3& eye_from_model = mesh.camera.eye_from_model();
  if (mesh.ground.is_globe()) return glm::normalize(Vec3(-0.5, 0.4, -1)) * eye_from_model;
  const Vec3 left = Vec3(-1, 0, 0) * eye_from_model;
  const double bearing = std::atan2(left.z, left.x);
  return {0.68 * std::cos(bearing), std::sqrt(1 - 0.68 * 0.68), 0.68 * std::sin(bearing)};
}

Rgb blended(const Tint& tint, const std::array<const Lattice::Vertex*, 3>& corners,
            const Vec3& weights) {
  const auto& [a, b, c] = corners;
  if (!tint.has_own(a->color) && !tint.has_own(b->color) && !tint.has_own(c->color)) {
    return tint.by_height(glm::dot(weights, Vec3(a->height, b->height, c->height)));
  }
  const Rgb edge = mix(tint.of(a->height, a->color), tint.of(b->height, b->color),
                       stepped(weights.y / (weights.x + weights.y), 4));
  return mix(edge, tint.of(c->height, c->color), stepped(weights.z, 4));
}

// A line of surface samples, set back so that it shows only where no face does.
void draw_behind(Canvas& canvas, const ScreenPoint& from, const ScreenPoint& to, double margin,
                 const Sample& sample) {
  const double depth = std::max(from.depth, to.depth) + margin;
  for (LineWalk walk(canvas.viewport(), from, to); !walk.done(); walk.step()) {
    if (canvas.contains(walk.x(), walk.y()) && canvas.claim(walk.x(), walk.y(), depth)) {
      canvas.set(walk.x(), walk.y(), sample);
    }
  }
}

}  // namespace

void draw_solid(Canvas& canvas, const Mesh& mesh, const Palette& palette) {
  const Vec3 to_sun = direction_to_sun(mesh);
  const Vec2 slope_per_rise = (mesh.ground.is_globe() ? globe_slope_gain : 1) *
                              mesh.ground.height_scale() / (mesh.spacing() + 1e-12);
  const double margin = 2 * std::max(1.0, canvas.viewport().aspect) / mesh.camera.scale();

  std::vector<ScreenPoint> points;
  std::vector<double> lights;
  for (const Lattice::Patch* patch : mesh.patches) {
    const auto& vertices = patch->vertices;
    points.resize(vertices.size());
    lights.resize(vertices.size());
    mesh.for_each_vertex(*patch, [&](int index, const Ground::Footing& footing) {
      const Lattice::Vertex& vertex = vertices[index];
      const Vec2 slope = Vec2(vertex.rise_across, vertex.rise_down) * slope_per_rise;
      const Vec3 normal = footing.up - footing.across * slope.x - footing.down * slope.y;
      points[index] = mesh.camera.project(mesh.ground.place(footing, vertex.height));
      lights[index] = std::max(0.0, glm::dot(normal, to_sun) / glm::length(normal));
      if (vertex.stands_alone()) {
        const double light = mesh.ground.is_globe() ? lights[index] : 1;
        mesh.draw_needles(canvas, footing, vertex,
                          lit(palette, mesh.tint.of(vertex.height, vertex.color), light).color,
                          margin);
      }
      if (!vertex.on_rim) return;

      // The rim may belong to no face, or only to faces that are seen edge-on.
      const Sample sample = lit(palette, mesh.tint.of(vertex.height, vertex.color), lights[index]);
      const auto outline_to = [&](int other) {
        if (vertices[other].on_rim)
          draw_behind(canvas, points[index], points[other], margin, sample);
      };
      if (vertex.is_isolated) outline_to(index);
      if (index % patch->columns > 0) outline_to(index - 1);
      if (index >= patch->columns) outline_to(index - patch->columns);
    });
    mesh.for_each_face(*patch, points, [&](int a, int b, int c) {
      draw_triangle(canvas, points[a], points[b], points[c], [&](const Vec3& weights) {
        return lit(palette, blended(mesh.tint, {&vertices[a], &vertices[b], &vertices[c]}, weights),
                   glm::dot(weights, Vec3(lights[a], lights[b], lights[c])));
      });
    });
  }
}

}  // namespace cell3d
