#include "scenes/terrain/detail.hpp"

namespace cell3d {
namespace {

// Distances are in braille dots, or in samples where those are larger.
constexpr double wire_vertex_gap = 2.9;
constexpr double solid_vertex_gap = 1.2;
constexpr double fitted_vertex_gap = 0.9;
constexpr double lines_per_vertex_gap = 1.7;
constexpr double most_quads = 11'000;
constexpr double most_fitted_quads = 24'000;  // a huge picture keeps to the detail of a large one

}  // namespace

Detail choose_detail(const Ground& ground, const Viewport& viewport, double scale, bool is_wire) {
  const double dot = std::max(viewport.cell.x / 2, 1);
  // ASCII has one glyph for all the lines in a cell, so they must be further apart.
  const bool is_ascii = is_wire && viewport.cell.x == 4 && viewport.pen == 1;
  const Vec2 spacing = ground.spacing() * scale;
  const double solid_gap =
      viewport.pen > 1 ? fitted_vertex_gap : solid_vertex_gap * viewport.cell.x;
  const double wanted = is_wire ? wire_vertex_gap * (is_ascii ? 3 : dot) : solid_gap;
  const double screen_area = viewport.width * viewport.height * viewport.aspect;
  const double shown_area = ground.is_globe() ? std::min(1.5 * screen_area, 7 * scale * scale)
                                              : std::min(screen_area, 1.2 * scale * scale);
  const double affordable =
      std::sqrt(shown_area / (viewport.pen > 1 && !is_wire ? most_fitted_quads : most_quads));
  // The steps between small strides are large, so those are held a little longer.
  const double mean_spacing = std::sqrt(spacing.x * spacing.y);
  const int stride =
      Pyramid::stride_at_least(std::max(wanted / mean_spacing - 0.35, affordable / mean_spacing));

  // A small map keeps every line for as long as they do not merge into a blob. With few samples
  // to a cell that is put off, or there would be hardly any lines left.
  const double merging = is_ascii ? 4 * 2.9 : viewport.cell.x > 1 ? 4.2 * dot : 2.9;
  const bool keeps_all = stride == 1 && std::min(spacing.x, spacing.y) >= merging;
  return {stride, keeps_all ? 0 : lines_per_vertex_gap * std::max(wanted, affordable) / scale};
}

}  // namespace cell3d
