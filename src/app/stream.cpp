#include "ansi/stream.hpp"

#include <unistd.h>

#include "app/loop.hpp"
#include "support/interrupt.hpp"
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
  [[nodiscard]] double ready_at() const override { return encoder_.throttle.ready_at(); }
  void encode(const Frame& frame, std::string& bytes) override {
    last_frame_ = &frame;
    encoder_.throttle.background = presenter_.style().background;
    encoder_.encode(frame, seconds_now(), bytes);
  }
  std::size_t send(const std::string& bytes) override {
    output_.write(bytes);
    return bytes.size();
  }

  // A capped stream goes on until its last picture is exact, or its reader has gone.
  void finish() {
    while (!encoder_.throttle.is_exact()) {
      pollfd reader = watched();
      const double due = std::max(ready_at(), seconds_now() + 1 / presenter_.settings.fps);
      if (poll(&reader, 1, milliseconds_until(due)) > 0) return;
      throw_if_interrupted();
      std::string bytes;
      encode(*last_frame_, bytes);
      presenter_.stats.bytes += send(bytes);
    }
  }

  // Asking for no event still reports an error or a hang-up: the reader has gone.
  [[nodiscard]] pollfd watched() const override { return {STDOUT_FILENO, 0, 0}; }
  bool wake(double /*now*/, short events, const std::vector<int>& signals) override {
    if (std::ranges::contains(signals, SIGWINCH)) encoder_ = fit_window();
    return (events & (POLLERR | POLLHUP)) == 0;
  }

 private:
  // The pipe most likely ends on our own terminal, if we have one.
  StreamEncoder fit_window() {
    presenter_.window = ambient_window();
    presenter_.resize(presenter_.printed_size());
    return {presenter_.prompt_row(), presenter_.settings.fps, presenter_.settings.bandwidth,
            presenter_.window.screen};
  }

  Presenter& presenter_;
  StreamEncoder encoder_;
  const Frame* last_frame_ = nullptr;  // the presenter's
  OutputFile output_{"-"};
  SignalHandlers handlers_;
};

}  // namespace

void stream(Presenter& presenter) {
  Pipe pipe(presenter);
  play(presenter, pipe);
  pipe.finish();
}

}  // namespace cell3d
