#include "cell3d/cells/typesetter.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "cell3d/cells/palette.hpp"
#include "cells/fit.hpp"
#include "cells/line_glyphs.hpp"

namespace cell3d {
namespace {

constexpr int color_cache_bits = 12;
constexpr Rgb hole_color = 0xff30d0;  // no palette for maps has it
constexpr Rgb pin_color = 0xff5050;
constexpr int sharp_edge = difference(black, 0x303030);
constexpr int sharp_outline = difference(black, 0x181818);
constexpr int soft_edge = difference(black, 0x181818);

// An ordered dither: a dot is set where the density, in sixteenths, is above its entry.
constexpr std::array<std::array<float, 4>, 4> bayer{
    {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}}};

bool is_line(Mark mark) { return mark >= Mark::speck; }

char32_t pick(std::u32string_view ramp, float density) {
  const int steps = static_cast<int>(ramp.size());
  const int step = static_cast<int>(std::min(1.0F, density) * static_cast<float>(steps));
  return ramp[std::min(std::max(step, 0), steps - 1)];
}

// A cell's dots have one colour, so they vote: each either backs the leader or cancels a backer.
class ColorVote {
 public:
  void add(Ink ink) {
    constexpr int insistent_votes = 9;  // more than all the other dots have
    const int votes = ink == 0 ? 0 : (ink & insistent_bit) != 0 ? insistent_votes : 1;
    leader_ = lead_ < votes ? color_of(ink) : leader_;
    lead_ += color_of(ink) == leader_ ? votes : -votes;
  }
  [[nodiscard]] Rgb leader() const { return leader_; }

 private:
  Rgb leader_ = black;
  int lead_ = 0;
};

// Of the ways to show a split in two colours, the one that leaves empty space alone.
Cell split_cell(char32_t glyph, Color inked, Color bare) {
  if (inked == bare) return {U' ', {}, bare};
  if (!inked.is_default()) return {glyph, inked, bare};
  const char32_t other = complement(glyph);
  return other != 0 ? Cell{other, bare, {}} : Cell{glyph, bare, cut_out};
}

// An outline's cell, or one much like it whose background is what belongs along its top.
Cell without_hairline(const Cell& cell) {
  if (cell.background.is_default() && (cell.glyph == U'▀' || cell.glyph == U'▔'))
    return {complement(cell.glyph), cell.foreground, cut_out};
  if (cell.background == cut_out && (cell.glyph == U'▊' || cell.glyph == U'▋'))
    return {cell.glyph == U'▊' ? U'▕' : U'▐', cell.foreground, {}};
  return cell;
}

// The columns of a row of cells outside which nothing is drawn, found a stretch at a time.
std::pair<int, int> drawn_columns(const Canvas& canvas, int row) {
  constexpr int stretch = 16;
  const glm::ivec2 cell = canvas.viewport().cell;
  const auto is_empty = [&](int x) {
    static constexpr std::array<Ink, stretch> none{};
    for (int y = row * cell.y; y < (row + 1) * cell.y; ++y)
      if (std::memcmp(canvas.inks(y) + x, none.data(), sizeof none) != 0) return false;
    return true;
  };
  int first = 0;
  int end = canvas.width();
  while (end - first >= stretch && is_empty(first)) first += stretch;
  while (end - first >= stretch && is_empty(end - stretch)) end -= stretch;
  return {first / cell.x, (end + cell.x - 1) / cell.x};
}

}  // namespace

Typesetter::Typesetter(Style style)
    : style_(std::move(style)),
      colors_(1 << color_cache_bits),
      flat_cells_(style_.is_filled() ? colors_.size() : 0),
      ramps_{U" ", style_.ramp, U"..::+*oO", U".", U"|", U"/", U"\\", U"'", U"-", U".", U"_"} {
  if (!style_.background.is_light()) return;
  // On a light background ink is shadow, and the faintest glyphs would leave no surface to see.
  std::u32string& ramp = ramps_[static_cast<int>(Mark::surface)];
  ramp.erase(0, 5 * ramp.size() / 12);
  std::ranges::reverse(ramp);
}

