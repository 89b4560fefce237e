#pragma once

#include <doctest/doctest.h>
#include <hwy/targets.h>

#include <functional>
#include <random>

#include "cell3d/scenes/renderer.hpp"

namespace testing {

class Random {
 public:
  explicit Random(unsigned seed) : engine_(seed) {}

  double real(double low, double high) {
    return std::uniform_real_distribution(low, high)(engine_);
  }
  int whole(int low, int high) { return std::uniform_int_distribution(low, high)(engine_); }
  bool chance(double share) { return real(0, 1) < share; }
  template <class List>
  auto among(const List& list) {
    return list[whole(0, static_cast<int>(std::size(list)) - 1)];
  }

 private:
  std::mt19937 engine_;
};

inline bool contains(std::string_view text, std::string_view part) { return text.contains(part); }

inline cell3d::Canvas draw(cell3d::Scene& scene, const cell3d::Viewport& viewport,
                           const cell3d::Shot& shot) {
  cell3d::Canvas canvas(viewport);
  const cell3d::Palette palette(
      scene.palette(), {.glyphs = cell3d::Glyphs::blocks, .background = cell3d::Background::dark});
  scene.draw(canvas, cell3d::aim(scene, viewport, shot), shot, palette);
  return canvas;
}

/// How many samples `counts(x, y)` is true of.
template <class Test>
int count_samples(const cell3d::Canvas& canvas, const Test& counts) {
  int count = 0;
  for (int y = 0; y < canvas.height(); ++y) {
    for (int x = 0; x < canvas.width(); ++x) count += counts(x, y) ? 1 : 0;
  }
  return count;
}

inline int count_marks(const cell3d::Canvas& canvas) {
  return count_samples(canvas, [&](int x, int y) { return canvas.inks(y)[x] != 0; });
}

inline int count_differences(const cell3d::Canvas& a, const cell3d::Canvas& b) {
  return count_samples(a, [&](int x, int y) {
    return a.inks(y)[x] != b.inks(y)[x] || (a.inks(y)[x] != 0 && a.lights(y)[x] != b.lights(y)[x]);
  });
}

/// Runs `check` with each instruction set that this processor has.
template <class Check>
void on_every_target(const Check& check) {
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    INFO("on ", std::string(hwy::TargetName(target)));
    hwy::SetSupportedTargetsForTest(target);
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace testing
