#pragma once

#include "app/overlay.hpp"
#include "app/settings.hpp"
#include "cell3d/scenes/timeline.hpp"
#include "terminal/capabilities.hpp"

namespace cell3d {

struct Stats {
  long drawn = 0;
  long dropped = 0;
  std::size_t bytes = 0;
  double seconds = 0;  ///< Spent drawing and encoding.
};

/// The one way from settings to frames, for a screen, a pipe or a recording. Whatever changes the
/// picture changes the settings, so those, as options, always give the picture back.
class Presenter {
 public:
  Presenter(const Program& shown, Settings& chosen);

  const Program& program;
  Settings& settings;
  const Settings given;  ///< As the command line left them.
  Scene& scene;
  Capabilities capabilities;
  Window window;
  Overlays overlays;
  Stats stats;
  bool is_recording = false;
  bool is_only_frame = false;

  /// The picture `seconds` after the start, which must never go back.
  const Frame& frame_at(double seconds);
  /// The last frame again, by the settings as they now are, and with no text over it.
  const Frame& picture();
  void resize(Size size) { frame_.resize(size); }
  /// `--size`, or the window less a row for the prompt.
  [[nodiscard]] Size printed_size() const;
  [[nodiscard]] int prompt_row() const;

  /// The options where they are given, and the best that can be shown where they are not.
  [[nodiscard]] Style style() const;
  [[nodiscard]] Glyphs best_glyphs() const;
  /// What the settings make of time, and the shot at the last frame's.
  [[nodiscard]] Timeline timeline() const;
  [[nodiscard]] Shot shot() const { return timeline().at(clock_); }
  /// It holds the last frame's samples and camera.
  [[nodiscard]] const Renderer& renderer() const { return renderer_; }

  /// Ends any move, and changes the settings that differ from this view.
  void set_view(const View& wanted);
  /// A still subject that is not paused spins.
  /// Time goes on from the last frame's, or from `time`. Call it when the speed changes.
  void restart(bool paused, std::optional<double> time = {});
  /// Sets the speed at which this many frames make one seamless loop.
  void loop_in(long frames);

 private:
  [[nodiscard]] bool has_status_row() const {
    return overlays.shows_status && frame_.size.rows > 2;
  }
  [[nodiscard]] std::string changed_options() const;

  std::vector<std::pair<Option, std::string>> options_;  // each with the arguments it began as
  Renderer renderer_;
  Frame frame_;
  bool is_paused_ = false;
  std::optional<long> loop_frames_;
  std::optional<View> destination_;
  double clock_ = 0;             // at the last frame
  std::optional<double> since_;  // when the scene's time was `settings.time`; else the next frame
};

/// Throws if `output` is one of the files that have been read for the picture.
void refuse_to_replace_input(const Program& program, const Settings& settings,
                             const std::string& output);

// The three ways out.

/// Writes frames to `name` as fast as they can be drawn.
void record(Presenter& presenter, const std::string& name, Format format);
/// Sends paced frames down the pipe on standard output.
void stream(Presenter& presenter);
/// Runs on the terminal, with keys and mouse.
void interact(Presenter& presenter);

}  // namespace cell3d