// How much of the cell a sample wants inked. On a light background, ink is shadow.
inline float Typesetter::density(Mark mark, float light) const {
  if (is_line(mark)) return 1;
  return mark == Mark::surface && style_.background.is_light() ? 1 - light : light;
}

// An area that the background can stand for gets the default colour.
inline Color Typesetter::color(Rgb color, Use use) {
  if (style_.depth == ColorDepth::none) return {};
  const std::uint32_t key = color << 2 | static_cast<unsigned>(use);
  Remembered& slot = colors_[key * 0x9e3779b1U >> (32 - color_cache_bits)];
  if (slot.key != key) {
    const Background& background = style_.background;
    const Rgb shown = use == Use::area     ? color
                      : use == Use::stroke ? legible(color, background)
                                           : legible_shade(color, background);
    const bool is_bare = use == Use::area && blends_in(color, style_.depth, background);
    slot = {key, is_bare ? Color() : nearest_color(shown, style_.depth, background)};
  }
  return slot.color;
}

inline Cell Typesetter::flat_cell(Rgb color) {
  color = (color & 0xfcfcfc) | 0x020202;
  auto& [key, cell] = flat_cells_[color * 0x9e3779b1U >> (32 - color_cache_bits)];
  if (std::exchange(key, color) != color) {
    const Blend blend = nearest_blend(color, style_.background);
    cell = blend.quarters == 0 ? Cell{U' ', {}, blend.under}
                               : Cell{shade_blocks[blend.quarters - 1], blend.over, blend.under};
  }
  return cell;
}

// Each mark has a ramp to pick from by its light, if only of one glyph, so a cell takes no branch.
void Typesetter::set_ascii(const Canvas& canvas, int y, int first, int end, Cell* row) {
  const Ink* inks = canvas.inks(y);
  const float* lights = canvas.lights(y);
  for (int x = first; x < end; ++x) {
    const std::u32string& ramp = ramps_[static_cast<int>(mark_of(inks[x]))];
    row[x] = {pick(ramp, lights[x])};
  }
  if (style_.depth == ColorDepth::none) return;
  for (int x = first; x < end; ++x) {
    const Use use = mark_of(inks[x]) == Mark::surface ? Use::hatching : Use::stroke;
    if (row[x].glyph != U' ') row[x].foreground = color(color_of(inks[x]), use);
  }
}

// One glyph cannot follow every line in a cell, so it follows the strongest. Faint lines are dotted
// and strong ones heavy, which tells high ground from low without colour.
inline Cell Typesetter::line_cell(const Canvas& canvas, int x, int y) {
  std::array<Shape, 4> by_slope{};
  std::array<float, 4> weights{};
  std::array<Sample, 4> samples{};
  for (int at = 0; at < 32; ++at) {
    if (canvas.inks(8 * y + at / 4)[4 * x + at % 4] == 0) continue;
    const Sample sample = canvas.at(4 * x + at % 4, 8 * y + at / 4);
    const int slope =
        std::clamp(static_cast<int>(sample.mark) - static_cast<int>(Mark::line_steep), 0, 3);
    by_slope[slope] |= 1U << (31 - at);
    weights[slope] += 0.2F + (sample.is_insistent ? 8 : sample.light);
    samples[slope] = sample;
  }
  const auto strongest = std::ranges::max_element(weights) - weights.begin();
  const Sample& sample = samples[strongest];
  if (std::popcount(by_slope[strongest]) < (sample.mark == Mark::speck ? 1 : 2)) return {};
  char32_t glyph = sample.mark == Mark::speck        ? U'.'
                   : sample.mark == Mark::line_steep ? U'|'
                                                     : glyph_for_lines(by_slope[strongest]);
  if (sample.light < 0.05F) glyph = (by_slope[strongest] & 0xffff) != 0 ? U'.' : U'`';
  if (sample.light > 0.95F) glyph = U'#';
  return {glyph, color(sample.color, Use::stroke), {}};
}

inline Cell Typesetter::half_cell(const Canvas& canvas, int x, int y) {
  const auto half = [&](Ink ink) {
    return ink == 0 ? Color()
                    : color(color_of(ink), is_line(mark_of(ink)) ? Use::stroke : Use::area);
  };
  return split_cell(U'▀', half(canvas.inks(2 * y)[x]), half(canvas.inks(2 * y + 1)[x]));
}

