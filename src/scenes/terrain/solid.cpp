// The hill-shaded surface: light is worked out at the vertices and blended across the faces.
#include <functional>
#include <glm/common.hpp>

#include "raster/line.hpp"
#include "scenes/terrain/sheet.hpp"

namespace cell3d {
namespace {

constexpr float ambient = 0.2F;
constexpr double globe_slope_gain = 1.5;

[[gnu::always_inline]] inline Sample lit(const Palette& palette, Rgb color, float light) {
  return {palette.lit(color, ambient + (1 - ambient) * light, true), light, Mark::surface};
}

// Over the viewer's left shoulder. It stays level with a flat map, which keeps level ground
// equally bright from any pitch.
Vec3 direction_to_sun(const Sheet& sheet) {
  const Mat3& eye_from_model = sheet.camera.eye_from_model();
  if (sheet.ground.is_globe()) return glm::normalize(Vec3(-0.5, 0.4, -1)) * eye_from_model;
  const Vec3 left = Vec3(-1, 0, 0) * eye_from_model;
  // From straight above it moves round to the north-west, or ridges that run east would not show.
  const double steepness = glm::smoothstep(0.65, 0.95, std::abs(eye_from_model[1].z));
  const double bearing = std::atan2(left.z, left.x) - glm::radians(45 * steepness);
  return {0.68 * std::cos(bearing), std::sqrt(1 - 0.68 * 0.68), 0.68 * std::sin(bearing)};
}

// A line of surface, one sample wide and at one depth.
void draw_thread(Canvas& canvas, const ScreenPoint& from, const ScreenPoint& to, double depth,
                 const Sample& sample) {
  if (canvas.excludes(from, to)) return;
  for (LineWalk walk(canvas.viewport(), from, to); !walk.done(); walk.step()) {
    if (canvas.contains(walk.x(), walk.y()) && canvas.claim(walk.x(), walk.y(), depth))
      canvas.set(walk.x(), walk.y(), sample);
  }
}

// The rim may belong to no face, or only to faces that are seen edge-on. So it is drawn as lines of
// surface, set back to show only where no face does.
void draw_rim(Canvas& canvas, const Sheet& sheet,
              const std::function<Sample(const Lattice::Vertex&, std::size_t)>& sample_of) {
  const bool is_grazing =
      std::abs(sheet.camera.eye_from_model()[1].z) < 0.1 || !canvas.viewport().glyphs.is_fitted;
  std::size_t first = 0;
  for (const Lattice::Patch* patch : sheet.patches) {
    const auto& vertices = patch->vertices;
    for (int index = 0; index < std::ssize(vertices); ++index) {
      if (!vertices[index].on_rim) continue;
      const ScreenPoint from = sheet.project(first + index);
      const Sample sample = sample_of(vertices[index], first + index);
      const auto outline_to = [&](int other) {
        if (!vertices[other].on_rim ||
            (!is_grazing && vertices[index].has_face && vertices[other].has_face))
          return;
        const ScreenPoint to = sheet.project(first + other);
        draw_thread(canvas, from, to, std::max(from.depth, to.depth) + 2 * sheet.camera.pen_width(),
                    sample);
      };
      if (vertices[index].is_isolated) draw_dot(canvas, from, sample);
      if (index % patch->columns > 0) outline_to(index - 1);
      if (index >= patch->columns) outline_to(index - patch->columns);
    }
    first += vertices.size();
  }
}

using Lights = std::vector<glm::vec2>;  // each vertex's height and light

// Draws the faces, as `sample_of(color, light)`. `visit` is given each vertex, its footing and its
// light.
template <class Shader, class Visitor>
Lights draw_faces(Canvas& canvas, const Sheet& sheet, const Shader& sample_of,
                  const Visitor& visit) {
  const Tint& tint = sheet.tint;
  const Vec3 to_sun = direction_to_sun(sheet);
  const Vec2 slope_per_rise = (sheet.ground.is_globe() ? globe_slope_gain : 1) *
                              sheet.ground.height_scale() / (sheet.spacing() + 1e-12);
  const bool is_chart = sheet.is_chart;
  Lights heights_and_lights;
  std::vector<glm::vec4> own_colors;  // the last part is 1 for a point that has one
  sheet.build([&](const Lattice::Vertex& vertex, const Ground::Footing& footing) {
    const Vec2 slope = sheet.ground.clips(vertex.height)
                           ? Vec2(0)
                           : Vec2(vertex.rise_across, vertex.rise_down) * slope_per_rise;
    const Vec3 normal = footing.up - footing.across * slope.x - footing.down * slope.y;
    const float light =
        is_chart
            ? tint.share(vertex.height)
            : static_cast<float>(std::max(0.0, glm::dot(normal, to_sun) / glm::length(normal)));
    heights_and_lights.emplace_back(vertex.height, light);
    if (tint.uses_own()) {
      own_colors.push_back(tint.has_own(vertex.color) ? glm::vec4(channels(vertex.color), 1)
                                                      : glm::vec4(0));
    }
    visit(vertex, footing, light);
  });

  sheet.raster.draw(canvas, sheet.camera, sheet.mesh);
  sheet.raster.shade(canvas, [&](const MeshRaster::Hit& hit) {
    const glm::vec2 here = blend(sheet.mesh, hit, heights_and_lights);
    Rgb color = tint.by_height(here.x);
    if (tint.uses_own()) {
      const glm::vec4 own = blend(sheet.mesh, hit, own_colors);
      color = rgb(glm::vec3(own) + channels(color) * (1 - own.w) + 0.5F);
    }
    return sample_of(color, here.y);
  });
  return heights_and_lights;
}

}  // namespace

void draw_ground(Canvas& canvas, const Sheet& sheet, const Palette& palette) {
  constexpr double strength = 0.35;  // of a solid surface's colours, over the background
  const Rgb paper = palette.background().color;
  const auto dim = [&](Rgb color, float light) {
    return Sample{mix(paper, sheet.is_chart ? color : palette.lit(color, light, true), strength),
                  light, Mark::surface};
  };
  draw_faces(canvas, sheet, dim, [](const auto&...) {});
  std::fill_n(canvas.depths(0), canvas.width() * canvas.height(), Canvas::far);
}

void draw_solid(Canvas& canvas, const Sheet& sheet, const Palette& palette) {
  const Tint& tint = sheet.tint;
  std::vector<std::tuple<Ground::Footing, const Lattice::Vertex*, float>> lone;
  const auto sample_of = [&](Rgb color, float light) {
    return sheet.is_chart ? Sample{color, light, Mark::surface} : lit(palette, color, light);
  };
  const Lights heights_and_lights =
      draw_faces(canvas, sheet, sample_of,
                 [&](const Lattice::Vertex& vertex, const Ground::Footing& footing, float light) {
                   if (vertex.stands_alone())
                     lone.emplace_back(footing, &vertex, sheet.ground.is_globe() ? light : 1);
                 });
  draw_rim(canvas, sheet, [&](const Lattice::Vertex& vertex, std::size_t index) {
    return sample_of(tint.of(vertex.height, vertex.color), heights_and_lights[index].y);
  });
  for (const auto& [footing, vertex, light] : lone) {
    const Sample tip = sample_of(tint.of(vertex->height, vertex->color), light);
    if (!canvas.viewport().glyphs.is_fitted) {
      sheet.draw_needle(canvas, footing, vertex->low, vertex->high, tip.color);
    } else {  // fitted cells have a vertex at nearly every sample, and show its faces
      const ScreenPoint high = sheet.camera.project(sheet.ground.place(footing, vertex->high));
      const ScreenPoint low = sheet.camera.project(sheet.ground.place(footing, vertex->low));
      draw_thread(canvas, low, high, std::max(low.depth, high.depth) + sheet.camera.pen_width(),
                  tip);
    }
  }
}

}  // namespace cell3d
