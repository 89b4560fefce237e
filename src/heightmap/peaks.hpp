// Peaks and pits that stand alone, which the mean of a block of points would hide.
#pragma once

#include "heightmap/pyramid.hpp"

namespace cell3d {

/// The eight blocks around one, less those that are all holes.
struct Surroundings {
  /// `here` points into a grid of blocks that is `width` wide.
  Surroundings(const Summary* here, int width);

  int count = 0;
  float lowest = INFINITY, highest = -INFINITY;  ///< Of their means.
  float roughness = 0;                           ///< Half the range within each, on average.
};

/// The block's pit and its peak, where they stand alone among the blocks around. Where there is no
/// such pit or peak, the block's mean takes its place.
std::pair<float, float> lone_extremes(const Summary& block, const Surroundings& around);

/// The single points that stand far beyond all their neighbours, the greatest first. On a slope or
/// on rough ground, such a point need not stand out from its block.
std::vector<MapPoint> find_spikes(const Heightmap& map, const Pyramid& pyramid);

}  // namespace cell3d
