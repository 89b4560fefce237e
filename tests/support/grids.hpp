// Scientists' files, as ncgen, numpy and GDAL's tools make them, and what is read from them.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ranges>

#include "cell3d/heightmap/read.hpp"
#include "heightmap/readout.hpp"
#include "support/checks.hpp"
#include "support/process.hpp"

namespace testing {

class Grids {
 public:
  // A netCDF file from the body of its CDL.
  std::string netcdf(const std::string& body, const std::string& kind = "classic") {
    const std::string name = fmt::format("g{}.nc", ++count_);
    scratch.write("g.cdl", "netcdf g { " + body + " }");
    shell(fmt::format("ncgen -k {} -o {} g.cdl", kind, name));
    return scratch / name;
  }
  void shell(const std::string& commands) const {
    const Outcome outcome = run("cd " + scratch / "" + " && set -e && " + commands);
    REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
  }
  void python(const std::string& code) const {
    scratch.write("make.py", "import numpy as np\n" + code);
    shell("/usr/bin/python3 make.py");
  }

  Scratch scratch;

 private:
  int count_ = 0;
};

inline cell3d::Heightmap grid_of(const std::string& path, cell3d::ReadOptions options = {}) {
  options.raster_module = CELL3D_GDAL_MODULE;
  return read_heightmap(path, options);
}

inline std::string rows_of(const cell3d::Heightmap& map) {
  std::vector<std::string> rows;
  for (const cell3d::MapRow& row : map.rows) {
    const auto values =
        std::views::transform(row.heights, [&](float height) { return map.value_of(height); });
    rows.push_back(fmt::format("{:g}", fmt::join(values, " ")));
  }
  return fmt::format("{}", fmt::join(rows, " / "));
}

inline std::string summit_of(const cell3d::Heightmap& map) {
  return place_text(map, *extreme_point(map, true));
}

inline std::string status_of(const std::string& arguments) {
  const std::string text = run("fdf-term --legend --size 140x20 --format txt " + arguments).out;
  return text.substr(text.rfind('\n', text.size() - 2) + 1);
}

inline const std::string east_and_north = R"(a:units = "degrees_east"; b:units = "degree_N";)";

}  // namespace testing
