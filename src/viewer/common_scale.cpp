#include "viewer/common_scale.hpp"

namespace cell3d {
namespace {

// As shares of the map's longer side.
constexpr double usual_tallness = 0.15;
constexpr double most_tallness = 0.3;

}  // namespace

Terrain::Scale scale_of_range(double low, double high) { return {low, high, usual_tallness}; }

std::optional<Terrain::Scale> widened(const std::optional<Terrain::Scale>& so_far,
                                      const Survey& survey) {
  const HeightStatistics& values = survey.map.statistics;
  if (values.count == 0) return so_far;
  const Terrain::Scale own{values.min, values.max, survey.relief.tallness};
  const Terrain::Scale others = so_far.value_or(own);
  Terrain::Scale both{std::min(own.low, others.low), std::max(own.high, others.high),
                      most_tallness};
  if (so_far && both.low == others.low && both.high == others.high) return so_far;
  for (const Terrain::Scale& part : {own, others}) {
    if (part.high == part.low) continue;
    const double as_steep = part.tallness * (both.high - both.low) / (part.high - part.low);
    both.tallness = std::min(both.tallness, as_steep);
  }
  return both;
}

}  // namespace cell3d
