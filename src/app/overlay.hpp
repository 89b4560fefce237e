// Text over the picture.
#pragma once

#include "cell3d/app/program.hpp"

namespace cell3d {

/// Fills the last row. Options that do not fit there go above it, since cut short they would lie.
void draw_status(Frame& frame, const Status& status, const Style& style, bool unicode);

/// A box of keys and their meanings, in the middle of the frame.
void draw_help(Frame& frame, const std::vector<std::pair<std::string, std::string>>& keys);

}  // namespace cell3d
