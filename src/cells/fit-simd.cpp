// Fitting two colours and a split to each cell, with a cell in each SIMD lane.
//
// Painting each side of a split in its mean colour leaves a squared error that is less than that of
// one flat colour by |32·S − n·T|² / (32·n·(32 − n)), where S is the sum of the n samples on one
// side and T that of all 32. In each row of samples, every split inks a run that starts at
// one end, so the sums over those runs give S for all of them.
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
// Inside a smooth surface a wedge would cost bytes and show as a seam. So one is tried only where
// a block gains this much, and must then gain the tolerance and a share more.
constexpr float strong_edge = 6000;
constexpr float wedge_margin = 0.02F;
// Beside a side that is mostly drawn, one with less than this drawn would be a crumb on the
// outline.
constexpr float least_drawn_at_outline = 0.3F;

struct Tolerance {
  Tolerance(const Style& style, float gain)
      : least_gain(gain),
        blends_edges(style.depth == ColorDepth::truecolor),
        least_drawn(blends_edges && style.background.is_exact ? 0.15F : least_drawn_at_outline) {}

  float least_gain;
  // Among 256 colours, one that is blended with the background turns into a grey fringe.
  bool blends_edges;
  float least_drawn;  // a side with a smaller share drawn is left to the terminal's background
  // A sample's own colour stands in for a mean this near, since fewer colours take fewer bytes.
  int near_enough = static_cast<int>(0.9F * std::sqrt(least_gain));
  int blend_step = least_gain > 1000 ? 16 : least_gain > 200 ? 8 : least_gain > 32 ? 4 : 2;
};

// Sums of samples, two 16-bit channels to a lane.
struct Sum {
  Ints red_blue, drawn_green;
};
HWY_INLINE Sum operator+(const Sum& a, const Sum& b) {
  return {a.red_blue + b.red_blue, a.drawn_green + b.drawn_green};
}
HWY_INLINE Sum operator-(const Sum& a, const Sum& b) {
  return {a.red_blue - b.red_blue, a.drawn_green - b.drawn_green};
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
HWY_INLINE Ints ink_of(const Ints* samples, Ints shape, const Sum& sum, Floats count, Ints paper,
                       const Tolerance& tolerance) {
  const int blend_step = tolerance.blend_step;
  Channels total = channels(sum);
  Floats per_sample = all(1) / count;
  if (!tolerance.blends_edges) {
    const Channels empty = channels(sum_of(whole(0), paper));
    total.red -= empty.red * (count - total.drawn);
    total.green -= empty.green * (count - total.drawn);
    total.blue -= empty.blue * (count - total.drawn);
    per_sample = all(1) / Max(total.drawn, all(1));
  }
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
  return color | whole(ink(Mark::surface, black));
}

// The sums over the runs that start at either end of each row, by their digit in a Shape.
class RunSums {
 public:
  HWY_INLINE RunSums(const Ints* samples, Ints paper) {
    for (int y = 0; y < 8; ++y) {
      const auto at = [&](int x) HWY_ATTR { return sum_of(samples[4 * y + x], paper); };
      const Sum one = at(0), two = one + at(1), three = two + at(2), four = three + at(3);
      store(y, 0x0, {whole(0), whole(0)});
      store(y, 0x8, one);
      store(y, 0xc, two);
      store(y, 0xe, three);
      store(y, 0xf, four);
      store(y, 0x7, four - one);
      store(y, 0x3, four - two);
      store(y, 0x1, four - three);
    }
  }

  [[nodiscard]] HWY_INLINE Sum over(Shape shape) const {
    Sum sum{whole(0), whole(0)};
    HWY_UNROLL(8)
    for (int y = 0; y < 8; ++y) {
      const unsigned run = shape >> (28 - 4 * y) & 0xf;
      sum = sum + Sum{red_blue_[y][run], drawn_green_[y][run]};
    }
    return sum;
  }

 private:
  HWY_INLINE void store(int y, int run, const Sum& sum) {
    red_blue_[y][run] = sum.red_blue;
    drawn_green_[y][run] = sum.drawn_green;
  }

  Ints red_blue_[8][16], drawn_green_[8][16];
};

// Returns what the splits gain.
HWY_INLINE Floats fit_cells(const Ints* samples, Ints foremost, Ints paper,
                            const Tolerance& tolerance, bool has_wedges, Fit* fits) {
  const RunSums sums(samples, paper);
  const Sum total = sums.over(~Shape(0));
  const Channels total_channels = channels(total);

  // To begin with, the whole cell is on the bare side.
  Floats best_gain = all(tolerance.least_gain);
  Ints best = whole(0), shape = whole(0), count = whole(0);
  Sum inked{whole(0), whole(0)};
  const auto try_splits = [&](int first, int end, Floats handicap) HWY_ATTR {
    for (int split = first; split < end; ++split) {
      const Sum sum = sums.over(splits[split].shape);
      const int size = std::popcount(splits[split].shape);
      const Floats gain = gain_of(channels(sum), total_channels, size) - handicap;
      const auto wins = RebindMask(IntTag(), gain > best_gain);
      best_gain = Max(best_gain, gain);
      best = IfThenElse(wins, whole(split), best);
      shape = IfThenElse(wins, whole(static_cast<int>(splits[split].shape)), shape);
      count = IfThenElse(wins, whole(size), count);
      inked = {IfThenElse(wins, sum.red_blue, inked.red_blue),
               IfThenElse(wins, sum.drawn_green, inked.drawn_green)};
    }
  };
  try_splits(0, block_split_count, all(0));
  const auto is_edge = best_gain > all(strong_edge);
  if (has_wedges && !AllFalse(FloatTag(), is_edge)) {
    try_splits(block_split_count, splits.size(),
               IfThenElse(is_edge, all(tolerance.least_gain) + all(wedge_margin) * best_gain,
                          all(INFINITY)));
  }

  const Ints bare =
      ink_of(samples, Not(shape), total - inked, to_floats(whole(32) - count), paper, tolerance);
  const auto is_flat = count == whole(0);
  const Ints first =
      AllTrue(IntTag(), is_flat)
          ? bare
          : ink_of(samples, shape, inked, to_floats(Max(count, whole(1))), paper, tolerance);
  const Floats inked_share = channels(inked).drawn / to_floats(Max(count, whole(1)));
  const Floats bare_share = channels(total - inked).drawn / to_floats(whole(32) - count);
  const auto if_shown = [&](Ints side, Floats share, Floats other_share) HWY_ATTR {
    const Floats least = IfThenElse(other_share > all(1 - least_drawn_at_outline),
                                    all(least_drawn_at_outline), all(tolerance.least_drawn));
    return IfThenElseZero(RebindMask(IntTag(), share > least), side);
  };
  const Ints shown_bare = if_shown(bare, bare_share, inked_share);
  StoreInterleaved4(best, IfThenElse(is_flat, shown_bare, if_shown(first, inked_share, bare_share)),
                    shown_bare, foremost, IntTag(), reinterpret_cast<std::int32_t*>(fits));
  return best_gain;
}

}  // namespace

