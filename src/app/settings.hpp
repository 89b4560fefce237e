// The options that all programs share.
#pragma once

#include "cell3d/app/program.hpp"
#include "cell3d/record/recorder.hpp"

namespace cell3d {

inline constexpr Size largest_size{1000, 500};
inline constexpr Range zoom_range{0.01, 100'000};
inline constexpr Range speed_range{-1000, 1000};
inline constexpr Range pan_range{-1000, 1000};

/// `number` to so many decimals, which it then prints with.
double rounded(double number, int decimals);

/// How the view differs from the scene's own.
struct CameraSettings {
  std::optional<double> yaw, pitch, roll;
  double zoom = 1;
  Vec2 pan{0, 0};
};

/// An empty optional leaves the choice to the program, the scene or the terminal.
struct Settings {
  std::optional<Size> size;
  std::optional<Glyphs> glyphs;
  std::u32string ramp = Style().ramp;
  std::optional<ColorDepth> depth;
  std::string palette;
  std::optional<Background> background;
  std::optional<bool> wedges;
  std::optional<double> cell_aspect;

  CameraSettings camera;
  std::string to;  ///< The camera options that a move ends at.

  double fps = 25;
  double speed = 1;
  double time = 0;
  std::optional<long> frames;
  std::optional<double> duration;
  bool legend = false;
  bool still = false;
  bool spin = false;

  std::string output;
  std::optional<Format> format;
  std::string font = Recording().font;
  double font_size = Recording().font_size;
  std::optional<glm::ivec2> image_size;

  double bandwidth = infinity;
  bool screensaver = false;
  bool mouse = true;
  bool asks = true;  ///< Whether queries may be sent to the terminal.
  bool stats = false;

  /// The scene's own view, but for what the options change.
  [[nodiscard]] View view(const Scene& scene) const;
  /// These settings with the options of `to` applied. Throws std::invalid_argument if `to` is
  /// malformed.
  [[nodiscard]] Settings arrived() const;
  /// The number of frames that `--frames` and `--duration` allow, if either is given.
  [[nodiscard]] std::optional<long> length() const;
};

struct OptionGroup {
  std::string title;
  std::vector<Option> options;
};

/// The program's own options, then the shared ones, which write to `settings`.
std::vector<OptionGroup> option_groups(const Program& program, Settings& settings);

/// The format that `--format` or the extension of `--output` names, if either does.
std::optional<Format> named_format(const Settings& settings);
/// The same, but text for a device or standard output. Throws std::invalid_argument for none.
Format output_format(const Settings& settings);

}  // namespace cell3d
