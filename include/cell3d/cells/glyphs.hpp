// The glyph sets and the shapes of their glyphs, as data.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "cell3d/geometry/viewport.hpp"

namespace cell3d {

enum class Glyphs { ascii, blocks, braille, halves, mixed };

/// What a terminal's font has. The Linux console's has half blocks and shades.
enum class Repertoire { ascii, console, unicode };

struct GlyphSet {
  std::string_view name;
  int across = 1, down = 1;  ///< Samples a cell.
  int pen = 1;               ///< A line's width, or a dot's, in samples.
  GlyphTraits traits;
  Repertoire needs = Repertoire::ascii;
  Glyphs plainer = Glyphs::ascii;    ///< What stands in on a terminal that lacks it.
  Glyphs colorless = Glyphs::ascii;  ///< What it becomes with 16 colours or none.
};

// clang-format off
inline constexpr std::array<GlyphSet, 5> glyph_sets{{
    {.name = "ascii"},
    {.name = "blocks", .across = 4, .down = 8, .pen = 2,
     .traits = {.fills = true, .is_fitted = true, .shows_edges = true,
                .surface_grain = 0.9, .line_grain = 2, .line_gap = 8.4},
     .needs = Repertoire::unicode, .plainer = Glyphs::halves, .colorless = Glyphs::halves},
    {.name = "braille", .across = 2, .down = 4,
     .traits = {.has_dots = true, .shows_edges = true, .surface_grain = 2.4, .line_gap = 4.2},
     .needs = Repertoire::unicode, .colorless = Glyphs::braille},
    {.name = "halves", .down = 2,
     .traits = {.fills = true},
     .needs = Repertoire::console, .colorless = Glyphs::halves},
    {.name = "mixed", .across = 4, .down = 8, .pen = 2,
     .traits = {.fills = true, .is_fitted = true, .has_dots = true, .shows_edges = true,
                .surface_grain = 0.9, .line_grain = 2, .line_gap = 8.4},
     .needs = Repertoire::unicode, .plainer = Glyphs::halves, .colorless = Glyphs::braille},
}};

/// What `ascii` becomes for a scene that is all lines.
inline constexpr GlyphSet ascii_strokes{
    .name = "ascii", .across = 4, .down = 8,
    .traits = {.has_strokes = true, .shows_edges = true, .line_grain = 3, .line_gap = 11.6}};
// clang-format on

constexpr const GlyphSet& glyph_set(Glyphs glyphs) { return glyph_sets[static_cast<int>(glyphs)]; }

inline constexpr std::u32string_view shade_blocks = U"░▒▓█";
inline constexpr char32_t braille_base = U'\u2800';

/// The bit that Unicode gives to the braille dot in column x (of 2) and row y (of 4).
constexpr unsigned braille_bit(int x, int y) { return 1U << (y == 3 ? 6 + x : 3 * x + y); }

/// Which of a cell's 4x8 samples a glyph inks: a hexadecimal digit a row, from the top, with 8 on
/// the left. Where the samples are staggered, a column that is inked in every other row is half
/// inked.
using Shape = std::uint32_t;
constexpr bool is_inked(Shape shape, int x, int y) { return (shape >> (31 - 4 * y - x) & 1) != 0; }

struct Block {
  char32_t glyph;
  Shape shape;
};

inline constexpr std::array<Block, 28> block_elements{{
    {U'▄', 0x0000ffff},
    {U'▌', 0xcccccccc},
    {U'▁', 0x0000000f},
    {U'▂', 0x000000ff},
    {U'▃', 0x00000fff},
    {U'▅', 0x000fffff},
    {U'▆', 0x00ffffff},
    {U'▇', 0x0fffffff},
    {U'▎', 0x88888888},
    {U'▊', 0xeeeeeeee},
    {U'▏', 0x80808080},
    {U'▍', 0xc8c8c8c8},
    {U'▋', 0xecececec},
    {U'▉', 0xfefefefe},
    {U'▘', 0xcccc0000},
    {U'▝', 0x33330000},
    {U'▖', 0x0000cccc},
    {U'▗', 0x00003333},
    {U'▚', 0xcccc3333},
    // Those below ink what one of those above leaves bare.
    {U'▀', 0xffff0000},
    {U'▐', 0x33333333},
    {U'▔', 0xf0000000},
    {U'▕', 0x01010101},
    {U'▟', 0x3333ffff},
    {U'▙', 0xccccffff},
    {U'▜', 0xffff3333},
    {U'▛', 0xffffcccc},
    {U'▞', 0x3333cccc},
}};
/// How many ways they have to split a cell in two.
inline constexpr int block_split_count = 19;

/// A glyph that inks all that is under a straight line between two points of the cell's border.
struct Wedge {
  glm::ivec2 left, right;  ///< In halves of the cell's width and thirds of its height.

