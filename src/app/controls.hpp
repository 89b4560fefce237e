#pragma once

#include "app/job.hpp"
#include "cell3d/terminal/input.hpp"

namespace cell3d {

/// The shared keys and the program's own, each with what it does.
std::vector<std::pair<std::string, std::string>> key_table(const Program& program);

/// What keys and the mouse do to the picture. Knows nothing of the terminal's bytes.
class Controls {
 public:
  explicit Controls(Job& job);

  [[nodiscard]] bool moving() const { return !paused_ && speed_ != 0; }
  void advance(double seconds) { shot_.time += seconds * speed_; }

  /// Returns false if the key quits.
  bool press(int key);
  void point(const Mouse& mouse);

  /// The scene, and over it the status line and the help.
  void draw(Frame& frame);

 private:
  void reset();
  void orbit(double yaw, double pitch);
  void pan(const Vec2& cells);
  void zoom(double factor, const Vec2& about);
  void change_view_about(const Vec2& position, const std::function<void()>& change);
  void next_glyphs();
  void next_palette();
  [[nodiscard]] Vec2 in_samples(const Vec2& cells) const;
  [[nodiscard]] Vec2 centre() const;
  [[nodiscard]] std::string view_options() const;

  Job& job_;
  Renderer renderer_;
  std::string palette_;  // the one in `renderer_`, if the user chose it
  Shot shot_;
  double speed_ = 1;
  bool paused_;
  bool shows_status_;
  bool shows_help_ = false;
  std::string message_;  // on the status line until the next key
  Mouse last_mouse_;
};

}  // namespace cell3d
