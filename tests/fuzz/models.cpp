// For libFuzzer: any bytes give a model that can be drawn, or an error.
#include "cell3d/scenes/renderer.hpp"
#include "models/assemble.hpp"
#include "models/formats/formats.hpp"
#include "models/stand.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace cell3d;
  if (size < 2) return 0;
  const int choices = data[0];
  const std::string_view bytes(reinterpret_cast<const char*>(data + 1), size - 1);
  Input input = Input::from_memory(bytes, "model");
  Import model{.files = {"/none/model"}};
  try {
    if (choices % 4 == 0) read_stl(input, bytes.size(), model);
    if (choices % 4 == 1) read_ply(input, bytes.size(), model);
    if (choices % 4 == 2) read_obj(input, model);
    if (choices % 4 == 3) read_cloud(input, model);
    assemble(model);
  } catch (const std::runtime_error&) {
    return 0;
  }
  count_vertices(model);
  Stand stand;
  stand.figure = std::make_shared<Figure>(std::move(model));
  stand.settings.look = static_cast<Stand::Look>(choices / 4 % 3);
  Frame frame({12, 4});
  Renderer(stand, {.glyphs = Glyphs::halves}).render({}, frame);
  return 0;
}
