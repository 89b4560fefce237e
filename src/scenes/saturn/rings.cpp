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
constexpr double in_shadow = 0.06;
constexpr double unlit_face = 0.7;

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
        ice_(stage.palette.on_dark() ? mix(stage.palette.at(1), 0xf0f0f0, 0.4)
                                     : mix(stage.palette.at(0.5), 0x404040, 0.75)),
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
    const double cover = 1 - std::exp(-static_cast<float>(brightness_per_depth) * depth);
    const double light_share = ray.direction.y > 0 ? unlit_face : 1;
    const bool is_shadowed = stage_.shadows && stage_.model.in_planet_shadow(point);
    const double light = cover * light_share * (is_shadowed ? in_shadow : 1);

    const Palette& palette = stage_.palette;
    const Rgb ice = palette.lit(ice_, is_shadowed ? in_shadow : 1);
    Sample sample{palette.faded(ice, std::sqrt(cover * light_share) * 1.15 - 0.1),
                  static_cast<float>(light), Mark::particle};
    if (behind.mark == Mark::surface) {
      const double through = std::exp(-depth);
      if (through > 0.5) {  // a veil over the body
        sample = {mix(behind.color, palette.lit(ice, 0.4), stepped(2 - 2 * through, 1) * 0.4),
                  static_cast<float>(behind.light * through + light), Mark::surface};
      }
    } else if (behind.mark == Mark::particle ? behind.light > light : behind.mark > Mark::speck) {
      return;  // the rest of the ring, or an axis that lies in it
    }
    stage_.canvas.set(x, y, sample);
  }

 private:
  const Stage& stage_;
  Rgb ice_;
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
