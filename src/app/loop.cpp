#include "app/loop.hpp"

#include <array>
#include <cmath>

#include "cell3d/app/frame_clock.hpp"
#include "support/interrupt.hpp"
#include "terminal/clock.hpp"
#include "terminal/signals.hpp"

namespace cell3d {
namespace {

constexpr double shortest_reaction = 1.0 / 60;  // between frames that answer keys or the mouse

}  // namespace

void play(Presenter& presenter, Outlet& outlet) {
  const Settings& settings = presenter.settings;
  Stats& stats = presenter.stats;
  std::string bytes;
  const FrameClock clock(settings.fps);
  const double start = clock.due_at(0);
  long tick = 0;
  long drawn_tick = -1;
  double drawn_at = -infinity;

  const auto due_at = [&] {
    double due = outlet.moving() || drawn_tick < 0 ? clock.due_at(drawn_tick + 1) : infinity;
    if (outlet.stale()) due = std::min(due, drawn_at + shortest_reaction);
    return std::max(due, outlet.ready_at());
  };
  // --frames counts the frames drawn. A picture at rest has none to count, so its time does.
  const auto end_at = [&] {
    double end = start + settings.duration.value_or(infinity);
    if (settings.frames && (stats.drawn >= *settings.frames || !outlet.moving())) {
      end = std::min(end, clock.due_at(*settings.frames));
    }
    return drawn_tick < 0 ? infinity : end;
  };

  for (double now = start; now < end_at();) {
    throw_if_interrupted();
    const bool has_frames_left = !settings.frames || stats.drawn < *settings.frames;
    if (has_frames_left && now >= due_at()) {
      if (outlet.moving()) stats.dropped += std::max(tick - drawn_tick - 1, 0L);
      bytes.clear();
      outlet.encode(presenter.frame_at(static_cast<double>(tick) / settings.fps), bytes);
      stats.seconds += seconds_now() - now;
      stats.bytes += outlet.send(bytes);
      ++stats.drawn;
      drawn_tick = tick;
      drawn_at = now;
    }

    std::array<pollfd, 3> watched{
        outlet.watched(), {signal_fd(), POLLIN, 0}, {outlet.other_fd(), POLLIN, 0}};
    const double deadline =
        std::min({has_frames_left ? due_at() : infinity, end_at(), outlet.wake_at()});
    poll(watched.data(), watched.size(), milliseconds_until(deadline));
    throw_if_interrupted();

    now = seconds_now();
    tick = clock.frame();
    if (!outlet.moving() && drawn_tick >= 0) drawn_tick = tick;
    const auto signals = watched[1].revents != 0 ? take_signals() : std::vector<int>();
    if (!outlet.wake(now, watched[0].revents, signals)) return;
  }
}

}  // namespace cell3d
