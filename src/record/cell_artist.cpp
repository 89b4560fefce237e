#include "record/cell_artist.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <stdexcept>
#include <utility>

namespace cell3d {
namespace {

constexpr int longest_side = 65535;  // all that a GIF can say
constexpr long most_pixels = 100'000'000;

// The share of a pixel that a wedge inks, from 4x4 points in it.
double wedge_coverage(char32_t glyph, int x, int y, int width, int height) {
  const Wedge& wedge = wedges[(glyph - first_wedge) % wedges.size()];
  int under = 0;
  for (int down = 0; down < 4; ++down) {
    for (int across = 0; across < 4; ++across)
      under += wedge.covers((x + (across + 0.5) / 4) / width, (y + (down + 0.5) / 4) / height);
  }
  return (glyph - first_wedge < wedges.size() ? under : 16 - under) / 16.0;
}

// Blocks, wedges and braille are drawn as geometry: they must tile exactly, and many fonts lack
// them.
std::optional<double> geometric_coverage(char32_t glyph, int x, int y, int width, int height) {
  if (is_wedge(glyph)) return wedge_coverage(glyph, x, y, width, height);
  const int eighth = (8 * x + 4) / width;
  if (glyph >= U'▉' && glyph <= U'▏') return eighth < static_cast<int>(U'▐' - glyph) ? 1 : 0;
  if (glyph == U'▕') return eighth == 7 ? 1 : 0;
  if (const Shape shape = shape_of(glyph)) {
    return is_inked(shape, (4 * x + 2) / width, (8 * y + 4) / height) ? 1 : 0;
  }
  if (const auto shade = shade_blocks.find(glyph); shade != std::u32string_view::npos) {
    return static_cast<double>(shade + 1) / 4;
  }
  if (glyph < braille_base || glyph > braille_base + 0xff) return std::nullopt;

  // Dots sit on whole pixels, so that all of them look alike.
  const int column = (2 * x + 1) / width;
  const int row = (4 * y + 2) / height;
  if (((glyph - braille_base) & braille_bit(column, row)) == 0) return 0;
  const int diameter = std::max(1, std::min(width / 3, height / 6));
  const auto offset = [diameter](int pixel, double centre) {
    return pixel + 0.5 - (std::round(centre - diameter / 2.0) + diameter / 2.0);
  };
  const double distance = std::hypot(offset(x, (column + 0.5) * width / 2),  //
                                     offset(y, (row + 0.5) * height / 4));
  if (diameter <= 3) return distance < diameter / 2.0 ? 1 : 0;  // too small to be round
  return std::clamp(diameter / 2.0 + 0.5 - distance, 0.0, 1.0);
}

int cell_height(int width, double aspect) {
  return std::max(4, static_cast<int>(std::lround(width * aspect)));
}

int widest_cell(const Recording& recording, const glm::ivec2& image) {
  const auto [columns, rows] = recording.size;
  for (int width = image.x / columns; width >= 2; --width) {
    if (rows * cell_height(width, recording.cell_aspect) <= image.y) return width;
  }
  throw std::invalid_argument(
      fmt::format("{}x{} cells do not fit in {}x{} pixels; raise --image-size or lower --size",
                  columns, rows, image.x, image.y));
}

}  // namespace

Size cells_for(const glm::ivec2& image_size, double cell_aspect) {
  constexpr int usual_columns = 160;
  constexpr int narrowest_legible = 6;
  const int width =
      std::max(narrowest_legible, std::max(image_size.x, image_size.y) / usual_columns);
  return {std::max(1, image_size.x / width),
          std::max(1, image_size.y / cell_height(width, cell_aspect))};
}

CellArtist::CellArtist(const Recording& recording)
    : font_(recording.font, recording.font_size),
      paper_(recording.background.color),
      text_(recording.background.text()) {
  if (recording.image_size) font_.set_advance(widest_cell(recording, *recording.image_size));
  width_ = font_.advance();
  height_ = cell_height(width_, recording.cell_aspect);
  const glm::ivec2 cells(recording.size.columns * width_, recording.size.rows * height_);
  image_ = recording.image_size.value_or(cells);
  margin_ = (image_ - cells) / 2;
  if (recording.format >= Format::y4m) image_ += image_ % 2;  // video keeps a hue for 2x2 pixels
  if (std::max(image_width(), image_height()) > longest_side ||
      1L * image_width() * image_height() > most_pixels) {
    throw std::invalid_argument(
        fmt::format("an image of {}x{} pixels is over the limit of {} a side and {} million in "
                    "all; lower --size, --font-size or --image-size",
                    image_width(), image_height(), longest_side, most_pixels / 1'000'000));
  }
}

const CellArtist::Stencil& CellArtist::stencil(char32_t glyph) {
  Stencil& stencil = stencils_[glyph];
  if (!stencil.pixels.empty()) return stencil;

  const bool from_font = !geometric_coverage(glyph, 0, 0, width_, height_);
  const auto lettering =
      from_font ? font_.coverage(glyph, width_, height_) : std::vector<std::uint8_t>();
  for (int i = 0; i < width_ * height_; ++i) {
    const double covered =
        from_font ? lettering[i] / 255.0
                  : *geometric_coverage(glyph, i % width_, i / width_, width_, height_);
    stencil.pixels.push_back(static_cast<std::uint8_t>(std::lround(covered * (levels - 1))));
    ++stencil.counts[stencil.pixels.back()];
  }
  return stencil;
}

std::array<Rgb, CellArtist::levels> CellArtist::colors(const Cell& cell) const {
  std::array<Rgb, levels> colors{};
  Rgb bare = to_rgb(cell.background, paper_);
  Rgb inked = to_rgb(cell.foreground, text_);
  if (cell.background == cut_out) bare = std::exchange(inked, paper_);
  for (int level = 0; level < levels; ++level)
    colors[level] = mix(bare, inked, level / (levels - 1.0));
  return colors;
}

}  // namespace cell3d
