#pragma once

#include "app/presenter.hpp"
#include "terminal/input.hpp"

namespace cell3d {

/// The view after one of the keys that orbit and zoom; none for any other key.
std::optional<View> steered(View view, int key);

class Controls;

struct KeyRow {
  std::string label;
  std::string help;
  std::u32string keys;
  /// It is told which of the keys was pressed. Rows that the screen or the mouse serves have none.
  std::function<void(Controls&, int which)> act;
};

/// The shared keys and the program's own.
std::vector<KeyRow> key_table(const Program& program);

/// What keys and the mouse do to the settings. Knows nothing of the terminal's bytes.
class Controls {
 public:
  explicit Controls(Presenter& presenter);

  /// Returns false if the key quits.
  bool press(int key);
  void point(const Mouse& mouse);

 private:
  friend std::vector<KeyRow> key_table(const Program& program);

  void reset();
  [[nodiscard]] Glyphs look_of(Glyphs glyphs) const;
  void next_glyphs();
  void next_palette();
  void toggle_help();
  void set_speed(double factor);
  void pause_or_go_on();
  void look(const View& wanted);
  void pan(const Vec2& cells);
  void zoom(double factor, const Vec2& about);
  void set_view_about(const Vec2& position, View wanted);
  [[nodiscard]] View view() const { return presenter_.shot().view; }
  [[nodiscard]] Camera camera(const View& from) const;
  [[nodiscard]] Vec2 in_samples(const Vec2& cells) const;
  [[nodiscard]] Vec2 centre() const;

  Presenter& presenter_;
  Settings& settings_;
  std::vector<KeyRow> table_;
  bool showed_help_ = false;
  bool quits_ = false;
  Mouse last_mouse_;
};

}  // namespace cell3d
