#pragma once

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

  [[nodiscard]] int image_width() const { return size_.columns * width_; }
  [[nodiscard]] int image_height() const { return size_.rows * height_; }

  const Stencil& stencil(char32_t glyph);
  [[nodiscard]] std::array<Rgb, levels> colors(const Cell& cell) const;

  /// Draws the cell in column x and row y of an image, given the pixel value of each level.
  template <class Pixel>
  void draw(std::vector<Pixel>& image, int x, int y, char32_t glyph,
            const std::array<Pixel, levels>& values) {
    const std::uint8_t* level = stencil(glyph).pixels.data();
    const int width = width_;
    for (int row = y * height_; row < (y + 1) * height_; ++row) {
      Pixel* out = &image[row * image_width() + x * width];
      for (int column = 0; column < width; ++column) out[column] = values[*level++];
    }
  }

 private:
  Font font_;
  Size size_;
  int width_;
  int height_;
  Rgb paper_;
  Rgb text_;
  std::unordered_map<char32_t, Stencil> stencils_;
};

}  // namespace cell3d
