#pragma once

#include <string>

namespace cell3d {

/// A line on standard error that tells how far slow work has come. It shows only on a terminal,
/// only after half a second, and is erased at the end.
class ProgressLine {
 public:
  explicit ProgressLine(std::string activity);
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  /// `share` runs from 0 to 1, and is negative if the end is not known.
  void update(double share);

 private:
  std::string activity_;
  double started_;
  double next_update_;
  bool shown_ = false;
};

}  // namespace cell3d
