#include "support/emulator.hpp"

#include <vterm.h>

#include <array>
#include <bit>

#include "cell3d/ansi/encoder.hpp"

namespace testing {
namespace {

using namespace cell3d;

Color color_of(const VTermColor& color) {
  if ((color.type & VTERM_COLOR_DEFAULT_MASK) != 0) return {};
  if (VTERM_COLOR_IS_RGB(&color)) {
    return {ColorDepth::truecolor, rgb(color.rgb.red, color.rgb.green, color.rgb.blue)};
  }
  return {color.indexed.idx < 16 ? ColorDepth::ansi16 : ColorDepth::ansi256, color.indexed.idx};
}

VTermScreenCallbacks make_callbacks() {
  VTermScreenCallbacks callbacks{};
  callbacks.settermprop = [](VTermProp property, VTermValue* value, void* user) {
    auto& emulator = *static_cast<Emulator*>(user);
    if (property == VTERM_PROP_CURSORVISIBLE) emulator.cursor_visible = value->boolean != 0;
    if (property == VTERM_PROP_ALTSCREEN) emulator.on_alternate_screen = value->boolean != 0;
    if (property == VTERM_PROP_MOUSE) emulator.reports_mouse = value->number != 0;
    return 1;
  };
  callbacks.moverect = [](VTermRect, VTermRect, void* user) {
    ++static_cast<Emulator*>(user)->scrolls;
    return 1;
  };
  return callbacks;
}

}  // namespace

Emulator::Emulator(Size size, bool has_alternate_screen)
    : terminal_(vterm_new(size.rows, size.columns), vterm_free) {
  static const VTermScreenCallbacks callbacks = make_callbacks();
  vterm_set_utf8(terminal_.get(), 1);
  VTermScreen* screen = vterm_obtain_screen(terminal_.get());
  vterm_screen_enable_altscreen(screen, has_alternate_screen ? 1 : 0);
  vterm_screen_set_callbacks(screen, &callbacks, this);
  vterm_screen_reset(screen, 1);
}

// libvterm 0.1 garbles a character that is split between two calls, so such a tail is held back.
void Emulator::feed(std::string_view bytes) {
  unfinished_ += bytes;
  std::size_t whole = unfinished_.size();
  for (std::size_t back = 1; back <= std::min<std::size_t>(3, unfinished_.size()); ++back) {
    const auto byte = static_cast<unsigned char>(unfinished_[unfinished_.size() - back]);
    if (static_cast<std::size_t>(std::countl_one(byte)) > back) whole = unfinished_.size() - back;
    if (std::countl_one(byte) != 1) break;
  }
  vterm_input_write(terminal_.get(), unfinished_.data(), whole);
  unfinished_.erase(0, whole);
}

void Emulator::resize(Size size) { vterm_set_size(terminal_.get(), size.rows, size.columns); }

std::string Emulator::take_replies() {
  std::array<char, 4096> bytes{};
  return {bytes.data(), vterm_output_read(terminal_.get(), bytes.data(), bytes.size())};
}

Frame Emulator::screen() const {
  Size size;
  vterm_get_size(terminal_.get(), &size.rows, &size.columns);
  Frame frame(size);
  for (int y = 0; y < size.rows; ++y) {
    for (int x = 0; x < size.columns; ++x) {
      VTermScreenCell cell{};
      vterm_screen_get_cell(vterm_obtain_screen(terminal_.get()), {y, x}, &cell);
      frame.at(x, y) = {cell.chars[0] == 0 ? U' ' : cell.chars[0], color_of(cell.fg),
                        color_of(cell.bg)};
      if (cell.attrs.reverse != 0)
        frame.at(x, y).background =
            color_of(cell.bg).is_default() ? cut_out : Color(ColorDepth::none, 2);
    }
  }
  return canonical(frame);
}

std::string Emulator::text() const { return text_of(screen()); }

std::pair<int, int> Emulator::cursor() const {
  VTermPos position{};
  vterm_state_get_cursorpos(vterm_obtain_state(terminal_.get()), &position);
  return {position.col, position.row};
}

bool Emulator::pen_is_plain() const {
  VTermValue foreground{};
  VTermValue background{};
  const VTermState* state = vterm_obtain_state(terminal_.get());
  vterm_state_get_penattr(state, VTERM_ATTR_FOREGROUND, &foreground);
  vterm_state_get_penattr(state, VTERM_ATTR_BACKGROUND, &background);
  VTermValue reverse{};
  vterm_state_get_penattr(state, VTERM_ATTR_REVERSE, &reverse);
  return reverse.boolean == 0 && color_of(foreground.color).is_default() &&
         color_of(background.color).is_default();
}

Cell canonical(Cell cell) {
  if (cell.glyph == U' ') cell.foreground = {};
  const char32_t other = complement(cell.glyph);
  if (other != 0 && other < cell.glyph && !cell.foreground.is_default() &&
      cell.background.depth() != ColorDepth::none) {
    cell = {other, cell.background, cell.foreground};
  }
  return cell;
}

Frame canonical(Frame frame) {
  for (Cell& cell : frame.cells) cell = canonical(cell);
  return frame;
}

std::string text_of(const Frame& frame) {
  Frame plain = frame;
  for (Cell& cell : plain.cells) cell = {cell.glyph, {}, {}};
  return encode_still(plain);
}

}  // namespace testing
