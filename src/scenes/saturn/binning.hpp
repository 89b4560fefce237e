#pragma once

#include "scenes/saturn/particles.hpp"

namespace cell3d::saturn {

/// How many particles land in each sample. Those nearer than the planet's centre are counted
/// apart from those further away, since edge-on one sample holds both, with the planet between.
class Bins {
 public:
  enum Side { near_side, far_side };

  /// Moves every particle to `time`, projects it and counts it. Counts are whole numbers, so
  /// they do not depend on the number of threads.
  void count(const Particles& particles, const Camera& camera, double time, int threads);

  [[nodiscard]] const std::uint32_t* row(Side side, int y) const {
    return &counts_.front()[(side * viewport_.height + y) * viewport_.width];
  }

 private:
  Viewport viewport_;
  std::vector<std::vector<std::uint32_t>> counts_;  // one for each thread; the first gets the sum
};

}  // namespace cell3d::saturn
