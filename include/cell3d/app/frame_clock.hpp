#pragma once

namespace cell3d {

/// Real time in whole frames, for a loop of one's own. Frame n is due n/fps after the start, so a
/// late frame or an early key changes nothing about the speed.
class FrameClock {
 public:
  /// It starts at once.
  explicit FrameClock(double fps = 25);

  /// The latest frame that is due, from 0.
  [[nodiscard]] long frame() const;
  /// That frame's time since the start: the clock for `Timeline::at`.
  [[nodiscard]] double seconds() const { return static_cast<double>(frame()) / fps_; }
  /// How long to wait for the next one, as `poll` and ncurses's `timeout` take it.
  [[nodiscard]] int milliseconds_to_next() const;
  /// When a frame is due, in seconds of `std::chrono::steady_clock`.
  [[nodiscard]] double due_at(long frame) const {
    return start_ + static_cast<double>(frame) / fps_;
  }

 private:
  double fps_;
  double start_;
};

}  // namespace cell3d
