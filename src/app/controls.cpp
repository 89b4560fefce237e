#include "app/controls.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <glm/common.hpp>

#include "app/overlay.hpp"

namespace cell3d {
namespace {

constexpr double orbit_step = 5;  // degrees a key
constexpr double drag_step = 2;   // degrees a column
constexpr double zoom_step = 1.25;
const Vec2 pan_step(4, 2);  // cells a key

double clamped(double value, Range range) { return std::clamp(value, range.low, range.high); }

}  // namespace

Controls::Controls(Job& job)
    : job_(job),
      renderer_(job.scene, job.style(), job.settings.palette),
      palette_(job.settings.palette),
      paused_(!job.starts_moving()),
      shows_status_(job.program.is_viewer && !job.settings.screensaver) {
  reset();
}

void Controls::reset() {
  shot_ = {job_.settings.time, job_.settings.view(job_.scene), !paused_};
  speed_ = job_.settings.speed;
}

std::vector<std::pair<std::string, std::string>> key_table(const Program& program) {
  std::vector<std::pair<std::string, std::string>> table{
      {"arrows, h j k l, drag", "Orbit"},
      {"w a s d, right drag", "Pan"},
      {"+ -, wheel", "Zoom"},
      {"space", program.is_viewer ? "Spin or stop" : "Pause or go on"},
      {"[ ]", "Slower, faster"},
  };
  for (const KeyBinding& binding : program.keys) {
    if (binding.help.empty()) continue;
    table.emplace_back(fmt::format("{}", fmt::join(binding.keys, " ")), binding.help);
  }
  if (program.describe_point) table.emplace_back("click", "Describe the point");
  table.insert(table.end(), {{"g", "Next glyphs"},
                             {"c", "Next palette"},
                             {"r", "Reset the view"},
                             {"i", "Status line"},
                             {"?", "Help"},
                             {"Ctrl-L", "Repaint"},
                             {"Ctrl-Z", "Suspend"},
                             {"q, Esc, Ctrl-C", "Quit"}});
  return table;
}

bool Controls::press(int key) {
  message_.clear();
  const bool showed_help = std::exchange(shows_help_, false);
  // clang-format off
  switch (key) {
    case 'q': case 'Q': return false;
    case key_escape: return showed_help;
    case key_left: case 'h': orbit(orbit_step, 0); break;
    case key_right: case 'l': orbit(-orbit_step, 0); break;
    case key_up: case 'k': orbit(0, orbit_step); break;
    case key_down: case 'j': orbit(0, -orbit_step); break;
    case 'w': pan({0, pan_step.y}); break;
    case 'a': pan({pan_step.x, 0}); break;
    case 's': pan({0, -pan_step.y}); break;
    case 'd': pan({-pan_step.x, 0}); break;
    case '+': case '=': zoom(zoom_step, centre()); break;
    case '-': case '_': zoom(1 / zoom_step, centre()); break;
    case ' ': paused_ = !paused_; shot_.steady = true; break;
    case '[': speed_ /= 1.5; break;
    case ']': speed_ = speed_ == 0 ? 0.25 : clamped(speed_ * 1.5, speed_range); break;
    case 'r': reset(); break;
    case 'g': next_glyphs(); break;
    case 'c': next_palette(); break;
    case 'i': shows_status_ = !shows_status_; break;
    case '?': shows_help_ = !showed_help; break;
    default: break;
  }
  // clang-format on
  for (const KeyBinding& binding : job_.program.keys) {
    if (key < 0x80 && binding.keys.find(static_cast<char>(key)) != std::string::npos) {
      binding.press(static_cast<char>(key), shot_.view);
    }
  }
  return true;
}

void Controls::point(const Mouse& mouse) {
  const Mouse last = std::exchange(last_mouse_, mouse);
  const Vec2 position = in_samples({mouse.x + 0.5, mouse.y + 0.5});
  const Vec2 moved(mouse.x - last.x, mouse.y - last.y);
  if (mouse.action == Mouse::wheel_up || mouse.action == Mouse::wheel_down) {
    zoom(mouse.action == Mouse::wheel_up ? zoom_step : 1 / zoom_step, position);
  } else if (mouse.action == Mouse::drag && mouse.primary) {
    orbit(-drag_step * moved.x, drag_step * moved.y * renderer_.style().cell_aspect);
  } else if (mouse.action == Mouse::drag) {
    pan(moved);
  } else if (mouse.action == Mouse::release && last.action == Mouse::press && last.primary &&
             job_.program.describe_point && renderer_.camera()) {
    message_ = job_.program.describe_point(renderer_, position);
  }
}

Vec2 Controls::in_samples(const Vec2& cells) const {
  const Viewport per_cell = renderer_.style().viewport({1, 1});
  return cells * Vec2(per_cell.width, per_cell.height);
}

Vec2 Controls::centre() const {
  return Vec2(renderer_.canvas().width(), renderer_.canvas().height()) / 2.0;
}

// Changes the view, then pans so that what was at `position` is there still.
void Controls::change_view_about(const Vec2& position, const std::function<void()>& change) {
  const Canvas& canvas = renderer_.canvas();
  if (!renderer_.camera()) return change();
  double depth = 0;
  if (canvas.contains(position.x, position.y)) {
    depth = canvas.depths(static_cast<int>(position.y))[static_cast<int>(position.x)];
  }
  const Vec3 anchor = job_.scene.camera(canvas.viewport(), shot_)
                          .unproject({position.x, position.y, std::abs(depth) < 4 ? depth : 0});
  change();
  const Camera camera = job_.scene.camera(canvas.viewport(), shot_);
  if (!camera.faces(anchor)) return;
  const ScreenPoint seen = camera.project(anchor);
  const Vec2 slip((seen.x - position.x), (position.y - seen.y) * canvas.viewport().aspect);
  shot_.view.pan = glm::clamp(shot_.view.pan + slip * camera.w(anchor) / camera.scale(),
                              pan_range.low, pan_range.high);
}

void Controls::orbit(double yaw, double pitch) {
  const auto turn = [&] {
    shot_.view.yaw = std::remainder(shot_.view.yaw + yaw, 360);
    shot_.view.pitch = std::remainder(shot_.view.pitch + pitch, 360);
  };
  // Once the scene's centre is left behind, turn about what is in the middle of the screen.
  shot_.view.pan == Vec2(0) ? turn() : change_view_about(centre(), turn);
}

// Moves the picture by so many cells.
void Controls::pan(const Vec2& cells) {
  if (!renderer_.camera()) return;
  const Camera camera = job_.scene.camera(renderer_.canvas().viewport(), shot_);
  const Vec2 step = in_samples(cells) * Vec2(-1, camera.viewport().aspect) / camera.scale();
  shot_.view.pan = glm::clamp(shot_.view.pan + step, pan_range.low, pan_range.high);
}

void Controls::zoom(double factor, const Vec2& about) {
  const auto magnify = [&] { shot_.view.zoom = clamped(shot_.view.zoom * factor, zoom_range); };
  about == centre() ? magnify() : change_view_about(about, magnify);
}

void Controls::next_glyphs() {
  Glyphs glyphs = job_.style().glyphs;
  do {
    glyphs = static_cast<Glyphs>((static_cast<std::size_t>(glyphs) + 1) % glyph_names.size());
  } while (!job_.can_show(glyphs));
  job_.settings.glyphs = glyphs;
}

void Controls::next_palette() {
  std::string& chosen = job_.settings.palette;
  const auto names = Palette::names();
  chosen = names[(parse_choice(chosen.empty() ? job_.scene.palette() : chosen, names) + 1) %
                 names.size()];
}

// What keys and the mouse have changed. Added to the command, it brings back this picture.
std::string Controls::view_options() const {
  const View& view = shot_.view;
  const View home = job_.scene.home();
  std::string text = fmt::format("--yaw {:.4g} --pitch {:.4g}", view.yaw + 0.0, view.pitch + 0.0);
  if (view.roll != home.roll) text += fmt::format(" --roll {:.4g}", view.roll);
  if (std::abs(view.zoom - 1) > 1e-9) text += fmt::format(" --zoom {:.4g}", view.zoom);
  if (view.pan != Vec2(0)) {
    const int decimals = 3 + static_cast<int>(std::log10(std::max(view.zoom, 1.0)));
    text += fmt::format(" --pan {0:.{2}f},{1:.{2}f}", view.pan.x, view.pan.y, decimals);
  }
  if (shot_.steady && job_.program.is_viewer) text += " --spin";
  if (std::abs(speed_ - 1) > 1e-9) text += fmt::format(" --speed {:.3g}", speed_);
  if (!moving() && shot_.time != 0) text += fmt::format(" --time {:.2f}", shot_.time);
  if (const auto glyphs = job_.settings.glyphs) {
    text += " --glyphs " + glyph_names[static_cast<int>(*glyphs)];
  }
  if (!palette_.empty()) text += " --palette " + palette_;
  return text;
}

void Controls::draw(Frame& frame) {
  if (job_.style() != renderer_.style() || job_.settings.palette != palette_) {
    palette_ = job_.settings.palette;
    renderer_ = Renderer(job_.scene, job_.style(), palette_);
  }
  const bool has_status = shows_status_ && frame.size.rows > 2;
  renderer_.render(shot_, frame, has_status ? 1 : 0);
  if (has_status || !message_.empty()) {
    Status status = job_.program.status ? job_.program.status(renderer_.palette())
                                        : Status{job_.program.name, ""};
    status.options = message_.empty() ? view_options() + status.options : message_;
    draw_status(frame, status, renderer_.style(), job_.capabilities.blocks);
  }
  if (shows_help_) draw_help(frame, key_table(job_.program));
}

}  // namespace cell3d
