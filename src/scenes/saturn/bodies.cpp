// The planet and Titan: one ray for each sample that they may cover.
#include <array>
#include <cmath>

#include "scenes/saturn/painters.hpp"

namespace cell3d::saturn {
namespace {

constexpr int cloud_tones = 7;
constexpr Rgb titan_color = 0xf09a3e;

// Calls `shade(point, normal)`, with the point relative to the centre, where the body is nearest.
template <class Shader>
void draw_spheroid(const Stage& stage, const Vec3& centre, const Vec3& radii, const Shader& shade) {
  const Camera& camera = stage.camera;
  const Camera::Window window = camera.window(centre, radii.x);
  const Vec3 shrink = 1.0 / radii;  // to a unit sphere
  struct Shaded {
    int row = -1;
    Sample sample;
  };
  const int grain = camera.viewport().grain;
  std::vector<Shaded> patches(window.right / grain + 1);
  for (int y = window.top; y < window.bottom; ++y) {
    for (int x = window.left; x < window.right; ++x) {
      const Ray ray = camera.ray(x + 0.5, y + 0.5);
      const Vec3 from = (ray.origin - centre) * shrink;
      const Vec3 way = ray.direction * shrink;
      const double a = glm::dot(way, way);
      const double b = glm::dot(from, way);
      const double discriminant = b * b - a * (glm::dot(from, from) - 1);
      if (discriminant < 0) continue;
      const double z = (-b - std::sqrt(discriminant)) / a;
      if (!camera.faces(ray.at(z)) || !stage.canvas.claim(x, y, camera.depth_at(z))) continue;
      // Samples that must share a colour on the screen may as well share their shading.
      Shaded& shaded = patches[x / grain];
      if (shaded.row != y / grain) {
        const Vec3 unit = from + way * z;
        shaded = {y / grain, shade(unit * radii, glm::normalize(unit * shrink))};
      }
      stage.canvas.set(x, y, shaded.sample);
    }
  }
}

Sample lit(Rgb color, double light, double albedo, const Palette& palette) {
  // sRGB values go roughly as the square root of the light.
  return {palette.lit(color, std::sqrt(light)), static_cast<float>(light * albedo), Mark::surface};
}

// The clouds' tone, from 0 to 1, at a point that turns with the planet. Belts alone would look
// the same as it turns, so they wave, and there are storms.
double cloud_tone(const Vec3& point) {
  static const auto belts = [] {
    std::array<double, 256> tones{};
    for (std::size_t i = 0; i < tones.size(); ++i) {
      const double y = 2.0 * static_cast<double>(i) / tones.size() - 1;
      tones[i] = 0.66 - 0.45 * y * y + 0.17 * std::cos(15 * y) + 0.1 * std::sin(34 * y);
    }
    return tones;
  }();
  struct Storm {
    Vec3 centre;
    double tone;
  };
  static const std::array<Storm, 4> storms{{{{-0.4, 0.38, -0.82}, 1},
                                            {{-0.8, 0.15, 0.58}, 0},
                                            {{0.35, 0.52, 0.74}, 1},
                                            {{0.88, 0.25, -0.39}, 0}}};
  for (const Storm& storm : storms) {
    const Vec3 offset = (point - storm.centre) * Vec3(1, 2, 1);
    if (glm::dot(offset, offset) < 0.04) return storm.tone;
  }
  const double wave = point.x * (point.x * point.x - 3 * point.z * point.z);  // three times round
  return belts[step_of((point.y + 0.035 * wave + 1) / 2, belts.size())];
}

}  // namespace

void draw_planet(const Stage& stage, double degrees_turned) {
  const Mat3 body_from_world = rotation_y(degrees_turned);
  const Vec3 radii(1, stage.model.polar_radius, 1);
  draw_spheroid(stage, Vec3(0), radii, [&](const Vec3& point, const Vec3& normal) {
    double light = std::max(glm::dot(normal, to_sun), 0.0);
    if (stage.shadows && light > 0) {
      light *= 1 - 0.93 * stage.ring_fullness * (1 - stage.model.light_through_rings(point));
    }
    const double tone = stepped(cloud_tone(body_from_world * point), cloud_tones - 1);
    return lit(stage.palette.at(tone), light, 0.72 + 0.32 * tone, stage.palette);
  });
}

void draw_titan(const Stage& stage, const Vec3& centre) {
  const Rgb color =
      mix(stage.palette.at(0.5), titan_color, stage.palette.name() == "grey" ? 0 : 0.8);
  draw_spheroid(stage, centre, Vec3(titan_radius), [&](const Vec3& /*point*/, const Vec3& normal) {
    // Its thick haze carries light well round.
    return lit(color, std::max(0.7 * glm::dot(normal, to_sun) + 0.3, 0.0), 1, stage.palette);
  });
}

}  // namespace cell3d::saturn
