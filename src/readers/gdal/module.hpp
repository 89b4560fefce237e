// The readers that need GDAL, which are built as a module of their own.
#pragma once

#include <gdal_priv.h>

#include "readers/formats.hpp"

namespace cell3d {

/// `path` is a name that GDAL can open, and `size` the bytes that it has.
void read_raster_bands(const std::string& path, double size, const Input& input,
                       MapBuilder& builder);
void read_netcdf(const std::string& path, double size, const Input& input, MapBuilder& builder);

/// The least n for which every n-th point is within the limits. Tells the user if that is not 1.
int choose_reduction(double width, double height, MapBuilder& builder);
/// Adds what a coordinate system says, if there is one.
void apply_gdal_system(const OGRSpatialReference* system, Placement& placement);

}  // namespace cell3d
