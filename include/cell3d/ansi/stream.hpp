#pragma once

#include <algorithm>

#include "cell3d/ansi/encoder.hpp"

namespace cell3d {

/// Frames for a terminal that is out of our reach, behind a pipe or a file. The stream may be cut
/// after any frame with no chance to clean up, so it sets no mode, and each frame ends with the
/// colours reset and the cursor on `prompt_row`.
class StreamEncoder {
 public:
  /// Every five seconds one frame is sent whole, for a viewer who joined late or typed.
  StreamEncoder(int prompt_row, double fps, bool fits = false)
      : encoder_({.fits = fits}),
        prompt_row_(prompt_row),
        repaint_period_(std::max(2, static_cast<int>(5 * fps))) {}

  void encode(const Frame& frame, std::string& out) {
    if (++since_repaint_ == repaint_period_) {
      encoder_.distrust_screen();
      since_repaint_ = 0;
    }
    encoder_.encode(frame, out);
    encoder_.park(prompt_row_, out);
  }

 private:
  Encoder encoder_;
  int prompt_row_;
  int repaint_period_;
  int since_repaint_ = -1;
};

}  // namespace cell3d
