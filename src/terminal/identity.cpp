#include "terminal/identity.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <climits>

namespace cell3d {
namespace {

using Version = std::pair<int, int>;
constexpr Version no_version{INT_MAX, 0};

// All of these have truecolor.
struct KnownTerminal {
  std::string_view name;  // how its answer to XTVERSION begins
  std::string_view term;
  Version wedges_since = no_version;
};

constexpr std::array<KnownTerminal, 9> known_terminals{{
    {.name = "alacritty", .term = "alacritty"},
    {.name = "contour", .term = "contour"},
    {.name = "foot", .term = "foot", .wedges_since = {1, 9}},
    {.name = "ghostty", .term = "xterm-ghostty", .wedges_since = {1, 0}},
    {.name = "kitty", .term = "xterm-kitty", .wedges_since = {0, 19}},
    {.name = "Konsole", .wedges_since = {25, 4}},
    {.name = "Rio", .term = "rio"},
    {.name = "VTE", .wedges_since = {6200, 0}},
    {.name = "WezTerm", .term = "wezterm", .wedges_since = {20210814, 0}},
}};

// The first number in `text`, and the one after its point.
Version version_in(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_of("0123456789"), text.size()));
  const char* const end = text.data() + text.size();
  Version version;
  const char* const rest = std::from_chars(text.data(), end, version.first).ptr;
  if (rest != end && *rest == '.') std::from_chars(rest + 1, end, version.second);
  return version;
}

}  // namespace

std::optional<Identity> identity_from_answer(std::string_view answer) {
  if (answer.starts_with("tmux") || answer.starts_with("screen")) return std::nullopt;
  const auto has_wedges = [answer](const KnownTerminal& known) {
    return answer.starts_with(known.name) && known.wedges_since != no_version &&
           version_in(answer) >= known.wedges_since;
  };
  // Any terminal that tells its name is recent enough for truecolor.
  return Identity{true, std::ranges::any_of(known_terminals, has_wedges),
                  answer.starts_with("XTerm")};
}

Identity identity_from_term(std::string_view term) {
  const auto known = std::ranges::find(known_terminals, term, &KnownTerminal::term);
  if (term.empty() || known == known_terminals.end()) return {};
  return {true, known->wedges_since != no_version};
}

}  // namespace cell3d