inline Cell Typesetter::fitted_cell(const Fit& fit) {
  if (fit.foremost == 0) return {};
  // Where lines are dots, they are no part of the fit.
  const bool is_stroke = mark_of(fit.foremost) > Mark::speck && (fit.inked == 0 || fit.bare == 0) &&
                         !style_.set().traits.has_dots;
  if (style_.depth == ColorDepth::ansi256 && fit.inked != 0 && fit.bare != 0 &&
      difference(fit.inked, fit.bare) < soft_edge) {
    const Cell flat =
        flat_cell(mix(fit.bare, fit.inked, std::popcount(splits[fit.split].shape) / 32.0));
    if (flat.glyph != U' ') return flat;
  }
  const auto side = [&](Ink ink) {
    return ink == 0 ? Color() : color(color_of(ink), is_stroke ? Use::stroke : Use::area);
  };
  const Cell cell = split_cell(splits[fit.split].glyph, side(fit.inked), side(fit.bare));
  return style_.has_short_blocks ? without_hairline(cell) : cell;
}

// Dots need the whole cell, over one colour. So but for line art they give way to an outline, and
// particles to any sharp edge.
inline Cell Typesetter::mixed_cell(const Canvas& canvas, int x, int y, const Fit& fit) {
  const Mark foremost = mark_of(fit.foremost);
  if (foremost <= Mark::surface) return fitted_cell(fit);
  const auto shown = [&](Ink ink) { return ink == 0 ? style_.background.color : color_of(ink); };
  const int contrast = difference(shown(fit.inked), shown(fit.bare));
  const bool is_outline = (fit.inked == 0) != (fit.bare == 0);
  const double inked_share = std::popcount(splits[fit.split].shape) / 32.0;
  const Ink most = inked_share > 0.5 ? fit.inked : fit.bare;
  const bool is_hidden_star =
      fit.foremost < ink(Mark::line_steep, black) && foremost == Mark::speck && most != 0;
  const bool gives_way = (is_outline && contrast > sharp_outline) ||
                         (foremost == Mark::particle && contrast > sharp_edge) || is_hidden_star;
  if (gives_way && !canvas.viewport().is_line_art) return fitted_cell(fit);

  unsigned dots = 0;
  ColorVote vote;
  for (int i = 0; i < 8; ++i) {
    const Ink dot = canvas.inks(8 * y + i / 2 * 2)[4 * x + i % 2 * 2];
    if (mark_of(dot) <= Mark::surface) continue;
    dots |= braille_bit(i % 2, i / 2);
    vote.add(dot);
  }
  const Color dot_color = color(vote.leader(), foremost > Mark::speck ? Use::stroke : Use::area);
  if (dots == 0 || dot_color.is_default()) return fitted_cell(fit);
  // A line along an outline hides where that runs, so half a step between the two sides will do.
  const bool is_halved = is_outline && canvas.viewport().is_line_art &&
                         style_.depth == ColorDepth::truecolor &&
                         std::abs(inked_share - 0.5) < 0.25;
  const Rgb under = is_halved ? mix(shown(fit.inked), shown(fit.bare), 0.5) : shown(most);
  return {braille_base + dots, dot_color,
          most == 0 && !is_halved ? Color() : color(under, Use::area)};
}

// With 16 colours or none, colour cannot carry the light, so the shade glyphs do.
inline Cell Typesetter::shade_cell(const Canvas& canvas, int x, int y) {
  const Sample top = canvas.at(x, 2 * y);
  const Sample bottom = canvas.at(x, 2 * y + 1);
  if (top.mark == Mark::empty && bottom.mark == Mark::empty) return {};
  if (top.mark == Mark::empty || bottom.mark == Mark::empty) {
    const Sample& only = top.mark == Mark::empty ? bottom : top;
    // A half block has no shades, and a solid one would outshine dim neighbours.
    const bool is_dim = density(only.mark, only.light) < 0.5F;
    const char32_t half = top.mark == Mark::empty ? U'▄' : U'▀';
    return {is_dim ? shade_blocks[0] : half, color(only.color, Use::stroke), {}};
  }
  const float mean = (density(top.mark, top.light) + density(bottom.mark, bottom.light)) / 2;
  return {pick(shade_blocks, mean), color(top.color, Use::stroke), {}};
}

