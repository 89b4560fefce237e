#pragma once

#include <poll.h>

#include "app/presenter.hpp"

namespace cell3d {

/// Where live frames go: a terminal or a pipe.
class Outlet {
 public:
  virtual ~Outlet() = default;

  /// Whether the scene's time is running.
  [[nodiscard]] virtual bool moving() const = 0;
  /// Whether something other than time has changed the picture.
  [[nodiscard]] virtual bool stale() const { return false; }
  /// When there is room for a frame.
  [[nodiscard]] virtual double ready_at() const = 0;
  virtual void encode(const Frame& frame, std::string& bytes) = 0;
  /// Sends a frame's bytes. Returns how many went, with any of its own.
  virtual std::size_t send(const std::string& bytes) = 0;

  /// What to wait for, any other descriptor to be woken by, and when to be woken regardless.
  [[nodiscard]] virtual pollfd watched() const = 0;
  [[nodiscard]] virtual int other_fd() const { return -1; }
  [[nodiscard]] virtual double wake_at() const { return infinity; }
  /// Called after every wait. Returns false when the run is over.
  virtual bool wake(double now, short events, const std::vector<int>& signals) = 0;
};

/// The one loop. The scene keeps real time: frames that the outlet has no room for are dropped.
/// It sleeps while there is nothing to do.
void play(Presenter& presenter, Outlet& outlet);

}  // namespace cell3d
