#include "cell3d/ansi/stream.hpp"

#include <unistd.h>

#include "app/loop.hpp"
#include "cell3d/terminal/clock.hpp"

namespace cell3d {
namespace {

class Pipe : public Outlet {
 public:
  explicit Pipe(Job& job)
      : job_(job),
        renderer_(job.scene, job.style(), job.settings.palette),
        shot_{job.settings.time, job.settings.view(job.scene), job.starts_moving()},
        frame_(job.printed_size()),
        encoder_(job.prompt_row(), job.settings.fps,
                 !job.window.is_guess && frame_.size.rows <= job.window.size.rows) {}

  [[nodiscard]] bool moving() const override { return true; }
  void advance(double seconds) override {
    if (job_.starts_moving()) shot_.time += seconds * job_.settings.speed;
  }

  void send_frame(double now, Pacer& pacer) override {
    bytes_.clear();
    renderer_.render(shot_, frame_);
    encoder_.encode(frame_, bytes_);
    job_.stats.seconds += seconds_now() - now;
    job_.stats.bytes += bytes_.size();
    output_.write(bytes_);
    pacer.sent(now, bytes_.size(), false);
  }

  // Asking for no event still reports an error or a hang-up: the reader has gone.
  [[nodiscard]] pollfd watched() const override { return {STDOUT_FILENO, 0, 0}; }
  bool wake(double /*now*/, short events, const std::vector<int>& /*signals*/,
            Pacer& /*pacer*/) override {
    return (events & (POLLERR | POLLHUP)) == 0;
  }

 private:
  Job& job_;
  Renderer renderer_;
  Shot shot_;
  Frame frame_;
  StreamEncoder encoder_;
  OutputFile output_{"-"};
  std::string bytes_;
};

}  // namespace

void stream(Job& job) {
  Pipe pipe(job);
  play(job, pipe);
}

}  // namespace cell3d
