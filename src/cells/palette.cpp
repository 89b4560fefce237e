#include "cell3d/cells/palette.hpp"

#include <cmath>
#include <ranges>
#include <stdexcept>

namespace cell3d {
namespace {

using Stops = std::vector<Rgb>;  // evenly spaced

struct Gradient {
  std::string_view name;
  Stops on_dark;
  Stops on_light;
  Stops sea;  // if any, the gradient's lower half
  Palette::Kind kind = Palette::Kind::free;
};

const std::vector<Gradient>& gradients() {
  static const Stops land_on_dark{0x1f9a48, 0x6cbf48, 0xc9d45a, 0xe8a84c, 0xd9805c, 0xffffff};
  static const Stops land_on_light{0x3fa04f, 0x7aa832, 0xc2a530, 0xc97a2b, 0xa8402a, 0x5c1f2e};
  // Samples of viridis, by Stéfan van der Walt and Nathaniel Smith (CC0).
  static const Stops viridis{0x440154, 0x482878, 0x3e4989, 0x31688e, 0x26828e,
                             0x1f9e89, 0x35b779, 0x6ece58, 0xb5de2b, 0xfde725};
  static const Stops blue_red{0x2448b0, 0x4c88d8, 0x9cc0e8, 0xe4e4e4, 0xf0b098, 0xdc6848, 0xb01c28};
  static const std::vector<Gradient> all{
      {"glaze",
       {0x3a1458, 0x64146a, 0x961866, 0xcc245c, 0xf55a56, 0xff9058, 0xffc878, 0xfff6c8},
       {0x3a1458, 0x5c1466, 0x861664, 0xb81e5a, 0xe84850, 0xfa7c50, 0xffa858, 0xffd488},
       {}},
      {"sand",
       {0x8a5a30, 0xc08442, 0xe6ac5e, 0xf5d08e, 0xfff0d2},
       {0x6b3d1a, 0xa3622a, 0xcf8c3e, 0xe3b064, 0xe8c88e},
       {}},
      {"ice",
       {0x14204f, 0x1f4a99, 0x2b8fd1, 0x7fd6ed, 0xf2fdff},
       {0x0c1438, 0x173a85, 0x1f6fb8, 0x3aa5d1, 0x9ad8eb},
       {}},
      {"terrain",
       {0x1fa352, 0x8fc040, 0xe6c04a, 0xf0a070, 0xffffff},
       {0x2f9e4f, 0x9aa52e, 0xc97a2b, 0xb03828, 0x5c1028},
       {0x1c58c8, 0x1c58c8},
       Palette::Kind::sea_and_land},
      {"land-sea",
       land_on_dark,
       land_on_light,
       {0x142c80, 0x1a45a8, 0x2468cc, 0x4a9be8},
       Palette::Kind::sea_and_land},
      {"viridis", viridis, viridis, {}, Palette::Kind::linear},
      {"blue-red", blue_red, blue_red, {}, Palette::Kind::centred},
      {"grey", {0x383838, 0xffffff}, {0x181818, 0xd0d0d0}, {}, Palette::Kind::linear},
  };
  return all;
}

// `#102030,#ffeeaa` as colours. There are none if any is malformed.
Stops parse_stops(std::string_view text) {
  Stops stops;
  for (const auto item : std::views::split(text, ',')) {
    const auto color = parse_color(std::string_view(item));
    if (!color) return {};
    stops.push_back(*color);
  }
  return stops;
}

void append_shades(std::vector<Rgb>& shades, const Stops& stops, int count) {
  const int spans = static_cast<int>(stops.size()) - 1;
  for (int i = 0; i < count; ++i) {
    const double tone = 1.0 * i / std::max(count - 1, 1);
    const int span = step_of(tone, spans);
    shades.push_back(mix(stops[span], stops[span + 1], tone * spans - span));
  }
}

std::vector<unsigned> levels(double faintest, int count) {
  std::vector<unsigned> all(count);
  for (int i = 0; i < count; ++i)
    all[i] = std::lround(256 * (faintest + (1 - faintest) * i / (count - 1)));
  return all;
}

}  // namespace

Palette::Palette(std::string_view name, const Style& style)
    : name_(name), background_(style.background) {
  // Strokes show light by their density, so their colour need follow it only a little.
  // With 18 shades and the classic ramp, the donut's glyph and colour change together.
  const bool is_filled = style.is_filled();
  const int shades = is_filled ? 40 : 18;
  const int smooth_steps = style.set().traits.is_fitted ? 64 : 29;
  constexpr int rough_steps = 13;
  const double darkest = on_dark() ? 0.1 : 0.3;  // beside a light background, deep shade is mud
  smooth_ = is_filled ? levels(darkest, smooth_steps) : levels(0.55, 3);
  rough_ = is_filled ? levels(darkest, rough_steps) : smooth_;
  fades_ =
      is_filled ? levels(0.1, style.set().traits.is_fitted ? smooth_steps : rough_steps) : smooth_;

  const Gradient own{name, parse_stops(name), parse_stops(name), {}, Kind::linear};
  const auto named = std::ranges::find(gradients(), name, &Gradient::name);
  const Gradient* gradient = named == gradients().end() ? &own : &*named;
  if (gradient->on_dark.size() < 2) throw std::invalid_argument("no palette is named " + name_);
  kind_ = gradient->kind;
  if (kind_ == Kind::sea_and_land) append_shades(shades_, gradient->sea, shades / 2);
  // Shading darkens hills, so on a light background only their strokes need darker colours.
  const bool is_bright = on_dark() || (is_filled && kind_ == Kind::sea_and_land);
  append_shades(shades_, is_bright ? gradient->on_dark : gradient->on_light, shades - size());
}

std::vector<std::string> Palette::names() {
  std::vector<std::string> names;
  for (const Gradient& gradient : gradients()) names.emplace_back(gradient.name);
  return names;
}

}  // namespace cell3d
