#pragma once

#include <span>

#include "cell3d/cells/style.hpp"
#include "cell3d/raster/canvas.hpp"

namespace cell3d {

/// The split and the two colours that come closest to a cell's 4x8 samples.
struct Fit {
  std::uint32_t split;  ///< Its place in `splits`.
  Ink inked, bare;      ///< The colours on its two sides, as surface inks; 0 for empty space.
  Ink foremost;         ///< The greatest of the samples' inks, whose mark is the finest there.
};

/// The least squared error that is worth a second colour's bytes. It grows with a picture's edges,
/// whose own error hides it, and with its size.
float choose_tolerance(const Canvas& canvas, const Style& style, std::span<Fit> scratch);

/// Fits one row of cells. `fits` must have `fit_slack` more than that.
void fit_row(const Canvas& canvas, int row, const Style& style, float tolerance,
             std::span<Fit> fits);
inline constexpr int fit_slack = Canvas::slack / 4;

}  // namespace cell3d
