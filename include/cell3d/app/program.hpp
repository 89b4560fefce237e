#pragma once

#include "cell3d/app/option.hpp"
#include "cell3d/cells/style.hpp"
#include "cell3d/scenes/renderer.hpp"

namespace cell3d {

struct Example {
  std::string command;
  std::string purpose;
};

/// A key that is not simply the step of an option. It replaces a shared key of the same letter.
struct KeyBinding {
  std::string keys;  ///< One character for each key.
  std::string help;  ///< Empty for an addition to what a shared key does.
  /// Changes the scene, and may change the view. The picture is drawn again afterwards.
  std::function<void(char key, View& view)> press;
};

/// What a program puts on the status line, beside the view.
struct Status {
  std::string title;
  /// The legend: labels for the two ends of a scale, and the colours between them.
  std::string low;
  std::string high;
  std::vector<Rgb> colors;
  std::vector<std::string> facts;
  std::optional<double> north;  ///< In degrees clockwise from the top of the screen.
  /// These take rows of their own, over the picture.
  std::string readout;
  std::string alert;
  /// What the values are. It goes before the legend if there is room, and else on a row of its own.
  std::string subject;
};

/// The steps that a viewer has to show.
struct Series {
  int count = 1;
  int first = 0;
  bool plays = false;  ///< They follow each other, once a loop.
};

/// What sets one program apart. Only `name` and `open` are needed.
struct Program {
  std::string name;
  std::string summary;
  /// Called once the options are set.
  /// Throw std::invalid_argument for bad usage, and anything else for bad input.
  std::function<Scene*()> open;
  std::vector<Option> options;
  std::vector<KeyBinding> keys;
  std::vector<Example> examples;
  std::string version;   ///< For `--version`.
  std::string footnote;  ///< The last line of `--help`.

  /// A viewer's scene does not move by itself. It starts at rest, with its status line on.
  bool is_viewer = false;
  std::function<Status(const Palette&)> status;
  /// What was odd about the input. It goes to standard error, and over the picture until a key.
  std::function<std::vector<std::string>()> notices;
  /// Describes what is at a screen position of the last frame, in samples.
  std::function<std::string(const Renderer&, const Vec2& position)> describe_point;
  /// Text to write instead of a picture, if the options ask for that.
  std::function<std::optional<std::string>()> report;
  /// The files that have been read for the picture, which `--output` must not replace.
  std::function<std::vector<std::string>()> input_files;

  /// Called before each frame, to change the scene. Only a recording may wait for slow work.
  std::function<void(const Shot&, bool may_wait)> prepare;
  /// `prepare` finds the step to show in its shot.
  std::function<Series()> series;
  /// Whether the options make the scene change by itself, so that a pipe gets a stream and not a
  /// still.
  std::function<bool()> is_live;
};

/// Has a frame drawn soon, also at rest. Any thread may call it.
void request_frame();

/// All of `main`: options, keys, output modes, recording, errors. Returns the exit status.
int run(const Program& program, int argc, char** argv);

}  // namespace cell3d
