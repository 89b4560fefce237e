#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "cell3d/geometry/camera.hpp"
#include "cell3d/raster/rgb.hpp"

namespace cell3d {

/// What a sample shows. Scenes say this much; the glyph is chosen later.
enum class Mark : std::uint8_t {
  empty,
  surface,
  particle,
  speck,  ///< A lone point, such as a star, or a line with no length. The rest are lines.
  line_steep,
  line_rising,
  line_falling,
  line_top,  ///< Nearly level, and passing through this quarter of the sample's height.
  line_upper,
  line_lower,
  line_bottom,
};

struct Sample {
  Rgb color = white;  ///< As it is seen, with its lighting.
  float light = 1;    ///< From 0 to 1: picks the ramp's glyph, or how many dots are set.
  Mark mark = Mark::surface;
  bool is_insistent = false;  ///< A line that wins the colour of a cell which others cross too.
};

/// A sample's mark and colour in one word, which is 0 where nothing is drawn.
using Ink = std::uint32_t;
constexpr Ink ink(Mark mark, Rgb color) { return static_cast<Ink>(mark) << 24 | color; }
inline constexpr Ink insistent_bit = 1 << 30;
constexpr Mark mark_of(Ink ink) { return static_cast<Mark>((ink & ~insistent_bit) >> 24); }
constexpr Rgb color_of(Ink ink) { return ink & white; }

/// Something to point out, however small it is. It takes a whole cell, once the glyphs are chosen.
struct Flag {
  enum class Kind { missing, pin };

  Kind kind;
  int x, y;  ///< A sample.
};

/// Samples and their z-buffer, each property in a plane of its own for SIMD code.
class Canvas {
 public:
  static constexpr float far = std::numeric_limits<float>::infinity();
  /// Samples to spare after the last row, so that a whole vector can be read at any sample.
  static constexpr int slack = 64;

  std::vector<Flag> flags;

  Canvas() = default;
  explicit Canvas(const Viewport& viewport) { reset(viewport); }

  /// Makes every sample empty and infinitely far.
  void reset(const Viewport& viewport) {
    viewport_ = viewport;
    flags.clear();
    depths_.assign(viewport.width * viewport.height + slack, far);
    inks_.assign(depths_.size(), 0);
    lights_.resize(depths_.size());
  }

  [[nodiscard]] const Viewport& viewport() const { return viewport_; }
  [[nodiscard]] int width() const { return viewport_.width; }
  [[nodiscard]] int height() const { return viewport_.height; }
  [[nodiscard]] bool contains(double x, double y) const {
    return x >= 0 && x < width() && y >= 0 && y < height();
  }

  /// Whether all the points lie beyond one edge, so that nothing between them can show.
  template <class... Points>
  [[nodiscard]] bool excludes(const Points&... points) const {
    return ((points.x < 0) && ...) || ((points.x >= width()) && ...) || ((points.y < 0) && ...) ||
           ((points.y >= height()) && ...);
  }

  /// The z-buffer at a position, which may be off the canvas.
  [[nodiscard]] float depth_at(double x, double y) const {
    return contains(x, y) ? depths(static_cast<int>(y))[static_cast<int>(x)] : far;
  }
  void flag(Flag::Kind kind, const ScreenPoint& at) {
    if (contains(at.x, at.y))
      flags.push_back({kind, static_cast<int>(at.x), static_cast<int>(at.y)});
  }

  // The functions below need `contains(x, y)`.

  /// The z-test: if `depth` is nearer than what is there, stores it and returns true.
  bool claim(int x, int y, double depth) {
    float& stored = depths_[index(x, y)];
    if (!(static_cast<float>(depth) < stored)) return false;
    stored = static_cast<float>(depth);
    return true;
  }
  void set(int x, int y, const Sample& sample) {
    inks_[index(x, y)] = ink(sample.mark, sample.color) | (sample.is_insistent ? insistent_bit : 0);
    lights_[index(x, y)] = sample.light;
  }
  [[nodiscard]] Sample at(int x, int y) const {
    const Ink stored = inks(y)[x];
    return {color_of(stored), lights(y)[x], mark_of(stored), (stored & insistent_bit) != 0};
  }

  float* depths(int y) { return &depths_[index(0, y)]; }
  float* lights(int y) { return &lights_[index(0, y)]; }
  Ink* inks(int y) { return &inks_[index(0, y)]; }
  [[nodiscard]] const float* depths(int y) const { return &depths_[index(0, y)]; }
  [[nodiscard]] const float* lights(int y) const { return &lights_[index(0, y)]; }
  [[nodiscard]] const Ink* inks(int y) const { return &inks_[index(0, y)]; }

 private:
  [[nodiscard]] int index(int x, int y) const { return y * viewport_.width + x; }

  Viewport viewport_;
  std::vector<float> depths_;
  std::vector<float> lights_;  // stale where the ink is empty
  std::vector<Ink> inks_;
};

}  // namespace cell3d
