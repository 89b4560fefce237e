#include "models/stand.hpp"

#include "cell3d/raster/shapes.hpp"
#include "cell3d/scenes/depth_shading.hpp"
#include "raster/line.hpp"
#include "scenes/lamps.hpp"

namespace cell3d {
namespace {

constexpr double eye_distance = 4.5;  // in the model's radii
constexpr double fewest_triangles = 20'000;
constexpr double sphere_area = 12;  // about; in square radii
constexpr double points_at_zoom_1 = 300'000;
constexpr std::size_t dense_cloud = 30'000;

// A step of detail doubles the triangles, so that few levels are ever made.
double next_step_over(double gap) { return std::exp2(std::ceil(2 * std::log2(gap)) / 2); }

// In samples. Vertices that are closer than this may be merged.
double least_vertex_gap(const Viewport& viewport, bool is_wire) {
  constexpr double fitted_samples = 3.4;
  constexpr double wire_cells = 0.6;
  if (viewport.glyphs.is_fitted) return fitted_samples;
  return is_wire ? wire_cells * viewport.cell.x : viewport.glyphs.surface_grain;
}

// Nearer lines and points are the brighter, which is all that tells their depth.
double nearness(double depth) { return std::clamp(0.55 - 0.6 * depth, 0.0, 1.0); }

// Thin strokes need lighter colours than a surface does, and fewer of them.
Rgb depth_cued(Rgb own, bool has_own, double depth, const Palette& palette, bool is_thin = true) {
  const double near = nearness(depth);
  if (has_own)
    return palette.lit(mix(own, white, is_thin && palette.on_dark() ? 0.4 : 0), 0.6 + 0.4 * near,
                       true);
  return palette.at(stepped(palette.on_dark() ? near : 1 - near, is_thin ? 6 : palette.size()));
}

// The side, in samples, at which a dense cloud's points close up into a surface. Through any gap
// the far side would show as a dark speck.
int splat_side(const Camera& camera, double points) {
  constexpr double overlap = 3;
  const int pen = camera.viewport().pen;
  const double side = camera.scale() * std::sqrt(overlap * sphere_area / 2 / points);
  return std::clamp(static_cast<int>(std::lround(std::min(side, 99.0))), pen, pen * pen + pen - 1);
}

void draw_splat(Canvas& canvas, const ScreenPoint& centre, int side, const Sample& sample) {
  const glm::ivec2 first(std::floor(centre.x - (side - 1) / 2.0),
                         std::floor(centre.y - (side - 1) / 2.0));
  for (int y = std::max(first.y, 0); y < std::min(first.y + side, canvas.height()); ++y) {
    for (int x = std::max(first.x, 0); x < std::min(first.x + side, canvas.width()); ++x) {
      if (canvas.claim(x, y, centre.depth)) canvas.set(x, y, sample);
    }
  }
}

Lens fit_outline(const Viewport& viewport, const View& view, std::span<const Vec3> outline) {
  Lens lens = fit_points(viewport, view, outline, eye_distance);
  lens.scale *= 0.96;  // the outline is of some of the vertices only
  return lens;
}

}  // namespace

Glyphs Stand::glyphs() const {
  if (is_cloud()) return figure->point_count() > dense_cloud ? Glyphs::blocks : Glyphs::braille;
  return settings.look == Look::wire ? Glyphs::braille : Glyphs::blocks;
}

Camera Stand::camera(const Viewport& viewport, const Shot& shot) const {
  return {viewport, shot.view, fit_outline(viewport, shot.view, figure->outline())};
}

Lens Stand::circling_lens(const Viewport& viewport, const Shot& shot) const {
  return fit_outline(viewport, shot.view, swept(figure->outline()));
}

void Stand::draw(Canvas& canvas, const Camera& camera, const Shot& shot, const Palette& palette) {
  const Viewport& viewport = canvas.viewport();
  const bool own_colors = palette.name() == this->palette() && figure->has_colors();
  // Detail goes by the screen and the zoom alone, so that it holds as the model turns.
  const double radius = 1.25 * fit_sphere(viewport, 1).scale * shot.closest_zoom();  // in samples
  const double gap = next_step_over(least_vertex_gap(viewport, is_line_art()) / radius);
  const double triangles = viewport.glyphs.shows_edges
                               ? std::max(3 * fewest_triangles, sphere_area / (gap * gap))
                               : fewest_triangles;
  const auto level = [&]() -> auto& {
    return figure->level(static_cast<std::size_t>(std::min(triangles, 1e9)), gap, is_line_art());
  };
  if (is_line_art())
    draw_wire(canvas, camera, level(), palette, own_colors, 1.4 * viewport.cell.x / radius);
  if (settings.look == Look::solid) {
    // Thinning takes longer than drawing every face once.
    const bool draws_all =
        shot.is_only_frame && triangles < static_cast<double>(figure->triangle_count());
    const Model large = draws_all ? figure->large_faces(gap) : Model();
    draw_model(canvas, camera, draws_all ? large : level().model, palette, settings.is_flat,
               own_colors);
    for (const Part& part : figure->parts()) {
      if (draws_all && !part.material.is_glass())
        draw_facets(canvas, camera, part, palette, own_colors);
    }
  }
  draw_loose(canvas, camera, palette, own_colors, shot.closest_zoom());
  if (is_line_art()) return;
  is_cloud() ? shade_by_depth(canvas, camera, 0) : shade_by_depth(canvas, camera);
  if (settings.look == Look::solid) draw_glass(canvas, camera, palette, own_colors);
}

// Each face evenly lit. One that is already on the canvas stays as it is, since it is no nearer.
void Stand::draw_facets(Canvas& canvas, const Camera& camera, const Part& part,
                        const Palette& palette, bool own_colors) {
  const Lamps lamps(camera, palette);
  const Texture* const texture = figure->texture_of(part);
  raster_.draw(canvas, camera, part.mesh);
  raster_.shade(canvas, [&](const MeshRaster::Hit& hit) {
    const glm::uvec3& face = part.mesh.triangles[hit.triangle];
    const glm::vec3 normal =
        unit_or_zero(area_of(part.mesh.positions, face)) * (hit.is_clockwise ? 1.0F : -1.0F);
    glm::vec3 color = channels(part.color(face.x));
    if (texture != nullptr)
      color *= channels(texture->at(blend(part.mesh, hit, part.uvs))) / 255.0F;
    Sample sample = own_colors ? lamps.shine(normal, color) : lamps.shine(normal);
    if (part.material.is_glass()) {
      sample.color = palette.faded(sample.color, part.material.opacity);
      sample.light *= part.material.opacity;
    }
    return sample;
  });
}

// Glass is drawn faintly, and only where nothing else is.
void Stand::draw_glass(Canvas& canvas, const Camera& camera, const Palette& palette,
                       bool own_colors) {
  constexpr float diameter = 2;
  if (!figure->parts().back().material.is_glass()) return;
  for (float& depth : std::span(canvas.depths(0), 1UL * canvas.width() * canvas.height()))
    depth -= diameter;
  for (const Part& part : figure->parts()) {
    if (part.material.is_glass() && part.material.opacity > 0)
      draw_facets(canvas, camera, part, palette, own_colors);
  }
}

// Where edges are so close that they would merge, only creases and outlines are drawn.
void Stand::draw_wire(Canvas& canvas, const Camera& camera, const Figure::Level& level,
                      const Palette& palette, bool own_colors, double least_room) {
  const Mesh& mesh = level.model.mesh;
  if (!settings.show_hidden) raster_.occlude(canvas, camera, mesh, camera.pen_width());
  std::vector<ScreenPoint> points;
  for (const glm::vec3& position : mesh.positions) points.push_back(camera.project(position));
  for (const Edge& edge : level.edges) {
    const ScreenPoint& from = points[edge.ends.x];
    const ScreenPoint& to = points[edge.ends.y];
    const auto side_of = [&](unsigned wing) {
      return (to.x - from.x) * (points[wing].y - from.y) -
             (to.y - from.y) * (points[wing].x - from.x);
    };
    const bool is_outline = side_of(edge.wings.x) * side_of(edge.wings.y) >= 0 &&
                            std::abs((camera.eye_from_model() * Vec3(edge.normal)).z) < 0.45;
    if (edge.room < least_room && !is_outline) continue;
    const Rgb color = depth_cued(edge.color, own_colors, from.depth, palette);
    draw_line(canvas, from, to, [color](double) { return color; });
  }
}

// Lines, and the vertices of what has no faces or is to be shown as points.
void Stand::draw_loose(Canvas& canvas, const Camera& camera, const Palette& palette,
                       bool own_colors, double zoom) const {
  const Mark mark = figure->point_count() > dense_cloud ? Mark::surface : Mark::speck;
  for (const Part& part : figure->parts()) {
    const auto color_at = [&](std::size_t vertex, double depth) {
      return depth_cued(figure->color_at(part, vertex), own_colors, depth, palette,
                        mark != Mark::surface);
    };
    for (const glm::uvec2& ends :
         std::span(part.lines).first(settings.look == Look::points ? 0 : part.lines.size())) {
      draw_segment(canvas, camera, part.mesh.positions[ends.x], part.mesh.positions[ends.y],
                   color_at(ends.x, 0));
    }
    if (settings.look != Look::points && !part.is_cloud()) continue;
    const auto step = static_cast<std::size_t>(static_cast<double>(figure->point_count()) /
                                               (points_at_zoom_1 * std::max(zoom * zoom, 1.0))) +
                      1;
    const int side =
        splat_side(camera, static_cast<double>(figure->point_count()) / static_cast<double>(step));
    for (std::size_t i = 0; i < part.mesh.positions.size(); i += step) {
      const ScreenPoint seen = camera.project(part.mesh.positions[i]);
      if (!canvas.contains(seen.x, seen.y)) continue;
      if (mark == Mark::surface && seen.depth > canvas.depth_at(seen.x, seen.y)) continue;
      const Sample sample{color_at(i, seen.depth), static_cast<float>(nearness(seen.depth)), mark};
      mark == Mark::surface ? draw_splat(canvas, seen, side, sample)
                            : draw_dot(canvas, seen, sample);
    }
  }
}

}  // namespace cell3d
