#pragma once

#include "app/settings.hpp"
#include "cell3d/terminal/capabilities.hpp"

namespace cell3d {

struct Stats {
  long drawn = 0;
  long dropped = 0;
  std::size_t bytes = 0;
  double seconds = 0;  ///< Spent drawing and encoding.
};

/// One run of a program: what to draw, and what the place it goes to can show.
struct Job {
  const Program& program;
  Scene& scene;
  Settings settings;
  Capabilities capabilities;
  Window window;
  Stats stats;

  /// The options where they are given, and the best that can be shown where they are not.
  [[nodiscard]] Style style() const;
  [[nodiscard]] bool can_show(Glyphs glyphs) const;
  [[nodiscard]] bool starts_moving() const { return !program.is_viewer || settings.spin; }

  /// The frame's size away from an interactive screen: `--size`, or the window less the prompt.
  [[nodiscard]] Size printed_size() const;
  [[nodiscard]] int prompt_row() const;
};

// The three ways out.

/// Writes frames to `name` as fast as they can be drawn.
void record(Job& job, const std::string& name, Format format);
/// Sends paced frames down the pipe on standard output.
void stream(Job& job);
/// Runs on the terminal, with keys and mouse.
void interact(Job& job);

}  // namespace cell3d
