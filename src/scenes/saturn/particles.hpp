#pragma once

#include <cstdint>
#include <vector>

#include "scenes/saturn/system.hpp"

namespace cell3d::saturn {

/// A particle with radii a and b and phase φ is at x = a·cos(φ + ωt), z = b·sin(φ + ωt).
///
/// That is the point (a·cos φ, a·sin φ), turned by ωt and then stretched by b/a along z. So those
/// three numbers are stored, in 16 bits each, and particles are kept in narrow bands of one ω:
/// a frame then takes one sine and cosine for each band, and none for each particle.
struct Particles {
  static constexpr double length_unit = 1.0 / 9000;  // 7 km
  static constexpr double stretch_unit = 1.0 / 16384;

  struct Band {
    std::size_t first, count;
    double period;
  };

  struct Recipe {
    Saturn::Rings rings = Saturn::Rings::real;
    long count = 0;
    std::uint64_t seed = 0;
    /// Make the rings look the same after `loop_seconds`. Each band then repeats its pattern k
    /// times round, and turns by a whole number of k-ths; `count` is met to within k.
    bool loops = false;

    bool operator==(const Recipe&) const = default;
  };

  Particles() = default;
  explicit Particles(const Recipe& wanted);

  Recipe recipe;
  std::size_t count = 0;
  std::vector<Band> bands;
  std::vector<std::int16_t> x, z, stretch;  ///< Each with a vector's length to spare.
};

/// How many particles land in each sample. Those nearer than the planet's centre are counted
/// apart from those further away, since edge-on one sample holds both, with the planet between.
class Bins {
 public:
  enum Side { near_side, far_side };

  /// Moves every particle to `time`, projects it and counts it in a bin of `size` samples a side.
  /// Counts are whole numbers, so they do not depend on the number of threads.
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