inline Cell Typesetter::braille_cell(const Canvas& canvas, int x, int y) {
  std::array<Ink, 8> inks;
  for (int i = 0; i < 8; ++i) inks[i] = canvas.inks(4 * y + i / 2)[2 * x + i % 2];
  if (std::ranges::max(inks) == 0) return {};
  const float least = style_.background.is_light() ? 7 : 2;  // dark dots look the smaller
  unsigned dots = 0;
  ColorVote vote;
#pragma GCC unroll 8
  for (int i = 0; i < 8; ++i) {
    const Mark mark = mark_of(inks[i]);
    const int drawn = mark != Mark::empty;
    const float wanted = density(mark, canvas.lights(4 * y + i / 2)[2 * x + i % 2]);
    // Even an unlit surface keeps a few dots, so that it keeps its outline.
    const float sixteenths =
        mark == Mark::surface ? least + (16 - least) * wanted : (14 + least) * wanted;
    dots |= (drawn & (sixteenths > bayer[i / 2][x % 2 * 2 + i % 2])) * braille_bit(i % 2, i / 2);
    vote.add(inks[i]);
  }
  return dots == 0 ? Cell() : Cell{braille_base + dots, color(vote.leader(), Use::stroke), {}};
}

// In filled cells the surface's colour shows through, so that it keeps its shape.
Cell Typesetter::flag_cell(const Canvas& canvas, const Flag& flag) {
  const Sample under = canvas.at(flag.x, flag.y);
  const bool is_over_color = style_.is_filled() && under.mark == Mark::surface;
  const Color background = is_over_color ? color(under.color, Use::area) : Color();
  if (flag.kind == Flag::Kind::missing)
    return {style_.is_filled() && !canvas.viewport().is_line_art ? U'▒' : U'x',
            color(hole_color, Use::stroke), background};
  return {U'@', color(pin_color, is_over_color ? Use::area : Use::stroke),
          is_over_color ? color(black, Use::area) : Color()};
}

void Typesetter::set(const Canvas& canvas, Frame& frame) {
  const GlyphTraits& set = canvas.viewport().glyphs;
  const bool is_fitted = set.is_fitted;
  frame.is_text.assign(frame.cells.size(), false);
  std::vector<Fit> fits(is_fitted ? frame.size.columns + fit_slack : 0);
  const float tolerance = is_fitted ? choose_tolerance(canvas, style_, fits) : 0;
  for (int y = 0; y < canvas.height() / canvas.viewport().cell.y; ++y) {
    Cell* const row = &frame.at(0, y);
    const auto [first, end] =
        is_fitted ? std::pair(0, frame.size.columns) : drawn_columns(canvas, y);
    std::fill(row, row + first, Cell());
    std::fill(row + end, row + frame.size.columns, Cell());
    const auto set_row = [row, first = first, end = end](const auto& cell_at) {
      for (int x = first; x < end; ++x) row[x] = cell_at(x);
    };
    if (is_fitted) fit_row(canvas, y, style_, tolerance, fits);
    if (is_fitted && set.has_dots) {
      set_row([&](int x) { return mixed_cell(canvas, x, y, fits[x]); });
    } else if (is_fitted) {
      set_row([&](int x) { return fitted_cell(fits[x]); });
    } else if (set.has_dots) {
      set_row([&](int x) { return braille_cell(canvas, x, y); });
    } else if (set.has_strokes) {
      set_row([&](int x) { return line_cell(canvas, x, y); });
    } else if (!set.fills) {
      set_ascii(canvas, y, first, end, row);
    } else if (style_.is_colorful()) {
      set_row([&](int x) { return half_cell(canvas, x, y); });
    } else {
      set_row([&](int x) { return shade_cell(canvas, x, y); });
    }
  }
  const glm::ivec2 cell = canvas.viewport().cell;
  for (const Flag& flag : canvas.flags)
    frame.at(flag.x / cell.x, flag.y / cell.y) = flag_cell(canvas, flag);
}

}  // namespace cell3d
