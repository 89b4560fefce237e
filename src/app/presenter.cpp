#include "app/presenter.hpp"

#include <cmath>
#include <glm/common.hpp>
#include <numbers>

namespace cell3d {

Presenter::Presenter(const Program& shown, Settings& chosen)
    : program(shown),
      settings(chosen),
      given(chosen),
      scene(*program.open()),
      renderer_(scene, {}),
      paused_(program.is_viewer && !settings.spin && !(program.plays && program.plays())),
      time_(settings.time) {
  overlays.shows_status = settings.legend;
  if (!settings.to.empty()) destination_ = settings.arrived().view(scene);
  for (const OptionGroup& group : option_groups(program, settings)) {
    for (const Option& option : group.options) options_.emplace_back(option, as_arguments(option));
  }
}

const Frame& Presenter::frame_at(double seconds) {
  since_ = since_.value_or(seconds);
  time_ = settings.time + (paused_ ? 0 : (seconds - *since_) * settings.speed);
  progress_ = progress_at(seconds);

  if (program.prepare) program.prepare(shot(), is_recording);
  const std::string palette = settings.palette.empty() ? scene.palette() : settings.palette;
  if (style() != renderer_.style() || palette != renderer_.palette().name()) {
    renderer_ = Renderer(scene, style(), palette);
  }
  const bool has_status = overlays.shows_status && frame_.size.rows > 2;
  renderer_.render(shot(), frame_, has_status ? 1 : 0);
  const Status status = program.status ? program.status(renderer_.palette()) : Status{program.name};
  const bool is_shown = has_status || !overlays.message.empty() || !status.alert.empty();
  draw_overlays(frame_, overlays, is_shown ? &status : nullptr,
                is_shown && overlays.has_keys ? changed_options() : "", style(),
                capabilities.repertoire);
  return frame_;
}

Size Presenter::printed_size() const {
  return settings.size.value_or(Size{std::min(window.size.columns, largest_size.columns),
                                     std::clamp(window.size.rows - 1, 1, largest_size.rows)});
}

int Presenter::prompt_row() const {
  return settings.size ? settings.size->rows - 1
                       : std::min(printed_size().rows, window.size.rows - 1);
}

Glyphs Presenter::best_glyphs() const {
  Style best{scene.glyphs(), settings.depth.value_or(capabilities.depth)};
  while (!capabilities.can_show(best.glyphs)) best.glyphs = glyph_set(best.glyphs).plainer;
  // Blocks owe their looks to colour; with little of it, the ramp shades better.
  return glyph_set(best.glyphs).fills && !best.is_colorful() ? Glyphs::ascii : best.glyphs;
}

Style Presenter::style() const {
  return {.glyphs = settings.glyphs.value_or(best_glyphs()),
          .depth = settings.depth.value_or(capabilities.depth),
          .background = settings.background.value_or(capabilities.background),
          .ramp = settings.ramp,
          .cell_aspect = settings.cell_aspect.value_or(window.cell_aspect)};
}

Shot Presenter::shot() const {
  // A viewer's scene turns itself.
  Shot shot{time_,
            settings.view(scene),
            !program.is_viewer || settings.spin,
            loop_frames_.has_value(),
            given.time,
            settings.spin && !program.is_viewer};
  if (destination_) {
    shot.move = {shot.view, *destination_, progress_};
    shot.view = between(shot.view, *destination_, progress_);
  }
  return shot;
}

// One way over a set length, or else there and back in each loop; gently at both ends.
double Presenter::progress_at(double seconds) const {
  const double frame = seconds * settings.fps;
  const auto length = settings.length();
  const double half_turns =
      length
          ? std::min(frame / static_cast<double>(std::max(*length - 1, 1L)), 1.0)
          : 2 * frame /
                (loop_frames_ ? static_cast<double>(*loop_frames_) : loop_seconds * settings.fps);
  return (1 - std::cos(std::numbers::pi * half_turns)) / 2;
}

void Presenter::set_view(const View& wanted) {
  destination_.reset();
  const View now = settings.view(scene);
  const View home = scene.home();
  CameraSettings& camera = settings.camera;
  const auto set_angle = [&](double View::* angle,
                             std::optional<double> CameraSettings::* setting) {
    if (wanted.*angle != now.*angle)
      camera.*setting = rounded(std::remainder(wanted.*angle, 360), 2);
    if (!(given.camera.*setting) && camera.*setting == home.*angle) camera.*setting = {};
  };
  set_angle(&View::yaw, &CameraSettings::yaw);
  set_angle(&View::pitch, &CameraSettings::pitch);
  set_angle(&View::roll, &CameraSettings::roll);
  if (wanted.zoom != now.zoom) camera.zoom = scaled_number(wanted.zoom, 1 / home.zoom, zoom_range);
  if (wanted.pan != now.pan) {
    const Vec2 pan = glm::clamp(wanted.pan - home.pan, pan_range.low, pan_range.high);
    const int decimals = 3 + static_cast<int>(std::log10(std::max(wanted.zoom, 1.0)));
    camera.pan = {rounded(pan.x, decimals), rounded(pan.y, decimals)};
  }
}

void Presenter::restart(bool paused, std::optional<double> time) {
  time_ = settings.time = time.value_or(time_ == settings.time ? time_ : rounded(time_, 3));
  since_.reset();
  paused_ = paused;
  if (program.is_viewer && !paused && !(program.plays && program.plays())) settings.spin = true;
}

void Presenter::loop_in(long frames) {
  loop_frames_ = frames;
  if (settings.speed == 0) return;
  settings.speed =
      std::copysign(loop_seconds * settings.fps / static_cast<double>(frames), settings.speed);
}

std::string Presenter::changed_options() const {
  std::string text;
  for (const auto& [option, at_first] : options_) {
    const std::string arguments = as_arguments(option);
    const bool is_running = option.name == "--time" && moving();
    if (arguments != at_first && !is_running) text += (text.empty() ? "" : " ") + arguments;
  }
  return text;
}

}  // namespace cell3d
