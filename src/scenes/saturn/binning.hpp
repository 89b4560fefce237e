#pragma once

#include "scenes/saturn/particles.hpp"

namespace cell3d::saturn {

/// How many particles land in each sample. Those nearer than the planet's centre are counted
/// apart from those further away, since edge-on one sample holds both, with the planet between.
class Bins {
 public:
  enum Side { near_side, far_side };

  /// A bin is `size` samples a side.
  /// Moves every particle to `time`, projects it and counts it. Counts are whole numbers, so
  /// they do not depend on the number of threads.
  void count(const Particles& particles, const Camera& camera, double time, int threads,
             int size = 1);

  [[nodiscard]] int size() const { return size_; }
  /// Counted in bins. A vector can be read at any of them.
  [[nodiscard]] const std::uint32_t* row(Side side, int y) const {
    return &counts_.front()[(side * grid_.y + y) * grid_.x];
  }

 private:
  glm::ivec2 grid_{};
  int size_ = 1;
  std::vector<std::vector<std::uint32_t>> counts_;  // one for each thread; the first gets the sum
};

}  // namespace cell3d::saturn
