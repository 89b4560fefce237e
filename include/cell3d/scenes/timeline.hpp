#pragma once

#include <optional>

#include "cell3d/scenes/scene.hpp"

namespace cell3d {

/// All that moves: it turns a clock into the scene's time, the view and the step of a series.
///
///     Subject    Time runs     Time also turns the view   Time picks the step
///     animated   always        if it `spins`              no
///     still      if it spins   always                     no
///     series     always        if it `spins`              yes
struct Timeline {
  enum class Subject { animated, still, series };

  /// A move of the camera from `view`, gentle at both ends. It starts when the clock is at 0, and
  /// neither `speed` nor a pause affects it.
  struct Trip {
    View to;
    double seconds = loop_seconds / 2;  ///< One way.
    bool returns = true;                ///< It goes there and back for ever, or else stays there.
  };

  Subject subject = Subject::animated;
  /// The scene's time is `time` when the clock is at `since`, and runs on from there at `speed`.
  double time = 0;
  double since = 0;
  double speed = 1;
  bool is_paused = false;

  View view{.is_given = false};  ///< If it is left out, the scene's `home()`.
  bool spins = false;            ///< The camera circles the scene once a loop.
  std::optional<Trip> trip;

  int steps = 1;  ///< A series plays them all once a loop.
  int first_step = 0;

  bool loops = false;  ///< The picture must repeat exactly after one loop.

  /// Whether time stands still, whatever the speed.
  [[nodiscard]] bool is_stopped() const {
    return is_paused || (subject == Subject::still && !spins);
  }
  /// Whether later shots differ from earlier ones.
  [[nodiscard]] bool moves() const { return (!is_stopped() && speed != 0) || trip; }

  /// The shot when the clock is at so many seconds.
  [[nodiscard]] Shot at(double clock) const;
};

}  // namespace cell3d
