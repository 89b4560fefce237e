// What the names, units and coordinates of a grid's axes mean.
#pragma once

#include <initializer_list>

#include "cell3d/heightmap/heightmap.hpp"

namespace cell3d {

Axis axis_at(std::string name, std::string unit, std::vector<double> at);
Axis even_axis(double first, double step, std::size_t count);

/// The length of a unit such as `km` or `US survey foot`; 0 if it is no length that we know.
double metres_in(std::string_view unit);
/// `temp (K)` or `temp [K]` as a name and a unit.
std::pair<std::string, std::string> name_and_unit(std::string_view label);

enum class Role { unknown, x, y, level, time };
Role role_of_name(std::string_view name);
/// Whether `name` has one of `words`: `POINT_X` and `x (m)` both have `x`, and `X1` has not.
bool has_word(std::string_view name, std::initializer_list<std::string_view> words);
/// Whether its unit, or with no unit its name, says degrees of latitude or longitude.
bool is_in_degrees(const Axis& axis);

/// Two axes, with what their names and units say of degrees and of north.
Placement placement_of(Axis x, Axis y);
/// Adds what a coordinate system says, from its WKT or from an old ESRI `.prj`.
void apply_system(std::string_view system, Placement& placement);
/// Takes out the jumps of 360 degrees between neighbours.
void unwrap_longitudes(Axis& axis);

/// Whether there are at least two values, each greater than the one before or each less.
bool runs_one_way(std::span<const double> values);
/// The step between values that are evenly spaced, to within a share of it; else 0.
double even_step(std::span<const double> values, double tolerance = 0.1);
/// Whether the values count up from 0 or 1, as row numbers do.
bool counts(std::span<const double> values);

/// The text after `start`, up to one of `ends`; empty if `start` is not there.
std::string text_between(std::string_view text, std::string_view start, const char* ends);

}  // namespace cell3d
