// Text over the picture.
#pragma once

#include "cell3d/app/program.hpp"

namespace cell3d {

struct Overlays {
  bool shows_status = false;
  bool has_keys = false;  ///< Without them there is no hint of help, and no option has changed.
  std::string hint;       ///< It shows for a moment, at the top left.
  // These last until the next key.
  std::string message;
  std::vector<std::string> notices;
  std::vector<std::pair<std::string, std::string>> help;  ///< Keys and their meanings.
};

/// The status takes the last row. Text that does not fit there goes above it, since cut short it
/// would lie.
void draw_overlays(Frame& frame, const Overlays& overlays, const Status* status,
                   const std::string& options, const Style& style, Repertoire repertoire);

}  // namespace cell3d
