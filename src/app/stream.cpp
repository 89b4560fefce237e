#include "ansi/stream.hpp"

#include <unistd.h>

#include "app/loop.hpp"
#include "terminal/clock.hpp"
#include "terminal/signals.hpp"

namespace cell3d {
namespace {

class Pipe : public Outlet {
 public:
  explicit Pipe(Presenter& presenter) : presenter_(presenter), encoder_(fit_window()) {
    handlers_.install({SIGWINCH}, note_signal);
  }

  [[nodiscard]] bool moving() const override { return true; }
  void encode(const Frame& frame, std::string& bytes) override { encoder_.encode(frame, bytes); }
  std::size_t send(const std::string& bytes, Pacer& pacer) override {
    pacer.sent(seconds_now(), bytes.size(), false);
    output_.write(bytes);
    return bytes.size();
  }

  // Asking for no event still reports an error or a hang-up: the reader has gone.
  [[nodiscard]] pollfd watched() const override { return {STDOUT_FILENO, 0, 0}; }
  bool wake(double /*now*/, short events, const std::vector<int>& signals,
            Pacer& /*pacer*/) override {
    if (std::ranges::contains(signals, SIGWINCH)) encoder_ = fit_window();
    return (events & (POLLERR | POLLHUP)) == 0;
  }

 private:
  // The pipe most likely ends on our own terminal, if we have one.
  StreamEncoder fit_window() {
    presenter_.window = ambient_window();
    presenter_.resize(presenter_.printed_size());
    return {presenter_.prompt_row(), presenter_.settings.fps, presenter_.window.screen};
  }

  Presenter& presenter_;
  StreamEncoder encoder_;
  OutputFile output_{"-"};
  SignalHandlers handlers_;
};

}  // namespace

void stream(Presenter& presenter) {
  Pipe pipe(presenter);
  play(presenter, pipe);
}

}  // namespace cell3d
