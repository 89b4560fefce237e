#include "cells/line_glyphs.hpp"

#include <algorithm>
#include <bit>

namespace cell3d {
namespace {

constexpr std::array<Block, 7> strokes{{
    {U'_', 0x0000000f},
    {U'.', 0x00000ff0},
    {U'-', 0x000ff000},
    {U'\'', 0x33c00000},
    {U'`', 0xcc300000},
    {U'/', 0x11224488},
    {U'\\', 0x88442211},
}};

// Each sample's squared distance from the nearest that a shape inks.
using Distances = std::array<int, 32>;

Distances distances_from(Shape shape) {
  Distances distances;
  distances.fill(99);
  for (; shape != 0; shape &= shape - 1) {
    const int inked = std::countr_zero(shape);
    for (int at = 0; at < 32; ++at) {
      const int across = at % 4 - inked % 4;
      const int down = at / 4 - inked / 4;
      distances[at] = std::min(distances[at], across * across + down * down);
    }
  }
  return distances;
}

int total_over(Shape shape, const Distances& distances) {
  int total = 0;
  for (; shape != 0; shape &= shape - 1) total += distances[std::countr_zero(shape)];
  return total;
}

}  // namespace

char32_t glyph_for_lines(Shape shape) {
  static const auto from_strokes = [] {
    std::array<Distances, strokes.size()> all{};
    std::ranges::transform(strokes, all.begin(), distances_from, &Block::shape);
    return all;
  }();
  const Distances from_shape = distances_from(shape);
  std::array<int, strokes.size()> misses{};
  for (std::size_t i = 0; i < strokes.size(); ++i) {
    misses[i] = total_over(shape, from_strokes[i]) + total_over(strokes[i].shape, from_shape);
  }
  return strokes[std::ranges::min_element(misses) - misses.begin()].glyph;
}

}  // namespace cell3d
