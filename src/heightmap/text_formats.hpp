#pragma once

#include "cell3d/heightmap/read.hpp"
#include "heightmap/lines.hpp"

namespace cell3d {

Heightmap read_fdf(LineReader& reader, const ReadOptions& options);
Heightmap read_table(LineReader& reader, const ReadOptions& options);

}  // namespace cell3d
