#include "cell3d/cells/color.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <climits>
#include <cmath>
#include <glm/gtc/color_space.hpp>
#include <glm/mat3x3.hpp>

namespace cell3d {
namespace {

constexpr std::array<Rgb, 16> xterm_16{0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd,
                                       0x00cdcd, 0xe5e5e5, 0x7f7f7f, 0xff0000, 0x00ff00, 0xffff00,
                                       0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff};

// Entries 16 to 231 are a 6x6x6 cube, and the rest a ramp of greys.
constexpr Rgb xterm_256(int index) {
  if (index < 16) return xterm_16[index];
  if (index >= 232) return 0x010101U * (8 + 10 * (index - 232));
  const auto level = [](int step) { return step == 0 ? 0 : 55 + 40 * step; };
  return rgb(level((index - 16) / 36), level((index - 16) / 6 % 6), level((index - 16) % 6));
}

// Oklab, by Björn Ottosson: lightness and two axes of colour, in which distances look even.
glm::vec3 oklab(Rgb color) {
  const glm::vec3 linear = glm::convertSRGBToLinear(channels(color) / 255.0F);
  const glm::vec3 cones =
      linear * glm::mat3(0.4122, 0.5363, 0.0514, 0.2119, 0.6807, 0.1074, 0.0883, 0.2817, 0.6300);
  return glm::vec3(std::cbrt(cones.x), std::cbrt(cones.y), std::cbrt(cones.z)) *
         glm::mat3(0.2105, 0.7936, -0.0041, 1.9780, -2.4286, 0.4506, 0.0259, 0.7828, -0.8087);
}

// The cube is coarse, and in a smooth shade a wrong hue or a false tint offends far more than a
// colour that is paler or a little darker.
float offence(const glm::vec4& shown, const glm::vec4& wanted) {
  const glm::vec4 off = shown - wanted;
  const float hue2 = off.y * off.y + off.z * off.z - off.w * off.w;
  return off.x * off.x + 14 * hue2 + (off.w > 0 ? 9.0F : 1.5F) * off.w * off.w;
}

glm::vec4 with_chroma(const glm::vec3& lab) {
  return {lab, std::sqrt(lab.y * lab.y + lab.z * lab.z)};
}

// Themes redefine the first 16, so those are left out.
const std::array<glm::vec4, 256>& entries() {
  static const auto all = [] {
    std::array<glm::vec4, 256> labs{};
    for (int index = 0; index < 256; ++index)
      labs[index] = index < 16 ? glm::vec4(9) : with_chroma(oklab(xterm_256(index)));
    return labs;
  }();
  return all;
}

int nearest_256(Rgb color) {
  const glm::vec4 wanted = with_chroma(oklab(color));
  const std::array<glm::vec4, 256>& all = entries();
  // Floats sort as their bits do. With the index in the last byte, compilers make vector code.
  int least = INT_MAX;
  for (int i = 0; i < 256; ++i)
    least = std::min(least, (std::bit_cast<int>(offence(all[i], wanted)) & ~0xff) | i);
  return least & 0xff;
}

// By hue, since themes keep the hues of these 16 and little else.
int nearest_16(Rgb color, Background background) {
  constexpr int bright = 8;
  enum : int { ansi_red = 1, ansi_green, ansi_yellow, ansi_blue, ansi_magenta, ansi_cyan };
  const bool on_dark = !background.is_light();
  const auto [low, high] = std::minmax({red(color), green(color), blue(color)});
  if ((high - low) * (on_dark ? 8 : 5) <= 2 * high) {
    if (!on_dark) return high < 100 ? 0 : bright;
    if (high < 130) return bright;
    return high < 225 ? 7 : 15;
  }
  const auto strong = [middle = low + (high - low) * 2 / 5](int channel) {
    return channel > middle ? 1 : 0;
  };
  const int hue = strong(red(color)) | strong(green(color)) << 1 | strong(blue(color)) << 2;
  if (on_dark) return luma(color) > 165 || hue == ansi_blue ? hue + bright : hue;
  // Yellow and cyan are lost on white, so a neighbour stands in.
  if (hue == ansi_yellow) return red(color) > green(color) ? ansi_red : ansi_green;
  return hue == ansi_cyan ? ansi_blue : hue;
}

// `color` with no more than this luma. Taking out grey first keeps it a colour.
Rgb darkened(Rgb color, int most) {
  if (luma(color) <= most) return color;
  const int grey = std::min({red(color), green(color), blue(color), luma(color) - most}) * 2 / 3;
  color -= 0x010101U * grey;
  return mix(black, color, 1.0 * most / std::max(luma(color), 1));
}

}  // namespace

std::optional<Rgb> parse_color(std::string_view text) {
  Rgb color = 0;
  const char* end = text.data() + text.size();
  const bool is_color =
      text.size() == 7 && text[0] == '#' && std::from_chars(&text[1], end, color, 16).ptr == end;
  return is_color ? std::optional(color) : std::nullopt;
}

Color nearest_color(Rgb color, ColorDepth depth, Background background) {
  switch (depth) {
    case ColorDepth::ansi16:
      return {depth, static_cast<std::uint32_t>(nearest_16(color, background))};
    case ColorDepth::ansi256:
      return {depth, static_cast<std::uint32_t>(nearest_256(color))};
    case ColorDepth::truecolor:
      return {depth, color};
    default:
      return {};
  }
}

bool blends_in(Rgb color, ColorDepth depth, Background background) {
  constexpr int unseen = difference(black, 0x030303);
  if (!background.is_exact) return false;
  if (difference(color, background.color) <= unseen) return true;
  if (depth != ColorDepth::ansi256) return false;
  const glm::vec4 wanted = with_chroma(oklab(color));
  return offence(with_chroma(oklab(background.color)), wanted) <=
         offence(entries()[nearest_256(color)], wanted);
}

Blend nearest_blend(Rgb color, Background background) {
  if (blends_in(color, ColorDepth::truecolor, background)) return {};
  // A plain colour is cleaner and cheaper, so only one that is this far off gives way.
  constexpr float plain_bonus = 0.005F;
  constexpr float grain_weight = 0.004F;  // of the squared distance between the two
  struct Choice {
    Color color;
    glm::vec4 look;
  };
  const auto nearest = [](Rgb to) {
    const int index = nearest_256(to);
    return Choice{Color(ColorDepth::ansi256, index), entries()[index]};
  };
  // The colour itself, stronger and paler, and lighter and darker, leads to the entries worth
  // trying.
  const Rgb grey = 0x010101U * luma(color);
  const double brightest = 255.0 / std::max({red(color), green(color), blue(color), 1});
  const Choice paper{Color(), with_chroma(oklab(background.color))};
  const std::array tried{blends_in(color, ColorDepth::ansi256, background) ? paper : nearest(color),
                         nearest(mix(black, color, 0.8)),
                         nearest(mix(black, color, std::min(1.2, brightest))),
                         nearest(mix(black, color, std::min(1.7, brightest))),
                         nearest(mix(black, grey, 0.6)),
                         nearest(mix(black, grey, 0.85))};
  const glm::vec4 wanted = with_chroma(oklab(color));
  Blend best{tried[0].color, {}, 0};
  float least = offence(tried[0].look, wanted) - plain_bonus;
  for (const Choice& under : tried) {
    for (const Choice& over : tried) {
      if (over.color.is_default()) continue;
      const glm::vec3 way(over.look - under.look);
      for (const int quarters : {1, 2}) {
        const glm::vec3 shown = glm::vec3(under.look) + way * (static_cast<float>(quarters) / 4);
        const float error = offence(with_chroma(shown), wanted) + grain_weight * glm::dot(way, way);
        if (error >= least) continue;
        least = error;
        best = {under.color, over.color, quarters};
      }
    }
  }
  return best;
}

Rgb to_rgb(Color color, Rgb own) {
  if (color.depth() == ColorDepth::none) return own;
  return color.depth() == ColorDepth::truecolor ? color.value()
                                                : xterm_256(static_cast<int>(color.value()));
}

Rgb legible_shade(Rgb color, Background background) {
  if (!background.is_light()) return legible(color, background);
  constexpr double darkening = 0.56;
  const int wanted = static_cast<int>(darkening * luma(color) * luma(background.color) / 255);
  return darkened(color, wanted);
}

Rgb legible(Rgb color, Background background) {
  // In luma: 80 on white and 75 on black, and further out as the background nears grey.
  const int brightest_on_light = 80 * luma(background.color) / 255;
  const int dimmest_on_dark = 75 + 3 * luma(background.color) / 5;
  if (background.is_light()) {
    // White is meant to stand out most, so it turns nearly black.
    const int wanted = std::min(brightest_on_light, 20 + 4 * (255 - luma(color)));
    return darkened(color, wanted);
  }
  // Red shows better than its luma says.
  const auto strength = [](Rgb shade) { return std::max(luma(shade), red(shade) / 2); };
  if (strength(color) >= dimmest_on_dark) return color;
  // Turned up, a dark purple would be the magenta that marks holes, so it takes only white.
  constexpr int purple_margin = 8;  // it shows worse than its luma says
  if (std::min(red(color), blue(color)) > 2 * green(color))
    return mix(color, white,
               (dimmest_on_dark + purple_margin - luma(color)) / (255.0 - luma(color)));
  // Turn the colour up first, which keeps its hue, and add white only for what is still missing.
  const int high = std::max({red(color), green(color), blue(color), 1});
  color =
      mix(black, color, std::min(255.0 / high, (dimmest_on_dark + 1.0) / (strength(color) + 1)));
  return mix(color, white, std::max(dimmest_on_dark - strength(color), 0) / (255.0 - luma(color)));
}

}  // namespace cell3d
