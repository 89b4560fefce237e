#pragma once

#include "cell3d/scenes/terrain.hpp"
#include "heightmap/survey.hpp"

namespace cell3d {

/// The scale of `--range`.
Terrain::Scale scale_of_range(double low, double high);

/// A scale that holds both the maps of `so_far` and this one, and on which no map is steeper than
/// it would be by itself.
std::optional<Terrain::Scale> widened(const std::optional<Terrain::Scale>& so_far,
                                      const Survey& survey);

}  // namespace cell3d
