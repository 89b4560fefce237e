#pragma once

#include <vector>

#include "cell3d/cells/style.hpp"
#include "cell3d/raster/canvas.hpp"

namespace cell3d {

struct Fit;

/// Turns samples into cells: picks each glyph and its colours.
class Typesetter {
 public:
  explicit Typesetter(Style style);

  [[nodiscard]] const Style& style() const { return style_; }

  /// Fills the top rows of `frame` from a canvas whose viewport came from this style.
  void set(const Canvas& canvas, Frame& frame);

 private:
  /// What a colour is for: to fill, to be a line or a dot, or to shade a surface with strokes.
  enum class Use { area, stroke, hatching };

  void set_ascii(const Canvas& canvas, int y, int first, int end, Cell* row);
  Cell flat_cell(Rgb color);
  Cell fitted_cell(const Fit& fit);
  Cell mixed_cell(const Canvas& canvas, int x, int y, const Fit& fit);
  Cell line_cell(const Canvas& canvas, int x, int y);
  Cell flag_cell(const Canvas& canvas, const Flag& flag);
  Cell half_cell(const Canvas& canvas, int x, int y);
  Cell shade_cell(const Canvas& canvas, int x, int y);
  Cell braille_cell(const Canvas& canvas, int x, int y);
  [[nodiscard]] float density(Mark mark, float light) const;
  Color color(Rgb color, Use use);

  struct Remembered {
    std::uint32_t key = ~0U;
    Color color;
  };
  Style style_;
  std::vector<Remembered> colors_;
  std::vector<std::pair<Rgb, Cell>> flat_cells_;  // in 256 colours
  std::vector<std::u32string> ramps_;             // for ASCII, in the order of Mark
};

}  // namespace cell3d