// Returns what the row's splits gain, summed as whole numbers so that it is the same on every
// target.
long fit_row(const Canvas& canvas, int row, const Style& style, float least_gain,
             std::span<Fit> fits) {
  constexpr long gain_unit = 16;  // so that a row's sum fits
  const IntTag ints;
  const Tolerance tolerance(style, least_gain);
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
          fit_cells(samples, foremost, whole(static_cast<int>(style.background.color)), tolerance,
                    style.has_wedges, &fits[column]);
      gains += IfThenElseZero(FirstN(ints, canvas.width() / 4 - column),
                              ConvertTo(ints, gain * all(1.0 / gain_unit)));
    }
  }
  return gain_unit * GetLane(SumOfLanes(ints, gains));
}

}  // namespace cell3d::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cell3d {

HWY_EXPORT(fit_row);

float choose_tolerance(const Canvas& canvas, const Style& style, std::span<Fit> scratch) {
  constexpr int every = 3;  // rows
  long gains = 0;
  for (int row = 1; row < canvas.height() / 8; row += every) {
    gains += every * HWY_DYNAMIC_DISPATCH(fit_row)(canvas, row, style, 0, scratch);
  }
  const long cells = std::max(1L, (canvas.width() / 4L) * (canvas.height() / 8));
  const long by_size = std::max({gains / 10'000 * cells / 10'000, cells / 4, 64L});
  // A picture with few edges has little error, in which a flat cell would stand out.
  const long by_smoothness = gains / cells / 4;
  // In doublings, since a change alters cells all over the picture.
  return static_cast<float>(
      std::bit_floor(std::clamp<unsigned long>(std::min(by_size, by_smoothness), 16, 2048)));
}

void fit_row(const Canvas& canvas, int row, const Style& style, float tolerance,
             std::span<Fit> fits) {
  HWY_DYNAMIC_DISPATCH(fit_row)(canvas, row, style, tolerance, fits);
}

}  // namespace cell3d
#endif
