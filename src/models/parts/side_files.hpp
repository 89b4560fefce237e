// The files that a model names: materials, buffers and textures.
#pragma once

#include <string_view>

#include "models/import.hpp"

namespace cell3d {

/// Whether it is a regular file within the limit, so that no model can name a pipe or a device to
/// wait on. If so, it joins the model's files.
bool admit_file(Import& model, const std::string& path);

/// The admitted file that a name in the model stands for. The name may be a path on the machine
/// that the model was made on, and that machine may not have minded case.
std::optional<std::string> find_side_file(Import& model, const std::string& name);

/// The place among the model's textures of a PNG, JPEG, WebP, TGA or BMP image. If it cannot be
/// read, that is -1, and the model gets a notice.
int add_texture(Import& model, std::string_view bytes, const std::string& name);
int add_texture_file(Import& model, const std::string& name);

std::string bytes_of_file(const std::string& path);

}  // namespace cell3d
