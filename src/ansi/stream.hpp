#pragma once

#include <algorithm>
#include <optional>

#include "ansi/throttle.hpp"

namespace cell3d {

/// Frames for a terminal that is out of our reach, behind a pipe or a file. The stream may be cut
/// after any frame with no chance to clean up, so it leaves no mode set, and each frame ends with
/// the colours reset and the cursor on `prompt_row`.
class StreamEncoder {
 public:
  /// Every five seconds one frame is sent whole, for a viewer who joined late or typed.
  /// `screen` is the terminal's size, if that is known.
  StreamEncoder(int prompt_row, double fps, double bandwidth = Throttle::no_limit,
                std::optional<Size> screen = {})
      : throttle(fps, overhead, bandwidth),
        prompt_row_(prompt_row),
        repaint_period_(std::max(2, static_cast<int>(5 * fps))),
        screen_(screen) {}

  Throttle throttle;

  void encode(const Frame& frame, double now, std::string& out) {
    const bool repaints = ++since_repaint_ == repaint_period_;
    if (repaints) since_repaint_ = 0;
    // A row that is too wide would wrap, and at the bottom that scrolls.
    const bool is_too_wide = screen_ && frame.size.columns > screen_->columns;
    throttle.encoder.set_dialect({.fits = screen_ && frame.size.rows <= screen_->rows});
    if (is_too_wide) out += "\x1b[?7l";
    throttle.encode(frame, now, out, repaints);
    if (is_too_wide) out += "\x1b[?7h";
    throttle.encoder.park(prompt_row_, out);
  }

 private:
  static constexpr int overhead = 23;  // bytes to park, and to turn wrapping off and on

  int prompt_row_;
  int repaint_period_;
  std::optional<Size> screen_;
  int since_repaint_ = -1;
};

}  // namespace cell3d
