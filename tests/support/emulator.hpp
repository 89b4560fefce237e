#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "cell3d/cells/frame.hpp"

struct VTerm;

namespace testing {

/// A terminal that is not ours: libvterm.
class Emulator {
 public:
  explicit Emulator(cell3d::Size size, bool has_alternate_screen = true);
  Emulator(const Emulator&) = delete;
  Emulator& operator=(const Emulator&) = delete;

  void feed(std::string_view bytes);
  void resize(cell3d::Size size);
  /// What the terminal has answered since the last call.
  std::string take_replies();

  /// The screen, in the form that `canonical` gives.
  [[nodiscard]] cell3d::Frame screen() const;
  [[nodiscard]] std::string text() const;
  [[nodiscard]] bool shows(std::string_view words) const { return text().contains(words); }
  [[nodiscard]] std::pair<int, int> cursor() const;

  bool cursor_visible = true;
  bool on_alternate_screen = false;
  bool reports_mouse = false;
  bool pen_is_plain() const;
  int scrolls = 0;

 private:
  std::shared_ptr<VTerm> terminal_;
  std::string unfinished_;
};

/// Of the ways to write a cell that look the same, always the same one.
cell3d::Cell canonical(cell3d::Cell cell);
cell3d::Frame canonical(cell3d::Frame frame);

/// The glyphs alone, a line a row.
std::string text_of(const cell3d::Frame& frame);

}  // namespace testing
