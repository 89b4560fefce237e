// The readers. Each adds to a model that so far holds only its file's name, or throws BadModel.
#pragma once

#include "models/import.hpp"
#include "readers/input.hpp"

namespace cell3d {

void read_stl(Input& input, std::size_t bytes, Import& model);
void read_ply(Input& input, std::size_t bytes, Import& model);
void read_obj(Input& input, Import& model);
/// Lines of x, y and z, perhaps with colours.
void read_cloud(Input& input, Import& model);
void read_3mf(Input input, Import& model);

}  // namespace cell3d

/// All that the glTF and assimp modules export. Their libraries take longer to load than a small
/// model takes to show. False leaves the file to another reader.
extern "C" bool cell3d_read_model(cell3d::Import& model);
