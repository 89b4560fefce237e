// What the dimensions of a netCDF variable mean, by the CF conventions and by custom.
#pragma once

#include <gdal_priv.h>

#include "readers/axes.hpp"

namespace cell3d {

/// An attribute's text or numbers; none if it is not there.
std::string text_attribute(const GDALMDArray& array, const std::string& name);
std::vector<double> number_attribute(const GDALMDArray& array, const std::string& name);

struct Dimension {
  std::string name;
  std::size_t size = 0;
  std::shared_ptr<GDALMDArray> coordinates;  ///< May be null.
  Role role = Role::unknown;

  /// Such as `1999-02-15` or `500 hPa`.
  [[nodiscard]] std::string text_at(std::size_t index) const;
};

/// A variable as steps of a grid.
struct Dimensions {
  explicit Dimensions(const GDALMDArray& array);

  std::vector<Dimension> all;
  std::size_t x = 0, y = 0;  ///< Places in `all`. Each pair of the others' indices is a step.

  [[nodiscard]] double step_count() const;
  /// The index in each dimension at which a step begins. The last dimension changes fastest.
  [[nodiscard]] std::vector<GUInt64> start_of(int step) const;
  [[nodiscard]] std::string name_of(int step) const;
  /// For every `reduction`-th point; none if the file gives no coordinates.
  [[nodiscard]] std::optional<Placement> placement(const GDALMDArray& array, int reduction) const;
};

}  // namespace cell3d
