// Text over the picture.
#pragma once

#include "cell3d/app/program.hpp"

namespace cell3d {

struct Overlays {
  bool shows_status = false;
  // These last until the next key.
  std::string message;  ///< In place of the changed options.
  std::vector<std::string> notices;
  std::vector<std::pair<std::string, std::string>> help;  ///< Keys and their meanings.
};

/// The status takes the last row. Text that does not fit there goes above it, since cut short it
/// would lie.
void draw_overlays(Frame& frame, const Overlays& overlays, const std::optional<Status>& status,
                   const std::string& options, const Style& style, bool unicode);

}  // namespace cell3d
