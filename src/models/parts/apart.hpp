#pragma once

#include "models/import.hpp"

namespace cell3d {

/// Has `read` change `model` in a process of its own, with time and memory in proportion to a file
/// of this size. Throws BadModel if that fails in any way.
void read_apart(Import& model, std::size_t bytes, const Progress& progress,
                const std::function<void()>& read);

/// In that process, raises its limits to suit a further file of this size.
void allow_for_file(std::size_t bytes);

}  // namespace cell3d
