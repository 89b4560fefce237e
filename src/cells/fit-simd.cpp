// Fitting two colours and a block element to each cell, with a cell in each SIMD lane.
//
// Painting each side of a split in its mean colour leaves a squared error that is less than that of
// one flat colour by |32·S − n·T|² / (32·n·(32 − n)), where S is the sum of the n samples on one
// side and T that of all 32. Every block element is made of whole rows, columns or quadrants, so
// the sums over those give S for all of them.
#include "cells/fit.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "cell3d/cells/glyphs.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cells/fit-simd.cpp"
#include <hwy/foreach_target.h>

#include "geometry/camera-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace cell3d::HWY_NAMESPACE {
namespace {

// Being drawn or empty counts as a fourth channel, so that a dark outline is followed too.
constexpr float drawn_weight = 60;
// A side that is drawn on less than this is left to the terminal's background.
constexpr float least_drawn = 0.15F;

struct Tolerance {
  float least_gain;
  // A sample's own colour stands in for a mean this near, since fewer colours take fewer bytes.
  int near_enough = static_cast<int>(0.9F * std::sqrt(least_gain));
  int blend_step = least_gain > 1000 ? 16 : least_gain > 200 ? 8 : 4;
};

constexpr std::array<Shape, 16> parts{0xcccc0000, 0x33330000, 0x0000cccc, 0x00003333,  // quadrants
                                      0x88888888, 0x44444444, 0x22222222, 0x11111111,  // columns
                                      0xf0000000, 0x0f000000, 0x00f00000, 0x000f0000,  // rows
                                      0x0000f000, 0x00000f00, 0x000000f0, 0x0000000f};

// The parts that make up each split, as bits.
constexpr auto parts_of_split = [] {
  std::array<unsigned, split_count> all{};
  for (int split = 0; split < split_count; ++split) {
    const Shape shape = block_elements[split].shape;
    for (const auto& [first, end] : {std::pair(0, 4), {4, 8}, {8, 16}}) {
      Shape covered = 0;
      unsigned used = 0;
      for (int part = first; part < end; ++part) {
        if ((parts[part] & ~shape) != 0) continue;
        covered |= parts[part];
        used |= 1U << part;
      }
      if (covered == shape && all[split] == 0) all[split] = used;
    }
  }
  return all;
}();

// Sums of samples, two 16-bit channels to a lane.
struct Sum {
  Ints red_blue, drawn_green;
};
HWY_INLINE Sum operator+(const Sum& a, const Sum& b) {
  return {a.red_blue + b.red_blue, a.drawn_green + b.drawn_green};
}

struct Channels {
  Floats red, green, blue, drawn;
};
HWY_INLINE Channels channels(const Sum& sum) {
  const Ints low = whole(0xffff);
  return {to_floats(hn::ShiftRight<16>(sum.red_blue)), to_floats(sum.drawn_green & low),
          to_floats(sum.red_blue & low), to_floats(hn::ShiftRight<16>(sum.drawn_green))};
}

HWY_INLINE Sum sum_of(Ints ink, Ints paper) {
  const auto is_drawn = ink > whole(0);
  const Ints color = IfThenElse(is_drawn, ink, paper);
  return {color & whole(0xff00ff),
          (hn::ShiftRight<8>(color) & whole(0xff)) | IfThenElseZero(is_drawn, whole(1 << 16))};
}

HWY_INLINE Floats gain_of(const Channels& side, const Channels& total, int count) {
  const Floats share = all(count / 32.0);
  const Floats red = side.red - share * total.red;
  const Floats green = side.green - share * total.green;
  const Floats blue = side.blue - share * total.blue;
  const Floats drawn = (side.drawn - share * total.drawn) * all(drawn_weight);
  return (red * red + green * green + blue * blue + drawn * drawn) *
         all(32.0 / (count * (32 - count)));
}

// The ink for the `count` samples of `shape`, which add up to `sum`.
HWY_INLINE Ints ink_of(const Ints* samples, Ints shape, const Sum& sum, Floats count,
                       const Tolerance& tolerance) {
  const int blend_step = tolerance.blend_step;
  const Channels total = channels(sum);
  const Floats per_sample = all(1) / count;
  const Ints red = NearestInt(total.red * per_sample);
  const Ints green = NearestInt(total.green * per_sample);
  const Ints blue = NearestInt(total.blue * per_sample);

  Ints nearest = whole(127 << 24);  // a distance, and below it the colour
  for (int i = 0; i < 16; ++i) {
    const int at = 2 * i + i / 2 % 2;  // a chequerboard
    const Ints ink = samples[at];
    const Ints distance = Abs((hn::ShiftRight<16>(ink) & whole(0xff)) - red) +
                          Abs((hn::ShiftRight<8>(ink) & whole(0xff)) - green) +
                          Abs((ink & whole(0xff)) - blue);
    const auto counts =
        And(TestBit(shape, whole(static_cast<int>(1U << (31 - at)))), ink > whole(0));
    const Ints entry = hn::ShiftLeft<24>(Min(distance, whole(127))) | (ink & whole(white));
    nearest = IfThenElse(counts, Min(nearest, entry), nearest);
  }
  // Lightness is rounded coarsely, and the differences between channels finely, to hold the hue.
  const Ints rounded_green = (green + whole(blend_step / 2)) & whole(-blend_step);
  const auto beside_green = [&](Ints channel) HWY_ATTR {
    return Min(
        Max(rounded_green + ((channel - green + whole(blend_step / 4)) & whole(-blend_step / 2)),
            whole(0)),
        whole(255));
  };
  const Ints blend = hn::ShiftLeft<16>(beside_green(red)) | hn::ShiftLeft<8>(beside_green(green)) |
                     beside_green(blue);
  const Ints color =
      IfThenElse(nearest < whole(tolerance.near_enough << 24), nearest & whole(white), blend);
  return IfThenElseZero(RebindMask(IntTag(), total.drawn > count * all(least_drawn)),
                        color | whole(ink(Mark::surface, black)));
}

// Returns what the splits gain.
HWY_INLINE Floats fit_cells(const Ints* samples, Ints foremost, Ints paper,
                            const Tolerance& tolerance, Fit* fits) {
  Ints part_red_blue[parts.size()];
  Ints part_drawn_green[parts.size()];
  for (std::size_t part = 0; part < parts.size(); ++part)
    part_red_blue[part] = part_drawn_green[part] = whole(0);
  for (int at = 0; at < 32; ++at) {
    const Sum sample = sum_of(samples[at], paper);
    for (const int part : {at / 16 * 2 + at % 4 / 2, 4 + at % 4, 8 + at / 4}) {
      part_red_blue[part] += sample.red_blue;
      part_drawn_green[part] += sample.drawn_green;
    }
  }
  const auto sum_over = [&](unsigned used) HWY_ATTR {
    Sum sum{whole(0), whole(0)};
    for (; used != 0; used &= used - 1)
      sum = sum +
            Sum{part_red_blue[std::countr_zero(used)], part_drawn_green[std::countr_zero(used)]};
    return sum;
  };

  // To begin with, the whole cell is on the bare side.
  const Sum total = sum_over(0xf);
  const Channels total_channels = channels(total);
  Floats best_gain = all(tolerance.least_gain);
  Ints block = whole(0), shape = whole(0), count = whole(0);
  Sum inked{whole(0), whole(0)};
  for (int split = 0; split < split_count; ++split) {
    const Sum sum = sum_over(parts_of_split[split]);
    const int size = std::popcount(block_elements[split].shape);
    const Floats gain = gain_of(channels(sum), total_channels, size);
    const auto wins = RebindMask(IntTag(), gain > best_gain);
    best_gain = Max(best_gain, gain);
    block = IfThenElse(wins, whole(split), block);
    shape = IfThenElse(wins, whole(static_cast<int>(block_elements[split].shape)), shape);
    count = IfThenElse(wins, whole(size), count);
    inked = {IfThenElse(wins, sum.red_blue, inked.red_blue),
             IfThenElse(wins, sum.drawn_green, inked.drawn_green)};
  }

  const Sum rest{total.red_blue - inked.red_blue, total.drawn_green - inked.drawn_green};
  const Ints bare = ink_of(samples, Not(shape), rest, to_floats(whole(32) - count), tolerance);
  const auto is_flat = count == whole(0);
  const Ints first =
      AllTrue(IntTag(), is_flat)
          ? bare
          : IfThenElse(is_flat, bare,
                       ink_of(samples, shape, inked, to_floats(Max(count, whole(1))), tolerance));
  StoreInterleaved4(block, first, bare, foremost, IntTag(), reinterpret_cast<std::int32_t*>(fits));
  return best_gain;
}

}  // namespace

