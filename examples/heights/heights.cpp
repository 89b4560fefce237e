// Prints a picture of heights that are in memory, or of the map that is named.
#include <cell3d/ansi/encoder.hpp>
#include <cell3d/heightmap/read.hpp>
#include <cell3d/scenes/renderer.hpp>
#include <cell3d/scenes/terrain.hpp>
#include <iostream>

int main(int argc, char** argv) try {
  const std::vector<double> heights{0, 0, 0, 0, 0, 3, 2, 0, 0, 0, 0, 0};
  cell3d::Terrain terrain(argc > 1 ? cell3d::read_heightmap(argv[1])
                                   : cell3d::make_heightmap(std::mdspan(heights.data(), 3, 4)));
  cell3d::Renderer renderer(terrain, {.glyphs = terrain.glyphs()});
  cell3d::Frame frame({60, 20});
  renderer.render({}, frame);
  std::cout << cell3d::encode_still(frame) << terrain.map().columns << 'x'
            << terrain.map().row_count() << " points\n";
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
