#include "cell3d/scenes/timeline.hpp"

#include <cmath>
#include <numbers>

namespace cell3d {
namespace {

// A frame that falls just on the start of a step must not be rounded into the step before.
constexpr double rounding_seconds = 1e-9;

double progress_of(const Timeline::Trip& trip, double clock) {
  const double ways = trip.returns ? clock / trip.seconds : std::min(clock / trip.seconds, 1.0);
  return (1 - std::cos(std::numbers::pi * ways)) / 2;
}

}  // namespace

Shot Timeline::at(double clock) const {
  Shot shot{.time = is_stopped() ? time : time + (clock - since) * speed,
            .view = view,
            .circles = spins,
            .step = first_step};
  if (spins || subject == Subject::still) shot.turn = angle_at(shot.time, loop_seconds);
  if (trip) {
    shot.move = {view, trip->to, progress_of(*trip, clock)};
    shot.view = between(view, trip->to, shot.move->progress);
  }
  if (subject == Subject::series) {
    const double played = angle_at(shot.time + rounding_seconds, loop_seconds) / 360;
    shot.step = (first_step + step_of(played, steps)) % steps;
  }
  if (loops) shot.loop_start = time;
  return shot;
}

}  // namespace cell3d
