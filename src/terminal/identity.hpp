// What is known of terminals by their names.
#pragma once

#include <optional>
#include <string_view>

namespace cell3d {

struct Identity {
  bool has_truecolor = false;
  bool has_wedges = false;        ///< It draws U+1FB3C to U+1FB67 itself, whatever the font.
  bool has_short_blocks = false;  ///< See `Style`.
};

/// From an answer to XTVERSION, such as `foot(1.13.1)`. A multiplexer's gives none, since it does
/// not tell what is behind it. It never allocates.
std::optional<Identity> identity_from_answer(std::string_view answer);

/// From a value of TERM that only one terminal sets.
Identity identity_from_term(std::string_view term);

}  // namespace cell3d
