#pragma once

#include <limits>
#include <vector>

#include "cell3d/ansi/encoder.hpp"

namespace cell3d {

/// An encoder that keeps to a rate in bytes a second. Credit builds up at that rate, to a little
/// more than one frame's worth. A frame that the credit covers is sent exactly, and any other is
/// rationed to fit. Only text can overdraw it. Times are seconds on any clock that never goes back.
class Throttle {
 public:
  static constexpr double no_limit = std::numeric_limits<double>::infinity();

  /// `overhead` is the most bytes that the caller adds to a frame.
  Throttle(double fps, int overhead, double rate = no_limit)
      : period_(1 / fps), overhead_(overhead), rate_(rate) {}

  Encoder encoder;
  Background background;  ///< What empty cells look like.

  void set_rate(double rate) { rate_ = rate; }
  /// When there is credit for a decent picture. Where the rate is low, frames are that much fewer.
  [[nodiscard]] double ready_at() const;
  /// Appends a frame's bytes to `out`. If `repaints` and there is room, they overwrite every cell.
  void encode(const Frame& wanted, double now, std::string& out, bool repaints = false);
  /// Whether the screen shows the last frame exactly. If not, sending it again gets nearer.
  [[nodiscard]] bool is_exact() const { return is_exact_; }

 private:
  bool fits(const Frame& frame, double budget, bool repaints = false);
  void ration_to(const Frame& wanted, double budget);

  double period_;
  int overhead_;
  double rate_;
  double credit_ = 0;
  double credited_at_ = -no_limit;
  double least_budget_ = 0;

  bool is_exact_ = true;
  bool had_room_ = true;
  double price_ = 100;
  Frame shown_;
  Frame last_wanted_;
  std::vector<std::uint8_t> ages_;
  Encoder trial_;
  std::string trial_bytes_;
};

}  // namespace cell3d
