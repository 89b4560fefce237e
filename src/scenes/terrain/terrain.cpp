#include "cell3d/scenes/terrain.hpp"

#include <array>
#include <glm/matrix.hpp>

#include "cell3d/scenes/renderer.hpp"
#include "scenes/terrain/detail.hpp"
#include "scenes/terrain/sheet.hpp"

namespace cell3d {
namespace {

constexpr double isometric_pitch = 35.26;  // atan(1/√2), as the status line gives it
constexpr double eye_distance = 3.4;       // in perspective, in the map's radii

// The highest and lowest points of a coarse lattice. The whole map is close to their hull.
std::vector<Vec3> outline_of(const Heightmap& map, const Pyramid& pyramid) {
  const int stride = Pyramid::stride_at_least(std::max(map.columns, map.row_count()) / 40.0);
  const Lattice lattice(map, pyramid, stride, false);
  std::vector<Vec3> outline;
  for (int j = 0; j < lattice.rows(); ++j) {
    for (int i = 0; i < lattice.columns(); ++i) {
      const Region block = lattice.block_of(i, j);
      const Summary heights = pyramid.block(block.left / stride, block.top / stride, stride);
      if (heights.empty()) continue;
      // Where in its block an extreme lies is unknown, so both far corners stand for it.
      outline.emplace_back(block.left, block.top, heights.max);
      outline.emplace_back(std::min(block.right, map.columns) - 1,
                           std::min(block.bottom, map.row_count()) - 1, heights.min);
      if (stride == 1) continue;
      const Vec3 first = outline.end()[-2];
      const Vec3 last = outline.back();
      outline.emplace_back(last.x, first.y, heights.max);
      outline.emplace_back(first.x, last.y, heights.min);
      outline.emplace_back(last.x, last.y, heights.max);
      outline.emplace_back(first.x, first.y, heights.min);
      outline.emplace_back(first.x, last.y, heights.max);
      outline.emplace_back(last.x, first.y, heights.min);
    }
  }
  return outline;
}

// The corners of all that the relief's heights could fill.
std::vector<Vec3> box_of(const Heightmap& map, const Relief& relief) {
  std::vector<Vec3> corners;
  for (const double height : {relief.low, relief.high}) {
    for (const int row : {0, map.row_count() - 1}) {
      for (const int column : {0, map.columns - 1}) corners.emplace_back(column, row, height);
    }
  }
  return corners;
}

// A sheet of flags stands for a map that has no height left.
void flag_empty_map(Canvas& canvas, const Camera& camera, const Ground& ground,
                    const Heightmap& map, double height) {
  constexpr int flags_a_side = 24;
  const Vec2 last(map.columns - 1, map.row_count() - 1);
  for (int j = 0; j < flags_a_side; ++j) {
    for (int i = 0; i < flags_a_side; ++i) {
      const Vec2 point = Vec2(i, j) * last / (flags_a_side - 1.0);
      canvas.flag(Flag::Kind::missing, camera.project(ground.place(point.x, point.y, height)));
    }
  }
}

}  // namespace

struct Terrain::State {
  Relief relief;
  std::optional<Lattice> lattice;
  std::vector<const Lattice::Patch*> patches;  // those in view
  Mesh mesh;
  MeshRaster raster;
};

Terrain::Terrain() : state_(std::make_unique<State>()) {}
Terrain::Terrain(Heightmap map) : Terrain() { show(std::make_shared<Survey>(std::move(map))); }
Terrain::~Terrain() = default;

const Heightmap& Terrain::map() const { return survey_->map; }
const Relief& Terrain::relief() const { return state_->relief; }

void Terrain::show(std::shared_ptr<const Survey> survey, std::optional<Scale> scale) {
  const bool is_same_grid = survey_ && map().columns == survey->map.columns &&
                            map().row_count() == survey->map.row_count();
  state_->lattice.reset();
  state_->patches.clear();
  survey_ = std::move(survey);
  if (!is_same_grid) pin.reset();
  if (pin) pin->height = map().rows[pin->row].height(pin->column);
  state_->relief = survey_->relief;
  outline_.clear();
  if (scale) {
    const double low = map().height_of(scale->low);
    const double high = map().height_of(scale->high);
    state_->relief = {low, high, relief().sea_level, scale->tallness, {{low, 0}, {high, 1}}};
  } else {
    outline_ = outline_of(map(), survey_->pyramid);
  }
  if (outline_.empty()) outline_ = box_of(map(), relief());
  if (is_same_grid) return;

  // On a small screen, the lines of about 25 by 25 points can be told apart. Twice that still reads
  // with lines left out, unless it is noise or all in its colours. Where there are dots, the
  // screen's size has no say, so that resizing keeps the look.
  needs_every_point_ =
      is_noise(map()) || (map().statistics.colored > 0 && relief().low == relief().high);
  automatic_surface_ = map().columns + map().row_count() <= (needs_every_point_ ? 56 : 112)
                           ? Surface::wire
                           : Surface::solid;
}

Ground Terrain::ground() const {
  return {map(), relief(), settings.z_scale, settings.exaggeration,
          settings.projection == Projection::globe};
}

double Terrain::exaggeration() const {
  const Ground land = ground();
  return land.height_scale() / map().unit * map().column_step / land.spacing().x;
}

View Terrain::centred_on(const MapPoint& point, View view) const {
  Shot shot = last_shot_;
  shot.view = view;
  const Camera before = aim(*this, last_viewport_, shot);
  const Vec3 place = ground().place(point.column, point.row, point.height);
  if (settings.projection == Projection::globe) {
    const Vec3 turned =
        glm::normalize(glm::transpose(view.eye_from_world()) * before.eye_from_model() * place);
    return {glm::degrees(std::atan2(turned.x, -turned.z)), glm::degrees(std::asin(turned.y)),
            view.roll, view.zoom};
  }
  const ScreenPoint seen = before.project(place);
  view.pan += Vec2(seen.x - last_viewport_.width / 2.0,
                   (last_viewport_.height / 2.0 - seen.y) * last_viewport_.aspect) *
              before.w(place) / before.scale();
  return view;
}

bool Terrain::is_closed() const {
  return settings.projection == Projection::globe && map().statistics.count == map().points() &&
         std::min(map().columns, map().row_count()) >= 8;
}

View Terrain::home() const {
  switch (settings.projection) {
    case Projection::parallel:
      return {.pitch = 90};
    case Projection::perspective:
      return {.yaw = 20, .pitch = 35};
    case Projection::globe:
      return {.pitch = 15};
    default:
      return {.yaw = 45, .pitch = isometric_pitch};
  }
}

std::string Terrain::palette() const {
  constexpr double least_of_other_sign = 0.1;  // of the range
  const auto [less, more] =
      std::minmax({relief().sea_level - relief().low, relief().high - relief().sea_level});
  const bool has_both_signs = less > least_of_other_sign * (less + more) && !map().is_log;
  if (map().is_field) return has_both_signs ? "blue-red" : "viridis";
  return relief().low < relief().sea_level ? "land-sea" : "terrain";
}

Glyphs Terrain::glyphs() const {
  const bool is_wire = settings.surface.value_or(automatic_surface_) == Surface::wire;
  return is_wire || !has_faces() ? Glyphs::mixed : Glyphs::blocks;
}

void Terrain::suit(const Style& style, Size size) {
  // Lines that are a little nearer than the glyphs' gap are thinned, and still read as a grid.
  // Noise needs all of its lines.
  const double least_share_of_gap = needs_every_point_ ? 1 : 0.75;
  const Viewport viewport = style.viewport(size, true);
  is_crowded_ = false;
  if (viewport.glyphs.has_dots || viewport.glyphs.is_fitted || automatic_surface_ != Surface::wire)
    return;
  const Vec2 spacing = ground().spacing() * fit(viewport, home(), false).scale;
  is_crowded_ = std::min(spacing.x, spacing.y) < least_share_of_gap * viewport.glyphs.line_gap;
}

bool Terrain::is_line_art() const {
  const Surface automatic = is_crowded_ ? Surface::solid : automatic_surface_;
  return !has_faces() || settings.surface.value_or(automatic) == Surface::wire;
}

std::vector<Rgb> Terrain::legend(const Palette& chosen, int count) const {
  if (shows_own_colors(chosen) && map().statistics.colored == map().statistics.count) return {};
  const Tint tint(chosen, relief(), shows_own_colors(chosen));
  std::vector<Rgb> colors(count);
  for (int i = 0; i < count; ++i) {
    colors[i] = tint.by_height(std::lerp(relief().low, relief().high, i / (count - 1.0)));
  }
  return colors;
}

Lens Terrain::fit(const Viewport& viewport, const View& view, bool at_every_yaw) const {
  const Ground land = ground();
  if (land.is_globe()) return fit_sphere(viewport, land.radii().second);
  std::vector<Vec3> points;
  points.reserve(outline_.size());
  double reach = 1;
  for (const Vec3& point : outline_) {
    points.push_back(land.place(point.x, point.y, point.z));
    reach = std::max(reach, std::abs(points.back().y));
  }
  const double distance =
      settings.projection == Projection::perspective ? eye_distance * reach : infinity;
  return fit_points(viewport, view, at_every_yaw ? swept(points) : points, distance);
}

Camera Terrain::camera(const Viewport& viewport, const Shot& shot) const {
  return {viewport, shot.view, fit(viewport, shot.view, false)};
}

Lens Terrain::circling_lens(const Viewport& viewport, const Shot& shot) const {
  return fit(viewport, shot.view, true);
}

void Terrain::find_patches(const Camera& camera, int stride) {
  const Ground land = ground();
  // A grazing view crosses far more ground than it has samples for, and gets less detail.
  const std::size_t most = 256 + camera.viewport().width * camera.viewport().height / 50;
  const Lattice wanted(map(), survey_->pyramid, stride, land.is_globe());
  const auto places = cull_patches(wanted, survey_->pyramid, land, camera,
                                   settings.show_hidden || !is_closed(), most);
  if (!places) return find_patches(camera, Pyramid::stride_at_least(2 * stride));

  std::optional<Lattice>& lattice = state_->lattice;
  if (!lattice || lattice->stride() != stride || lattice->wraps() != wanted.wraps())
    lattice = wanted;
  state_->patches = lattice->patches(*places, 2 * most);
}

// Detail goes by the scale at one yaw, so that it holds while the map is turned by hand. It holds
// through a move too, unless the ends are too far apart for one grid to serve both.
double Terrain::detail_scale(const Camera& camera, const Shot& shot) const {
  const auto scale_at = [&](const View& view) {
    const View unturned{home().yaw, view.pitch, view.roll, view.zoom};
    return this->camera(camera.viewport(), {0, unturned}).scale();
  };
  if (shot.move) {
    const auto [least, most] = std::minmax({scale_at(shot.move->from), scale_at(shot.move->to)});
    if (most <= 8 * least) return is_line_art() ? std::sqrt(least * most) : most;
  }
  return shot.circles ? camera.scale() : scale_at(shot.view);
}

void Terrain::draw(Canvas& canvas, const Camera& camera, const Shot& shot, const Palette& palette) {
  const Ground land = ground();
  const Tint tint(palette, relief(), shows_own_colors(palette));
  const Detail detail =
      choose_detail(land, canvas.viewport(), detail_scale(camera, shot), is_line_art());
  find_patches(camera, detail.stride);
  state_->mesh.is_one_sided = is_closed();
  const bool is_chart =
      palette.is_uniform() && !land.is_globe() && std::abs(camera.eye_from_model()[1].z) > 0.9999;
  const Sheet sheet{*state_->lattice, state_->patches, land,    camera, tint,
                    state_->mesh,     state_->raster,  is_chart};

  line_step_ = 1;
  if (!is_line_art()) {
    draw_solid(canvas, sheet, palette);
  } else {
    const GlyphTraits& glyphs = canvas.viewport().glyphs;
    if (glyphs.has_dots && glyphs.fills) draw_ground(canvas, sheet, palette);
    line_step_ = draw_wire(canvas, sheet, detail.line_gap, settings.show_hidden);
  }
  if (map().statistics.count < map().points()) flag_holes(canvas, sheet);
  draw_spikes(canvas, sheet, *survey_);

  if (pin) {
    const double height =
        std::isnan(pin->height) ? (relief().low + relief().high) / 2 : pin->height;
    canvas.flag(Flag::Kind::pin, camera.project(land.place(pin->column, pin->row, height)));
  }
  if (map().statistics.count == 0)
    flag_empty_map(canvas, camera, land, map(), (relief().low + relief().high) / 2);

  north_.reset();
  if (const auto& way = map().north) {
    const Vec3 seen =
        camera.eye_from_model() * (land.is_globe() ? Vec3(0, way->y, 0) : Vec3(way->x, 0, way->y));
    north_ = glm::degrees(std::atan2(seen.x, seen.y + 1e-6 * seen.z));
  }
  last_viewport_ = canvas.viewport();
  last_shot_ = shot;
}

std::optional<MapPoint> Terrain::pick(const Canvas& canvas, const Camera& camera,
                                      const Vec2& position) {
  if (!state_->lattice) return std::nullopt;
  const Lattice& lattice = *state_->lattice;
  const Ground land = ground();
  const Viewport& viewport = canvas.viewport();
  const double slack =
      std::max(4 * viewport.aspect / camera.scale(), lattice.stride() * land.spacing().x / 2);

  // Off the surface, a vertex must be within about a cell.
  double least =
      canvas.depth_at(position.x, position.y) < Canvas::far ? infinity : 2.5 * viewport.cell.x;
  Region block{};
  float shown_height = hole;
  for (const Lattice::Patch* patch : state_->patches) {
    for (int index = 0; index < std::ssize(patch->vertices); ++index) {
      const int i = patch->left + index % patch->columns;
      const int j = patch->top + index / patch->columns;
      const float height = patch->vertices[index].height;
      const ScreenPoint seen =
          camera.project(land.place(lattice.column_of(i), lattice.row_of(j), height));
      const double distance =
          std::hypot(seen.x - position.x, (seen.y - position.y) * viewport.aspect);
      if (distance < least && seen.depth <= canvas.depth_at(seen.x, seen.y) + slack) {
        least = distance;
        block = lattice.block_of(i, j);
        shown_height = height;
      }
    }
  }

  // Of the points behind that vertex, the one whose height it shows best: a lone peak, if any.
  std::optional<MapPoint> best;
  for (int row = block.top; row < std::min(block.bottom, map().row_count()); ++row) {
    for (int column = block.left; column < std::min(block.right, map().columns); ++column) {
      const float height = map().rows[row].height(column);
      if (std::abs(height - shown_height) <
          (best ? std::abs(best->height - shown_height) : infinity)) {
        best = MapPoint{column, row, height};
      }
    }
  }
  return best;
}

}  // namespace cell3d
