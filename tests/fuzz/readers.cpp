// For libFuzzer: any bytes give a map that agrees with its own statistics and can be drawn, or an
// error that names the place.
#include <cstdlib>
#include <stdexcept>

#include "cell3d/heightmap/read.hpp"
#include "cell3d/scenes/renderer.hpp"
#include "cell3d/scenes/terrain.hpp"
#include "heightmap/readout.hpp"
#include "readers/formats.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace cell3d;
  if (size == 0) return 0;
  const int choices = data[0];
  ReadOptions options{.raster_module = "/none"};
  if (choices % 2 == 0) options.format = MapFormat::fdf;
  options.takes_log = choices % 32 == 25;
  options.step = choices >> 6;
  if (choices % 16 == 13) options.band = 2;
  if ((choices & 2) != 0) options.header = (choices & 4) != 0;
  const std::string_view bytes(reinterpret_cast<const char*>(data + 1), size - 1);
  if (bytes.starts_with("CDF")) return static_cast<void>(classic_netcdf_length(bytes)), 0;
  if (bytes.contains(" since "))
    return static_cast<void>(date_text(choices * 4e3 - 9e4, bytes, "")), 0;
  try {
    Heightmap map = parse_heightmap(bytes, "map", options);
    std::size_t heights = 0;
    for (const MapRow& row : map.rows) {
      for (int x = 0; x < map.columns; ++x) heights += std::isnan(row.height(x)) ? 0 : 1;
    }
    if (heights != map.statistics.count) std::abort();
    info_text(map);

    Terrain terrain(std::move(map));
    terrain.settings = {static_cast<Terrain::Projection>(choices >> 3 & 3),
                        static_cast<Terrain::Surface>(choices >> 5 & 1)};
    Frame frame({16, 6});
    Renderer(terrain, {.glyphs = Glyphs::blocks}).render({.circles = choices >= 128}, frame);
  } catch (const std::runtime_error& error) {
    if (!std::string_view(error.what()).starts_with("map:")) std::abort();
  }
  return 0;
}
