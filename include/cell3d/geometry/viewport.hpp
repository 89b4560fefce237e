#pragma once

#include <glm/vec2.hpp>

namespace cell3d {

/// What the glyphs that the samples become can show, so that a scene draws neither more nor less.
/// The defaults are those of the ASCII ramp. Lengths are in samples.
struct GlyphTraits {
  bool fills = false;          ///< A surface is an area of colour.
  bool is_fitted = false;      ///< A cell is the shape and two colours that best fit many samples.
  bool has_dots = false;       ///< A particle or a line is made of braille dots.
  bool has_strokes = false;    ///< All the lines in a cell become one ASCII stroke.
  bool shows_edges = false;    ///< A cell shows where within it an edge runs.
  double surface_grain = 1.2;  ///< The smallest feature of a surface that shows.
  double line_grain = 1;       ///< The smallest step of a line that shows.
  double line_gap = 2.9;       ///< Lines that are closer than this merge.

  bool operator==(const GlyphTraits&) const = default;
};

/// The grid of samples drawn to. Sample (i, j) covers columns [i, i+1) and rows [j, j+1).
struct Viewport {
  int width = 0;
  int height = 0;
  double aspect = 2;      ///< A sample's height over its width.
  glm::ivec2 cell{1, 1};  ///< The samples of one character cell.
  int pen = 1;            ///< A line's width in samples, and the distance between dots.
  GlyphTraits glyphs;
  bool is_line_art = false;  ///< Lines are the subject, and any surface is only their ground.

  /// How far right of its centre a ray may pass through a sample. In fitted cells the rows are
  /// staggered, so that four samples place an upright edge to an eighth of the cell.
  [[nodiscard]] double stagger(int row) const {
    return !glyphs.is_fitted ? 0 : row % 2 == 0 ? -0.25 : 0.25;
  }

  bool operator==(const Viewport&) const = default;
};

}  // namespace cell3d
