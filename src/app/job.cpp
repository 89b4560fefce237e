#include "app/job.hpp"

namespace cell3d {

bool Job::can_show(Glyphs glyphs) const {
  return glyphs == Glyphs::ascii ||
         (glyphs == Glyphs::blocks ? capabilities.blocks : capabilities.braille);
}

Style Job::style() const {
  const ColorDepth depth = settings.depth.value_or(capabilities.depth);
  // Blocks owe their looks to colour; with little of it, the ramp shades better.
  const Glyphs best = program.glyphs();
  const bool suits = can_show(best) && (best != Glyphs::blocks || depth >= ColorDepth::ansi256);
  return {.glyphs = settings.glyphs.value_or(suits ? best : Glyphs::ascii),
          .depth = depth,
          .background = settings.background.value_or(capabilities.background),
          .ramp = settings.ramp,
          .cell_aspect = settings.cell_aspect.value_or(window.cell_aspect)};
}

Size Job::printed_size() const {
  return settings.size.value_or(Size{std::min(window.size.columns, largest_size.columns),
                                     std::clamp(window.size.rows - 1, 1, largest_size.rows)});
}

int Job::prompt_row() const {
  return settings.size ? settings.size->rows - 1
                       : std::min(printed_size().rows, window.size.rows - 1);
}

}  // namespace cell3d
