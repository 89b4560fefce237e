#pragma once

#include <map>

#include "cell3d/scenes/terrain.hpp"
#include "heightmap/survey.hpp"

namespace cell3d {

/// The scale of `--range`.
Terrain::Scale scale_of_range(double low, double high);

/// One scale for the steps of a series, or the versions of a file, so that they can be compared.
class CommonScale {
 public:
  void add(const Survey& survey);

  /// A scale that holds this map and the others, on which none is steeper than it would be by
  /// itself. Maps that have blown up are left out: those far wider than this one and, unless it
  /// `is_latest`, than most.
  [[nodiscard]] std::optional<Terrain::Scale> for_map(const Survey& survey, bool is_latest) const;

 private:
  struct Group {
    Terrain::Scale scale;
    long maps = 0;
  };
  [[nodiscard]] double usual_span() const;

  // By the binary exponents of a map's span and of its largest value, so that there are few.
  std::map<std::pair<int, int>, Group> groups_;
};

}  // namespace cell3d
