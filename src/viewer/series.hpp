#pragma once

#include "cell3d/heightmap/read.hpp"
#include "cell3d/scenes/terrain.hpp"
#include "heightmap/survey.hpp"
#include "viewer/loader.hpp"

namespace cell3d {

/// The maps that a Terrain shows: one, or several files or bands on one scale. Only the one that is
/// shown is kept in memory.
class Series {
 public:
  explicit Series(Terrain& terrain) : terrain_(terrain) {}

  std::vector<std::string> paths;
  ReadOptions reading;
  std::optional<std::pair<double, double>> range;
  bool watches = false;
  bool plays = false;

  /// Reads a step, from 0, and enough of the others to know their scale.
  void open(int step);
  /// Call it before each frame. Unless it `may_wait`, a new step comes with a later frame.
  void show(int step, bool may_wait);

  [[nodiscard]] int size() const { return bands_ > 1 ? bands_ : static_cast<int>(paths.size()); }
  [[nodiscard]] int shown() const { return shown_; }
  [[nodiscard]] const std::string& path_of(int step) const { return paths[bands_ > 1 ? 0 : step]; }
  /// The values that the legend spans.
  [[nodiscard]] std::pair<double, double> span() const;
  [[nodiscard]] const std::string& alert() const { return loader_.alert(); }

 private:
  using Map = std::shared_ptr<const Survey>;

  [[nodiscard]] Map read(int step) const;
  [[nodiscard]] Loader::Job job_for(int step);
  void widen_scale(const Survey& survey);
  void put(int step, const Map& survey);

  Terrain& terrain_;
  int bands_ = 1;
  int shown_ = 0;
  int wanted_ = 0;
  std::optional<Terrain::Scale> scale_;
  Loader loader_;  // last, since its jobs use the rest
};

/// Sorts names that differ only in a number by that number, and leaves any others as they are.
void sort_by_number(std::vector<std::string>& names);

}  // namespace cell3d
