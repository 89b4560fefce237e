#include "app/presenter.hpp"

#include <cmath>
#include <glm/common.hpp>

namespace cell3d {

Presenter::Presenter(const Program& shown, Settings& chosen)
    : program(shown),
      settings(chosen),
      given(chosen),
      scene(*program.open()),
      renderer_(scene, {}) {
  overlays.shows_status = settings.legend;
  if (!settings.to.empty()) destination_ = settings.arrived().view(scene);
  for (const OptionGroup& group : option_groups(program, settings)) {
    for (const Option& option : group.options) options_.emplace_back(option, as_arguments(option));
  }
}

const Frame& Presenter::picture() {
  const std::string palette = settings.palette.empty() ? scene.palette() : settings.palette;
  if (style() != renderer_.style() || palette != renderer_.palette().name()) {
    renderer_ = Renderer(scene, style(), palette);
  }
  Shot taken = shot();
  taken.is_only_frame = is_only_frame;
  renderer_.render(taken, frame_, has_status_row() ? 1 : 0);
  return frame_;
}

const Frame& Presenter::frame_at(double seconds) {
  since_ = since_.value_or(seconds);
  clock_ = seconds;

  if (program.prepare) program.prepare(shot(), is_recording);
  picture();
  const Status status = program.status ? program.status(renderer_.palette()) : Status{program.name};
  const bool is_shown = has_status_row() || !overlays.message.empty() || !status.alert.empty();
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
  const bool can_fill = best.is_colorful() && capabilities.can_show(best.glyphs);
  if (best.glyphs == Glyphs::mixed && scene.is_line_art() && !can_fill)
    best.glyphs = Glyphs::braille;
  while (!capabilities.can_show(best.glyphs)) best.glyphs = glyph_set(best.glyphs).plainer;
  // Blocks owe their looks to colour; with little of it, the ramp shades better.
  return glyph_set(best.glyphs).traits.fills && !best.is_colorful() ? Glyphs::ascii : best.glyphs;
}

Style Presenter::style() const {
  return {.glyphs = settings.glyphs.value_or(best_glyphs()),
          .depth = settings.depth.value_or(capabilities.depth),
          .background = settings.background.value_or(capabilities.background),
          .ramp = settings.ramp,
          .cell_aspect = settings.cell_aspect.value_or(window.cell_aspect),
          .has_wedges = settings.wedges.value_or(capabilities.has_wedges),
          .has_short_blocks = capabilities.has_short_blocks};
}

Timeline Presenter::timeline() const {
  using enum Timeline::Subject;
  const Series steps = program.series ? program.series() : Series();
  Timeline timeline{.subject = program.is_viewer ? still : animated,
                    .time = settings.time,
                    .since = since_.value_or(clock_),
                    .speed = settings.speed,
                    .is_paused = is_paused_,
                    .view = settings.view(scene),
                    .spins = settings.spin,
                    .steps = steps.count,
                    .first_step = steps.first,
                    .loops = loop_frames_.has_value()};
  if (steps.plays) timeline.subject = series;
  if (!destination_) return timeline;

  const auto seconds_of = [&](long frames) { return static_cast<double>(frames) / settings.fps; };
  if (const auto length = settings.length()) {  // it arrives with the last frame
    timeline.trip = {*destination_, seconds_of(std::max(*length - 1, 1L)), false};
  } else {
    timeline.trip = {*destination_, (loop_frames_ ? seconds_of(*loop_frames_) : loop_seconds) / 2};
  }
  return timeline;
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
  const double now = shot().time;
  settings.time = time.value_or(now == settings.time ? now : rounded(now, 3));
  since_.reset();
  is_paused_ = paused;
  if (!paused && timeline().subject == Timeline::Subject::still) settings.spin = true;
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
    const bool is_running = option.runs && timeline().moves();
    if (arguments != at_first && !is_running) text += (text.empty() ? "" : " ") + arguments;
  }
  return text;
}

}  // namespace cell3d