  /// x and y run from 0 to 1, rightward and down.
  [[nodiscard]] constexpr bool covers(double x, double y) const {
    return (3 * y - left.y) * (right.x - left.x) > (2 * x - left.x) * (right.y - left.y);
  }
};

/// From U+1FB3C on. As many again follow, which ink what these leave bare.
inline constexpr char32_t first_wedge = U'\U0001FB3C';
inline constexpr std::array<Wedge, 22> wedges{{
    {{0, 2}, {1, 3}},  // 🬼
    {{0, 2}, {2, 3}},  // 🬽
    {{0, 1}, {1, 3}},  // 🬾
    {{0, 1}, {2, 3}},  // 🬿
    {{0, 0}, {1, 3}},  // 🭀
    {{0, 1}, {1, 0}},  // 🭁
    {{0, 1}, {2, 0}},  // 🭂
    {{0, 2}, {1, 0}},  // 🭃
    {{0, 2}, {2, 0}},  // 🭄
    {{0, 3}, {1, 0}},  // 🭅
    {{0, 2}, {2, 1}},  // 🭆
    {{1, 3}, {2, 2}},  // 🭇
    {{0, 3}, {2, 2}},  // 🭈
    {{1, 3}, {2, 1}},  // 🭉
    {{0, 3}, {2, 1}},  // 🭊
    {{1, 3}, {2, 0}},  // 🭋
    {{1, 0}, {2, 1}},  // 🭌
    {{0, 0}, {2, 1}},  // 🭍
    {{1, 0}, {2, 2}},  // 🭎
    {{0, 0}, {2, 2}},  // 🭏
    {{1, 0}, {2, 3}},  // 🭐
    {{0, 1}, {2, 2}},  // 🭑
}};
constexpr bool is_wedge(char32_t glyph) { return glyph - first_wedge < 2 * wedges.size(); }

/// Each way to split a cell in two: those of the block elements, and then the wedges.
inline constexpr auto splits = [] {
  std::array<Block, block_split_count + wedges.size()> all{};
  for (int i = 0; i < block_split_count; ++i) all[i] = block_elements[i];
  for (unsigned i = 0; i < wedges.size(); ++i) {
    Shape shape = 0;
    for (int y = 0; y < 8; ++y) {
      for (int x = 0; x < 4; ++x)
        shape = shape << 1 | wedges[i].covers((x + 0.5) / 4, (y + 0.5) / 8);
    }
    all[block_split_count + i] = {first_wedge + i, shape};
  }
  return all;
}();

constexpr bool is_block(char32_t glyph) { return glyph >= U'▀' && glyph <= U'▟'; }

/// A block element's shape; 0 for any other glyph.
constexpr Shape shape_of(char32_t glyph) {
  for (const Block& block : block_elements) {
    if (block.glyph == glyph) return block.shape;
  }
  return 0;
}

/// The glyph that inks just what this one leaves bare, or 0.
inline char32_t complement(char32_t glyph) {
  if (is_wedge(glyph))
    return first_wedge + (glyph - first_wedge + wedges.size()) % (2 * wedges.size());
  static constexpr auto table = [] {
    std::array<char32_t, 32> all{};
    for (const Block& block : block_elements) {
      for (const Block& other : block_elements) {
        if (other.shape == ~block.shape) all[block.glyph - U'▀'] = other.glyph;
      }
    }
    return all;
  }();
  return glyph - U'▀' < table.size() ? table[glyph - U'▀'] : 0;
}

}  // namespace cell3d
