// The readers. Each gives its rows to the builder.
#pragma once

#include "readers/builder.hpp"
#include "readers/input.hpp"

namespace cell3d {

/// An .fdf file is a table with no layout to find: blanks separate, and every cell is a point.
void read_table(Input& input, bool is_fdf, MapBuilder& builder);
void read_esri_grid(Input& input, MapBuilder& builder);
void read_npy(Input& input, MapBuilder& builder);

}  // namespace cell3d

/// All that the GDAL module exports. GDAL takes 40 ms to load, so only rasters load it.
extern "C" void cell3d_read_raster(cell3d::Input& input, cell3d::MapBuilder& builder);
