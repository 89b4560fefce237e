#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "cell3d/scenes/scene.hpp"

namespace cell3d {

/// The planet, Titan, and rings of particles. The unit of length is the planet's radius, and the
/// rings lie in the plane y = 0.
class Saturn : public Scene {
 public:
  enum class Rings { real, classic };
  static constexpr long most_particles = 64'000'000;

  struct Settings {
    std::optional<long> particles;  ///< By default, a number that suits the screen.
    Rings rings = Rings::real;
    std::uint64_t seed = 1;
    bool shadows = true;
    bool stars = true;
    bool axes = false;
  };
  Settings settings;

  Saturn();
  ~Saturn() override;

  [[nodiscard]] Camera camera(const Viewport& viewport, const Shot& shot) const override;
  void draw(Canvas& canvas, const Camera& camera, const Shot& shot,
            const Palette& palette) override;
  [[nodiscard]] View home() const override { return {.pitch = 24, .roll = 12}; }
  [[nodiscard]] std::string palette() const override { return "sand"; }
  [[nodiscard]] Glyphs glyphs() const override { return Glyphs::mixed; }

  /// How many particles the last frame had.
  [[nodiscard]] long particle_count() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace cell3d
