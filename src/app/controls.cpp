#include "app/controls.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

namespace cell3d {
namespace {

constexpr double orbit_step = 5;  // degrees a key
constexpr double drag_step = 2;   // degrees a column
constexpr double zoom_step = 1.25;
const Vec2 pan_step(4, 2);  // cells a key

const std::array<Vec2, 4> left_down_up_right{{{1, 0}, {0, -1}, {0, 1}, {-1, 0}}};
const std::u32string orbit_keys{key_left, key_down, key_up, key_right, 'h', 'j', 'k', 'l'};
const std::u32string zoom_keys = U"+=-_";

KeyRow own_row(const std::string& keys, const std::string& help, const decltype(KeyRow::act)& act) {
  return {fmt::format("{}", fmt::join(keys, " ")), help, {keys.begin(), keys.end()}, act};
}

}  // namespace

std::optional<View> steered(View view, int key) {
  if (const auto which = orbit_keys.find(static_cast<char32_t>(key)); which != orbit_keys.npos) {
    view.yaw += orbit_step * left_down_up_right[which % 4].x;
    view.pitch += orbit_step * left_down_up_right[which % 4].y;
    return view;
  }
  if (!zoom_keys.contains(static_cast<char32_t>(key))) return std::nullopt;
  const bool zooms_in = key == '+' || key == '=';
  view.zoom = scaled_number(view.zoom, zooms_in ? zoom_step : 1 / zoom_step, zoom_range);
  return view;
}

std::vector<KeyRow> key_table(const Program& program) {
  std::vector<KeyRow> own;
  for (const Option& option : program.options) {
    if (option.keys.empty()) continue;
    if (!option.step)
      throw std::logic_error(option.name + " has keys, but no step for them to take");
    own.push_back(own_row(option.keys, option.key_help, [&option](Controls&, int which) {
      option.step(which + 1 == std::ssize(option.keys) ? 1 : -1);
    }));
  }
  for (const KeyBinding& binding : program.keys) {
    own.push_back(own_row(binding.keys, binding.help, [&binding](Controls& c, int which) {
      View view = c.view();
      binding.press(binding.keys[which], view);
      if (view != c.view()) c.presenter_.set_view(view);
    }));
  }
  if (program.describe_point) own.push_back({"click", "Describe the point"});

  std::vector<KeyRow> table{
      {"arrows, h j k l, drag", "Orbit", orbit_keys,
       [](Controls& c, int which) { c.look(*steered(c.view(), orbit_keys[which])); }},
      {"w a s d, right drag", "Pan", U"aswd",
       [](Controls& c, int which) { c.pan(pan_step * left_down_up_right[which]); }},
      {"+ -, wheel", "Zoom", zoom_keys,
       [](Controls& c, int which) { c.look(*steered(c.view(), zoom_keys[which])); }},
      {"space", program.is_viewer ? "Spin or stop" : "Pause or go on", U" ",
       [](Controls& c, int) { c.pause_or_go_on(); }},
      {"[ ]", "Slower, faster", U"[]",
       [](Controls& c, int which) { c.set_speed(which == 0 ? 1 / 1.5 : 1.5); }},
  };
  // The program's own keys are listed between those that move and the rest.
  const auto own_place = std::ssize(table);
  table.append_range(std::vector<KeyRow>{
      {"g", "Next glyphs", U"g", [](Controls& c, int) { c.next_glyphs(); }},
      {"c", "Next palette", U"c", [](Controls& c, int) { c.next_palette(); }},
      {"r", "Reset the view and the time", U"r", [](Controls& c, int) { c.reset(); }},
      {"i", "Status line", U"i",
       [](Controls& c, int) { c.presenter_.overlays.shows_status ^= true; }},
      {"?", "Help", U"?", [](Controls& c, int) { c.toggle_help(); }},
      {"Ctrl-L", "Repaint"},
      {"Ctrl-Z", "Suspend"},
      {"q, Esc, Ctrl-C", "Quit", U"\x1bqQ",
       [](Controls& c, int which) { c.quits_ = which > 0 || !c.showed_help_; }},
  });
  for (KeyRow& shared : table) {
    for (char32_t& key : shared.keys) {
      const auto takes = [key](const KeyRow& row) {
        return !row.help.empty() && row.keys.contains(key);
      };
      if (std::ranges::any_of(own, takes)) key = ~0U;
    }
  }
  table.insert_range(table.begin() + own_place, own);
  return table;
}

Controls::Controls(Presenter& presenter)
    : presenter_(presenter), settings_(presenter.settings), table_(key_table(presenter.program)) {}

bool Controls::press(int key) {
  Overlays& overlays = presenter_.overlays;
  showed_help_ = !overlays.help.empty();
  overlays = {.shows_status = overlays.shows_status, .has_keys = true};
  const View home = presenter_.scene.home();
  for (const KeyRow& row : table_) {
    const std::size_t which = row.keys.find(static_cast<char32_t>(key));
    if (which != row.keys.npos) row.act(*this, static_cast<int>(which));
  }
  // A new projection, say, is best seen from its own angle.
  if (presenter_.scene.home() != home) presenter_.set_view(presenter_.scene.home());
  return !quits_;
}

void Controls::point(const Mouse& mouse) {
  const Mouse last = std::exchange(last_mouse_, mouse);
  const Vec2 position = in_samples({mouse.x + 0.5, mouse.y + 0.5});
  const Vec2 moved(mouse.x - last.x, mouse.y - last.y);
  const Renderer& renderer = presenter_.renderer();
  presenter_.overlays.notices.clear();
  if (mouse.action == Mouse::wheel_up || mouse.action == Mouse::wheel_down) {
    zoom(mouse.action == Mouse::wheel_up ? zoom_step : 1 / zoom_step, position);
  } else if (mouse.action == Mouse::drag && mouse.primary) {
    View wanted = view();
    wanted.yaw -= drag_step * moved.x;
    wanted.pitch += drag_step * moved.y * renderer.style().cell_aspect;
    look(wanted);
  } else if (mouse.action == Mouse::drag) {
    pan(moved);
  } else if (mouse.action == Mouse::release && last.action == Mouse::press && last.primary &&
             presenter_.program.describe_point && renderer.camera()) {
    presenter_.overlays.message = presenter_.program.describe_point(renderer, position);
  }
}

void Controls::reset() {
  const Settings& given = presenter_.given;
  settings_.camera = given.camera;
  settings_.speed = given.speed;
  const bool is_stopped = presenter_.timeline().is_stopped();
  // A viewer at rest goes back to its first lens, which need not suit every yaw.
  if (is_stopped && presenter_.program.is_viewer) settings_.spin = false;
  presenter_.restart(is_stopped, given.time);
}

// During a move of the camera, this stops everything where it is.
void Controls::pause_or_go_on() {
  const Timeline timeline = presenter_.timeline();
  presenter_.restart(timeline.trip || !timeline.is_stopped());
  presenter_.set_view(view());
}

// A setting that comes round to its automatic value is automatic again, if it began so.

// The glyph set that gives the same picture as `glyphs`, and is first among those that do.
Glyphs Controls::look_of(Glyphs glyphs) const {
  if (!presenter_.style().is_colorful()) return glyph_set(glyphs).colorless;
  const Canvas& canvas = presenter_.renderer().canvas();
  const bool has_dots =
      std::ranges::any_of(std::span(canvas.inks(0), 1UL * canvas.width() * canvas.height()),
                          [](Ink ink) { return mark_of(ink) > Mark::surface; });
  const bool needs_dots = has_dots || presenter_.scene.glyphs() == Glyphs::mixed;
  return glyphs == Glyphs::mixed && !needs_dots ? Glyphs::blocks : glyphs;
}

void Controls::next_glyphs() {
  const Glyphs before = look_of(presenter_.style().glyphs);
  Glyphs glyphs = before;
  do {
    glyphs = static_cast<Glyphs>((static_cast<std::size_t>(glyphs) + 1) % glyph_sets.size());
  } while (!presenter_.capabilities.can_show(glyphs) || look_of(glyphs) != glyphs);
  settings_.glyphs = glyphs;
  if (!presenter_.given.glyphs && glyphs == presenter_.best_glyphs()) settings_.glyphs.reset();
  presenter_.overlays.hint = fmt::format("glyphs: {}{}", glyph_set(glyphs).name,
                                         glyphs == before ? ", the only ones here" : "");
}

void Controls::next_palette() {
  auto names = Palette::names();
  if (presenter_.given.palette.starts_with('#')) names.push_back(presenter_.given.palette);
  const std::string own = presenter_.scene.palette();
  std::string& chosen = settings_.palette;
  const Frame before = presenter_.picture();
  auto place = std::ranges::find(names, chosen.empty() ? own : chosen) - names.begin();
  bool looks_new = false;
  for (std::size_t tried = 0; tried < names.size() && !looks_new; ++tried) {
    place = (place + 1) % std::ssize(names);
    chosen = names[place];
    looks_new = presenter_.picture() != before;
  }
  presenter_.overlays.hint = looks_new ? "palette: " + chosen : "all palettes look the same here";
  if (presenter_.given.palette.empty() && chosen == own) chosen.clear();
}

void Controls::toggle_help() {
  for (const KeyRow& row : table_) {
    if (!showed_help_ && !row.help.empty())
      presenter_.overlays.help.emplace_back(row.label, row.help);
  }
}

void Controls::set_speed(double factor) {
  presenter_.restart(presenter_.timeline().is_stopped());
  double& speed = settings_.speed;
  speed = speed == 0 && factor > 1 ? 0.25 : scaled_number(speed, factor, speed_range);
}

Camera Controls::camera(const View& from) const {
  Shot shot = presenter_.shot();
  shot.view = from;
  return aim(presenter_.scene, presenter_.renderer().canvas().viewport(), shot);
}

Vec2 Controls::in_samples(const Vec2& cells) const {
  return cells * Vec2(presenter_.renderer().canvas().viewport().cell);
}

Vec2 Controls::centre() const {
  const Canvas& canvas = presenter_.renderer().canvas();
  return Vec2(canvas.width(), canvas.height()) / 2.0;
}

// Goes to a view, panned so that what was at `position` is there still.
void Controls::set_view_about(const Vec2& position, View wanted) {
  const Canvas& canvas = presenter_.renderer().canvas();
  if (!presenter_.renderer().camera()) return presenter_.set_view(wanted);
  const double depth = canvas.depth_at(position.x, position.y);
  const Vec3 anchor =
      camera(view()).unproject({position.x, position.y, std::abs(depth) < 4 ? depth : 0});
  if (const Camera after = camera(wanted); after.faces(anchor)) {
    const ScreenPoint seen = after.project(anchor);
    const Vec2 slip((seen.x - position.x), (position.y - seen.y) * canvas.viewport().aspect);
    wanted.pan += slip * after.w(anchor) / after.scale();
  }
  presenter_.set_view(wanted);
}

// Once the scene's centre is left behind, orbit and zoom about what is in the middle of the screen.
void Controls::look(const View& wanted) {
  if (wanted.pan == Vec2(0)) return presenter_.set_view(wanted);
  set_view_about(centre(), wanted);
}

// Moves the picture by so many cells.
void Controls::pan(const Vec2& cells) {
  if (!presenter_.renderer().camera()) return;
  View wanted = view();
  const Camera now = camera(wanted);
  wanted.pan += in_samples(cells) * Vec2(-1, now.viewport().aspect) / now.scale();
  presenter_.set_view(wanted);
}

void Controls::zoom(double factor, const Vec2& about) {
  View wanted = view();
  wanted.zoom = scaled_number(wanted.zoom, factor, zoom_range);
  if (about == centre()) return look(wanted);
  set_view_about(about, wanted);
}

}  // namespace cell3d
