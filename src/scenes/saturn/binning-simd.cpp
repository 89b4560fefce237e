// Bins::count: the loop that every particle goes through in every frame.
#include <algorithm>
#include <array>
#include <cmath>

#include "scenes/saturn/particles.hpp"
#include "support/parallel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "scenes/saturn/binning-simd.cpp"
#include <hwy/foreach_target.h>

#include "geometry/camera-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace cell3d::HWY_NAMESPACE {

void count_band(const saturn::Particles& particles, const saturn::Particles::Band& band,
                const Camera& camera, double time, int bin_size,
                std::uint32_t* HWY_RESTRICT counts) {
  using saturn::Particles;
  const FloatTag floats;
  const IntTag ints;
  const std::size_t lanes = Lanes(ints);
  const auto load = [&](const std::int16_t* values) HWY_ATTR {
    return ConvertTo(floats, PromoteTo(ints, LoadU(hn::Rebind<std::int16_t, IntTag>(), values)));
  };
  const std::int16_t* const xs = &particles.x[band.first];
  const std::int16_t* const zs = &particles.z[band.first];
  const std::int16_t* const stretches = &particles.stretch[band.first];

  const double angle = glm::radians(angle_at(time, band.period));
  const Floats cosine = all(std::cos(angle) * Particles::length_unit);
  const Floats sine = all(std::sin(angle) * Particles::length_unit);
  const BatchProjector project(camera);
  const Floats width = all(camera.viewport().width);
  const Floats height = all(camera.viewport().height);
  const Floats per_bin = all(1.0 / bin_size);
  const int columns = camera.viewport().width / bin_size;
  const int layer = columns * (camera.viewport().height / bin_size);
  // Particles out of sight go to spare bins, one for each lane so that they do not queue.
  const Ints spare = Iota(ints, 2 * layer);

  // A batch takes one step at a time, since short loops keep more vectors in flight than a long
  // one.
  constexpr std::size_t batch = 256;
  HWY_ALIGN std::array<float, batch> ring_x, ring_z, screen_x, screen_y, screen_w;
  HWY_ALIGN std::array<std::int32_t, batch> bins;
  for (std::size_t start = 0; start < band.count; start += batch) {
    const std::size_t size = std::min(batch, band.count - start);
    for (std::size_t i = 0; i < size; i += lanes) {  // orbit
      const Floats x = load(xs + start + i);
      const Floats z = load(zs + start + i);
      const Floats stretch = load(stretches + start + i) * all(Particles::stretch_unit);
      Store(x * cosine - z * sine, floats, &ring_x[i]);
      Store((z * cosine + x * sine) * stretch, floats, &ring_z[i]);
    }
    for (std::size_t i = 0; i < size; i += lanes) {  // project
      const auto seen = project({Load(floats, &ring_x[i]), all(0), Load(floats, &ring_z[i])});
      Store(seen.x, floats, &screen_x[i]);
      Store(seen.y, floats, &screen_y[i]);
      Store(seen.w, floats, &screen_w[i]);
    }
    for (std::size_t i = 0; i < size; i += lanes) {  // find the bin
      const Floats x = Load(floats, &screen_x[i]);
      const Floats y = Load(floats, &screen_y[i]);
      const Floats w = Load(floats, &screen_w[i]);
      const auto shows =
          And(And(Min(x, y) >= all(0), w >= all(Camera::near_w)), And(x < width, y < height));
      const auto index = [&](Floats position) HWY_ATTR {
        return ConvertTo(ints, IfThenElseZero(shows, position * per_bin));
      };
      const Ints bin = index(y) * whole(columns) + index(x) +
                       IfThenElseZero(RebindMask(ints, w > all(1)), whole(layer));
      Store(IfThenElse(RebindMask(ints, shows), bin, spare), ints, &bins[i]);
    }
    HWY_UNROLL(8)
    for (std::size_t i = 0; i < size; ++i) ++counts[bins[i]];
  }
}

}  // namespace cell3d::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cell3d {

HWY_EXPORT(count_band);

void saturn::Bins::count(const Particles& particles, const Camera& camera, double time, int threads,
                         int size) {
  size_ = size;
  grid_ = glm::ivec2(camera.viewport().width, camera.viewport().height) / size;
  counts_.resize(threads);
  for (auto& counts : counts_) counts.assign(2 * grid_.x * grid_.y + Canvas::slack, 0);
  parallel_for(static_cast<int>(particles.bands.size()), threads, [&](int band, int thread) {
    HWY_DYNAMIC_DISPATCH(count_band)
    (particles, particles.bands[band], camera, time, size, counts_[thread].data());
  });
  std::vector<std::uint32_t>& sum = counts_.front();
  for (int thread = 1; thread < threads; ++thread) {
    std::ranges::transform(sum, counts_[thread], sum.begin(), std::plus());
  }
}

}  // namespace cell3d
#endif
