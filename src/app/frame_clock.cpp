#include "cell3d/app/frame_clock.hpp"

#include <cmath>

#include "terminal/clock.hpp"

namespace cell3d {

FrameClock::FrameClock(double fps) : fps_(fps), start_(seconds_now()) {}

long FrameClock::frame() const { return std::lround(std::floor((seconds_now() - start_) * fps_)); }

int FrameClock::milliseconds_to_next() const { return milliseconds_until(due_at(frame() + 1)); }

}  // namespace cell3d
