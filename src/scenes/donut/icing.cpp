#include "scenes/donut/icing.hpp"

#include <mdspan>

#include "cell3d/raster/canvas.hpp"

namespace cell3d {
namespace {

struct Finish {
  Rgb in_shade, in_light;
  double gloss;  // how white its highlight gets
};

}  // namespace

IcingInks::IcingInks(const Palette& palette) {
  const std::array<Finish, stuffs> finishes{{
      {0x5a2c14, 0xf0a850, 0.15},
      {0x7a4c26, 0xffd890, 0.15},
      {0x421c10, 0xb87038, 0},
      {palette.at(0.24), mix(palette.at(0.44), white, 0.42), 0.85},
      {0x907880, 0xffffff, 0},
      {0x907020, 0xffe860, 0},
      {0x205880, 0x70d8ff, 0},
      {0x306838, 0x90e880, 0},
  }};
  const std::mdspan table(inks.data(), int{stuffs}, light_steps, gloss_steps);
  for (int stuff = 0; stuff < stuffs; ++stuff) {
    const Finish& finish = finishes[stuff];
    for (int light = 0; light < light_steps; ++light) {
      const Rgb matt = mix(finish.in_shade, finish.in_light, light / (light_steps - 1.0));
      for (int gloss = 0; gloss < gloss_steps; ++gloss) {
        const Rgb color = mix(matt, white, finish.gloss * gloss / (gloss_steps - 1));
        table[stuff, light, gloss] = static_cast<std::int32_t>(ink(Mark::surface, color));
      }
    }
  }
}

}  // namespace cell3d
