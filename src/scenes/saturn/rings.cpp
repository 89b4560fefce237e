// From counts of particles to samples.
//
// The particles in a sample, each of one cross-section, over the area that the sample spans, give
// the optical depth τ along that line of sight. More particles are each smaller, so τ, and with it
// the brightness, does not depend on their number: only the grain does.
#include <cmath>

#include "scenes/saturn/painters.hpp"

namespace cell3d::saturn {
namespace {

constexpr double brightness_per_depth = 0.36;  // under 1, so that the B ring still shows its grain
constexpr double in_shadow = 0.1;
constexpr double unlit_face = 0.7;
constexpr double least_light = 0.06;

// Where along a ray its particles are: where it meets the ring plane. At a grazing angle that may
// be far outside the rings, so it is kept within the stretch of the ray that is as far from the
// centre as they are.
double ring_z(const Ray& ray, const Model& model, Bins::Side side) {
  const double per_length2 = 1 / glm::dot(ray.direction, ray.direction);
  const double closest = -glm::dot(ray.origin, ray.direction) * per_length2;
  const double miss2 = glm::dot(ray.at(closest), ray.at(closest));
  const auto half_chord = [&](double radius) {
    return std::sqrt(std::max(radius * radius - miss2, 0.0) * per_length2);
  };
  const double outer = half_chord(model.outer_radius());
  const double inner = half_chord(model.inner_radius());
  const double to_plane = ray.direction.y == 0 ? 0 : -ray.origin.y / ray.direction.y - closest;
  const double start = inner > 0 ? inner : -outer;
  const double sign = side == Bins::far_side ? 1 : -1;
  return closest + sign * std::min(std::max(sign * to_plane, start), outer);
}

class RingPainter {
 public:
  explicit RingPainter(const Stage& stage)
      : stage_(stage),
        levels_(stage.palette.size() * 2 / 5),
        depth_per_particle_(stage.particle_area * stage.camera.scale() * stage.camera.scale() /
                            stage.canvas.viewport().aspect) {}

  void paint(int x, int y, Bins::Side side, double count) const {
    const Camera& camera = stage_.camera;
    const Ray ray = camera.ray(x + 0.5, y + 0.5);
    const double eye_z = -1 / camera.inverse_distance();
    const double z = std::max(ring_z(ray, stage_.model, side), 0.98 * eye_z);
    const double w = 1 + z * camera.inverse_distance();
    const Sample behind = stage_.canvas.at(x, y);
    if (!stage_.canvas.claim(x, y, z / w)) return;

    const Vec3 point = ray.at(z) * Vec3(1, 0, 1);
    const auto depth = static_cast<float>(count * depth_per_particle_ / (w * w));
    double light = 1 - std::exp(-static_cast<float>(brightness_per_depth) * depth);
    if (ray.direction.y > 0) light *= unlit_face;
    if (stage_.shadows) light *= in_shadow + (1 - in_shadow) * stage_.model.light_past_planet(point);

    const Palette& palette = stage_.palette;
    const double shown = stepped(std::sqrt(std::max(light, least_light * least_light * 4)), levels_);
    const Rgb ice = mix(palette.at(0.55 + 0.45 * shown), palette.paper() == black ? 0xe0e0e0 : 0x404040, 0.4);
    Sample sample{mix(palette.paper(), ice, shown), static_cast<float>(light), Mark::particle};
    if (behind.mark == Mark::surface) {
      const double through = stepped(std::exp(-depth), 3);
      if (through > 0.5) {
        sample = {behind.color, static_cast<float>(behind.light * through + light), Mark::surface};
      }
      sample.color = mix(sample.mark == Mark::surface ? mix(black, ice, 0.4) : sample.color, behind.color, through);
    } else if (behind.mark == Mark::particle ? behind.light > light : behind.mark > Mark::speck) {
      return;  // the rest of the ring, or an axis that lies in it
    }
    stage_.canvas.set(x, y, sample);
  }

 private:
  const Stage& stage_;
  int levels_;
  double depth_per_particle_;  // on the pivot plane
};

}  // namespace

void draw_rings(const Stage& stage, const Bins& bins) {
  const RingPainter painter(stage);
  for (int y = 0; y < stage.canvas.height(); ++y) {
    const std::uint32_t* near = bins.row(Bins::near_side, y);
    const std::uint32_t* far = bins.row(Bins::far_side, y);
    for (int x = 0; x < stage.canvas.width(); ++x) {
      if ((near[x] | far[x]) == 0) continue;
      // With no body between them, the two sides are one ring.
      const bool are_one = near[x] != 0 && stage.canvas.at(x, y).mark != Mark::surface;
      if (far[x] != 0 && !are_one) painter.paint(x, y, Bins::far_side, far[x]);
      if (near[x] != 0) painter.paint(x, y, Bins::near_side, near[x] + (are_one ? far[x] : 0));
    }
  }
}

}  // namespace cell3d::saturn
