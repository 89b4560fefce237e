#pragma once

#include <cstdint>
#include <glm/vec3.hpp>

namespace cell3d {

/// An sRGB colour, 0xRRGGBB.
using Rgb = std::uint32_t;

inline constexpr Rgb black = 0x000000;
inline constexpr Rgb white = 0xffffff;

constexpr int red(Rgb color) { return static_cast<int>(color >> 16 & 0xff); }
constexpr int green(Rgb color) { return static_cast<int>(color >> 8 & 0xff); }
constexpr int blue(Rgb color) { return static_cast<int>(color & 0xff); }
constexpr Rgb rgb(int r, int g, int b) { return static_cast<Rgb>(r << 16 | g << 8 | b); }
inline Rgb rgb(const glm::ivec3& channels) { return rgb(channels.x, channels.y, channels.z); }
inline glm::vec3 channels(Rgb color) { return {red(color), green(color), blue(color)}; }

/// Brightness as the eye weighs it, from 0 to 255.
constexpr int luma(Rgb color) {
  return (77 * red(color) + 150 * green(color) + 29 * blue(color)) >> 8;
}

/// `from` at 0, `to` at 1.
constexpr Rgb mix(Rgb from, Rgb to, double share) {
  const int weight = static_cast<int>(share * 1024);
  const auto channel = [weight](int a, int b) {
    return (a * (1024 - weight) + b * weight + 512) >> 10;
  };
  return rgb(channel(red(from), red(to)), channel(green(from), green(to)),
             channel(blue(from), blue(to)));
}

/// `color` times a level from 0 to 256.
constexpr Rgb dimmed(Rgb color, unsigned level) {
  return ((color & 0xff00ff) * level >> 8 & 0xff00ff) | ((color & 0xff00) * level >> 8 & 0xff00);
}

/// A squared distance that roughly follows how different two colours look.
constexpr int difference(Rgb a, Rgb b) {
  const int r = red(a) - red(b);
  const int g = green(a) - green(b);
  const int l = blue(a) - blue(b);
  return 3 * r * r + 4 * g * g + 2 * l * l;
}

}  // namespace cell3d
