// A map's facts as text.
#pragma once

#include "heightmap/survey.hpp"

namespace cell3d {

/// A value, with enough digits to tell apart the thousandths of `span`.
std::string value_text(double value, double span, int least_digits = 4);

/// The point's column and row in its file, from 1, and its coordinates if the file has them.
std::string place_text(const Heightmap& map, const MapPoint& point);
std::string point_text(const Heightmap& map, const MapPoint& point);

/// Such as `wind m/s 1999-02-15 500 hPa`; empty if the file names nothing.
std::string subject_text(const Heightmap& map);

/// Lines of the form `key: value`.
std::string info_text(const Heightmap& map);

}  // namespace cell3d
