#include "scenes/terrain/detail.hpp"

namespace cell3d {
namespace {

constexpr double grains_per_wire_vertex = 2.9;
constexpr double lines_per_vertex_gap = 1.7;
constexpr double most_quads = 11'000;
constexpr double most_fitted_quads = 24'000;  // a huge picture keeps to the detail of a large one

}  // namespace

Detail choose_detail(const Ground& ground, const Viewport& viewport, double scale, bool is_wire) {
  const GlyphTraits& glyphs = viewport.glyphs;
  const Vec2 spacing = ground.spacing() * scale;
  // The distance between vertices, in samples, that the glyphs can show and that there is time for.
  const double wanted = is_wire ? grains_per_wire_vertex * glyphs.line_grain : glyphs.surface_grain;
  const double screen_area = viewport.width * viewport.height * viewport.aspect;
  const double shown_area = ground.is_globe() ? std::min(1.5 * screen_area, 7 * scale * scale)
                                              : std::min(screen_area, 1.2 * scale * scale);
  const double affordable =
      std::sqrt(shown_area / (glyphs.is_fitted && !is_wire ? most_fitted_quads : most_quads));
  // The steps between small strides are large, so those are held a little longer.
  const double mean_spacing = std::sqrt(spacing.x * spacing.y);
  const int stride =
      Pyramid::stride_at_least(std::max(wanted / mean_spacing - 0.35, affordable / mean_spacing));

  // A small map keeps every line for as long as they do not merge into a blob.
  const bool keeps_all = stride == 1 && std::min(spacing.x, spacing.y) >= glyphs.line_gap;
  return {stride, keeps_all ? 0 : lines_per_vertex_gap * std::max(wanted, affordable) / scale};
}

}  // namespace cell3d
