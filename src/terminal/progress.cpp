#include "terminal/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>
#include <limits>

#include "terminal/clock.hpp"

namespace cell3d {

ProgressLine::ProgressLine(std::string activity)
    : activity_(std::move(activity)),
      started_(seconds_now()),
      next_update_(isatty(STDERR_FILENO) != 0 ? started_ + 0.5
                                              : std::numeric_limits<double>::infinity()) {}

ProgressLine::~ProgressLine() {
  if (shown_) std::fputs("\r\x1b[K", stderr);
}

void ProgressLine::update(double share) {
  const double now = seconds_now();
  if (now < next_update_) return;
  next_update_ = now + 0.1;
  shown_ = true;
  const std::string amount =
      share < 0 ? fmt::format("{:.0f} s", now - started_) : fmt::format("{:.0f}%", 100 * share);
  std::fputs(fmt::format("\r{}: {}\x1b[K", activity_, amount).c_str(), stderr);
}

}  // namespace cell3d
