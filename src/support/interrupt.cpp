#include "support/interrupt.hpp"

#include <atomic>

namespace cell3d {
namespace {

std::atomic<int> received = 0;

}  // namespace

void interrupt(int signal) { received = signal; }
int interrupting_signal() { return received; }

}  // namespace cell3d
