// The readers. Each gives its rows to the builder.
#pragma once

#include "readers/builder.hpp"
#include "readers/input.hpp"

namespace cell3d {

/// An .fdf file is a table with no layout to find: blanks separate, and every cell is a point.
void read_table(Input& input, bool is_fdf, MapBuilder& builder);
void read_esri_grid(Input& input, MapBuilder& builder);
/// `vectors` are the other arrays of an .npz. Those that match the grid's sides are its axes.
void read_npy(Input& input, std::span<const Axis> vectors, MapBuilder& builder);
/// The values of an .npy of one dimension, or of none; nothing for any other file.
std::optional<std::vector<double>> read_npy_vector(Input input);

/// The bytes that a classic netCDF file should have, from its first ones; nothing if its header
/// goes on past those, or is damaged.
std::optional<double> classic_netcdf_length(std::string_view start);
/// The date that is `value` on from a CF unit such as `days since 1999-01-01`; nothing if the unit
/// or the calendar is not understood.
std::optional<std::string> date_text(double value, std::string_view unit,
                                     std::string_view calendar);

}  // namespace cell3d

/// All that the GDAL module exports. GDAL takes 40 ms to load, so only rasters load it.
extern "C" void cell3d_read_raster(cell3d::Input& input, cell3d::MapBuilder& builder);
