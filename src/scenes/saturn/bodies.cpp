// The planet and Titan: one ray for each sample or cell that they may cover.
#include <array>
#include <cmath>

#include "scenes/saturn/painters.hpp"

namespace cell3d::saturn {
namespace {

constexpr int cloud_tones = 7;
constexpr Rgb titan_color = 0xf09a3e;

// Where a ray meets a spheroid, which is a unit sphere once it is shrunk by its radii.
struct Hit {
  double inset;  // 1 for a ray through the centre, 0 at the outline, negative for a miss
  double z = 0;
  Vec3 on_unit_sphere{};
};

inline Hit hit(const Ray& ray, const Vec3& centre, const Vec3& shrink) {
  const Vec3 from = (ray.origin - centre) * shrink;
  const Vec3 way = ray.direction * shrink;
  const double per_length2 = 1 / glm::dot(way, way);
  const double closest = -glm::dot(from, way) * per_length2;
  const double inset = 1 - glm::dot(from, from) - closest * glm::dot(from, way);
  const double z = closest - std::sqrt(std::max(inset, 0.0) * per_length2);
  return {inset, z, from + way * z};
}

// Calls `shade(point, normal)`, with the point relative to the centre, where the body is nearest.
// Samples that must share a colour on the screen share one ray, except along the outline.
template <class Shader>
void draw_spheroid(const Stage& stage, const Vec3& centre, const Vec3& radii, const Shader& shade) {
  const Camera& camera = stage.camera;
  const Camera::Window window = camera.window(centre, radii.x);
  const Vec3 shrink = 1.0 / radii;
  const glm::ivec2 grain = camera.viewport().cell;
  const Vec2 half = Vec2(grain) / 2.0;
  // The most by which the inset can differ between a grain's middle and its samples.
  const double doubt = 3 * glm::length((half - 0.5) * Vec2(1, camera.viewport().aspect)) *
                       std::abs(camera.w(centre)) / (camera.scale() * radii.y);
  const auto paint = [&](const Hit& middle, int left, int top) {
    const Vec3 unit = middle.on_unit_sphere;
    if (middle.inset < -doubt * (1 + doubt) || !camera.faces(centre + unit * radii)) return;
    const Sample sample = shade(unit * radii, glm::normalize(unit * shrink));
    const double depth = camera.depth_at(middle.z);
    for (int y = top; y < top + grain.y; ++y) {
      for (int x = left; x < left + grain.x; ++x) {
        const bool is_on_body =
            middle.inset >= doubt || hit(camera.ray(x + 0.5, y + 0.5), centre, shrink).inset >= 0;
        if (is_on_body && stage.canvas.claim(x, y, depth)) stage.canvas.set(x, y, sample);
      }
    }
  };

  const glm::ivec2 first = glm::ivec2(window.left, window.top) / grain * grain;
  std::vector<Hit> hits((window.right - first.x + grain.x - 1) / grain.x);
  for (int top = first.y; top < window.bottom; top += grain.y) {
    // A row's rays are cast before any is shaded, so that their square roots overlap.
    for (int i = 0; i < std::ssize(hits); ++i) {
      hits[i] = hit(camera.ray(first.x + i * grain.x + half.x, top + half.y), centre, shrink);
    }
    for (int i = 0; i < std::ssize(hits); ++i) paint(hits[i], first.x + i * grain.x, top);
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
