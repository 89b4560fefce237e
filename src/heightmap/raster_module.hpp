// The one function that the GDAL module exports. GDAL takes 40 ms to load, so only rasters load it.
#pragma once

#include "cell3d/heightmap/read.hpp"

/// Throws std::runtime_error.
extern "C" void cell3d_read_raster(const std::string& path, const cell3d::ReadOptions& options,
                                   cell3d::Heightmap& map);
