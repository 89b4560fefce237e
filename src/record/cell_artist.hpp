#pragma once

#include <algorithm>
#include <array>
#include <unordered_map>

#include "cell3d/record/recorder.hpp"
#include "record/font.hpp"

namespace cell3d {

/// Draws cells as pixels, the way a terminal would.
class CellArtist {
 public:
  /// A pixel lies at one of these steps from a cell's background to its foreground. Five hold
  /// the shade blocks, smooth the edges of text, and still let a GIF's 256 colours go round.
  static constexpr int levels = 5;

  struct Stencil {
    std::vector<std::uint8_t> pixels;  ///< The level of each pixel of a cell, row by row.
    std::array<int, levels> counts{};  ///< How many pixels have each level.
  };

  explicit CellArtist(const Recording& recording);

  [[nodiscard]] int image_width() const { return image_.x; }
  [[nodiscard]] int image_height() const { return image_.y; }
  /// The colour of any margin around the cells.
  [[nodiscard]] Rgb paper() const { return paper_; }

  const Stencil& stencil(char32_t glyph);
  [[nodiscard]] std::array<Rgb, levels> colors(const Cell& cell) const;

  /// Draws the cell in column x and row y of an image whose pixels `pixel_of` makes from colours.
  template <class Pixel, class Convert>
  void draw(std::vector<Pixel>& image, int x, int y, const Cell& cell, const Convert& pixel_of) {
    std::array<Pixel, levels> values{};
    std::ranges::transform(colors(cell), values.begin(), pixel_of);
    const std::uint8_t* level = stencil(cell.glyph).pixels.data();
    const int width = width_;
    for (int row = y * height_; row < (y + 1) * height_; ++row) {
      Pixel* out = &image[(margin_.y + row) * image_.x + margin_.x + x * width];
      for (int column = 0; column < width; ++column) out[column] = values[*level++];
    }
  }

 private:
  Font font_;
  int width_;
  int height_;
  glm::ivec2 image_{};
  glm::ivec2 margin_{};
  Rgb paper_;
  Rgb text_;
  std::unordered_map<char32_t, Stencil> stencils_;
};

}  // namespace cell3d
