// The donut as a thing to eat, for glyphs that fill their cells with colour.
#pragma once

#include <array>

#include "cell3d/cells/palette.hpp"

namespace cell3d {

/// An ink for each stuff, under each step of light and of highlight.
struct IcingInks {
  enum Stuff : int {
    crust,
    pale_band,
    under_icing,
    icing,
    first_sprinkle,
    stuffs = first_sprinkle + 4
  };
  static constexpr int light_steps = 24;
  static constexpr int gloss_steps = 5;

  /// The icing takes its colour from the palette.
  explicit IcingInks(const Palette& palette);

  std::array<std::int32_t, std::size_t{stuffs} * light_steps * gloss_steps> inks{};
};

}  // namespace cell3d