// Returns what the row's splits gain, in thousands, which as a whole number is the same on every
// target.
long fit_row(const Canvas& canvas, int row, Background background, float least_gain,
             std::span<Fit> fits) {
  const IntTag ints;
  const Tolerance tolerance{least_gain};
  Ints gains = whole(0);
  const bool has_dots = canvas.viewport().glyphs.has_dots;
  const int lanes = static_cast<int>(Lanes(ints));
  for (int column = 0; 4 * column < canvas.width(); column += lanes) {
    Ints samples[32];
    Ints foremost = whole(0);
    for (int y = 0; y < 8; ++y) {
      Ints* four = &samples[4 * y];
      LoadInterleaved4(ints,
                       reinterpret_cast<const std::int32_t*>(canvas.inks(8 * row + y) + 4 * column),
                       four[0], four[1], four[2], four[3]);
      foremost = Max(foremost, Max(Max(four[0], four[1]), Max(four[2], four[3])));
    }
    if (has_dots) {  // the sample beside each dot shows what is under it
      for (const int at : {0, 2, 8, 10, 16, 18, 24, 26}) {
        samples[at] = IfThenElse(samples[at] > whole(ink(Mark::surface, white)), samples[at + 1],
                                 samples[at]);
      }
    }
    if (AllTrue(ints, foremost == whole(0))) {
      std::fill_n(&fits[column], lanes, Fit());
    } else {
      const Floats gain =
          fit_cells(samples, foremost, whole(static_cast<int>(paper_color(background))), tolerance,
                    &fits[column]);
      gains += IfThenElseZero(FirstN(ints, canvas.width() / 4 - column),
                              ConvertTo(ints, gain * all(1e-3)));
    }
  }
  return GetLane(SumOfLanes(ints, gains));
}

}  // namespace cell3d::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cell3d {

HWY_EXPORT(fit_row);

float choose_tolerance(const Canvas& canvas, Background background, std::span<Fit> scratch) {
  constexpr int every = 3;  // rows
  long gains = 0;
  for (int row = 1; row < canvas.height() / 8; row += every) {
    gains += every * HWY_DYNAMIC_DISPATCH(fit_row)(canvas, row, background, 0, scratch);
  }
  // In doublings, since a change alters cells all over the picture.
  const long cells = (canvas.width() / 4L) * (canvas.height() / 8);
  return static_cast<float>(std::bit_floor(
      std::clamp<unsigned long>(std::max(gains * cells / 100'000, cells / 4), 64, 2048)));
}

void fit_row(const Canvas& canvas, int row, Background background, float tolerance,
             std::span<Fit> fits) {
  HWY_DYNAMIC_DISPATCH(fit_row)(canvas, row, background, tolerance, fits);
}

}  // namespace cell3d
#endif
