#include "cells/look.hpp"

namespace cell3d {
namespace {

constexpr int dot_cover =
    140;  // of its eighth of the cell; more than it inks, since the eye follows it
constexpr int letter_cover = 128;

// The shapes of letters do not matter here, only how much ink they have.
constexpr std::u32string_view letters_by_ink = U"`.',-_~:;!|/\\=+*oO#$@";

Imprint find_imprint(char32_t glyph) {
  if (glyph == U' ') return {};
  if (is_wedge(glyph)) {
    const Shape under = splits[block_split_count + (glyph - first_wedge) % wedges.size()].shape;
    return {glyph - first_wedge < wedges.size() ? under : ~under};
  }
  if (const auto shade = shade_blocks.find(glyph); shade != shade_blocks.npos)
    return {~Shape(0), 64 * static_cast<int>(shade + 1)};
  if (is_block(glyph)) return {shape_of(glyph)};
  if ((glyph & ~0xffU) != braille_base) {
    const std::size_t rank = letters_by_ink.find(glyph);
    return {(4U << (rank == letters_by_ink.npos ? letters_by_ink.size() * 2 / 3 : rank)) - 1,
            letter_cover};
  }
  Shape shape = 0;
  for (int dot = 0; dot < 8; ++dot) {
    if ((glyph & braille_bit(dot % 2, dot / 2)) != 0)
      shape |= 0xcc000000 >> (dot / 2 * 8 + dot % 2 * 2);
  }
  return {shape, dot_cover};
}

}  // namespace

Imprint imprint_of(char32_t glyph) {
  // Our glyphs lie in four ranges of Unicode, which this slot keeps apart.
  thread_local std::array<std::pair<char32_t, Imprint>, 1024> known{};
  auto& [key, imprint] = known[(glyph + (glyph >> 13) * 256) % known.size()];
  if (key != glyph) {
    key = glyph;
    imprint = find_imprint(glyph);
  }
  return imprint;
}

}  // namespace cell3d
