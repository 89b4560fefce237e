#include "app/controls.hpp"
#include "app/loop.hpp"
#include "cell3d/ansi/encoder.hpp"
#include "cell3d/terminal/clock.hpp"
#include "cell3d/terminal/session.hpp"

namespace cell3d {
namespace {

constexpr int key_repaint = 'L' - '@';
// A frame this large may arrive in pieces, so it is worth 16 bytes to have it shown at once.
constexpr std::size_t synchronised_from = 1400;

class Screen : public Outlet {
 public:
  explicit Screen(Job& job)
      : job_(job), controls_(job), session_(job.capabilities, job.settings.mouse) {
    if (asks_ && !job.settings.background) session_.queue("\x1b]11;?\x1b\\", false);
    start_afresh();
  }

  [[nodiscard]] bool moving() const override { return controls_.moving(); }
  [[nodiscard]] bool stale() const override { return stale_; }
  [[nodiscard]] bool writable() const override { return session_.flushed() || first_frame_; }
  void advance(double seconds) override { controls_.advance(seconds); }

  void send_frame(double now, Pacer& pacer) override {
    controls_.draw(frame_);
    bytes_.clear();
    encoder_.encode(frame_, bytes_);
    job_.stats.seconds += seconds_now() - now;
    stale_ = first_frame_ = false;
    if (bytes_.empty()) return;
    if (bytes_.size() >= synchronised_from) bytes_.insert(0, begin_update).append(end_update);

    const double sent_at = seconds_now();
    const bool asks = asks_ && pacer.expects_answers(sent_at);
    if (asks && pacer.wants_probe(sent_at)) {
      session_.queue("", true);
      session_.flush();  // alone, or its answer would wait for the frame
      pacer.sent(sent_at, 0);
    }
    const std::size_t size = session_.queue(bytes_, asks);
    session_.flush();
    pacer.sent(sent_at, size, asks);
    job_.stats.bytes += size;
  }

  [[nodiscard]] pollfd watched() const override {
    return {session_.fd(), static_cast<short>(session_.flushed() ? POLLIN : POLLIN | POLLOUT), 0};
  }
  [[nodiscard]] double wake_at() const override {
    return decoder_.waiting() ? heard_at_ + decoder_.patience() : infinity;
  }

  bool wake(double now, short events, const std::vector<int>& signals, Pacer& pacer) override {
    if ((events & (POLLERR | POLLHUP | POLLNVAL)) != 0) return false;
    if ((events & POLLOUT) != 0) session_.flush();

    std::vector<Event> input;
    if ((events & POLLIN) != 0) {
      input = decoder_.decode(session_.receive());
      heard_at_ = now;
    } else if (now >= wake_at()) {
      input = decoder_.give_up();
    }
    for (const Event& event : input) {
      if (!take(event, now, pacer)) return false;
    }
    take(signals, pacer);
    return !session_.gone();
  }

 private:
  bool take(const Event& event, double now, Pacer& pacer) {
    if (std::holds_alternative<Acknowledgement>(event)) {
      pacer.acknowledged(now);
      return true;
    }
    stale_ = true;
    if (const auto* background = std::get_if<Background>(&event)) {
      job_.capabilities.background = *background;
    } else if (const auto* mouse = std::get_if<Mouse>(&event)) {
      controls_.point(*mouse);
    } else {
      if (std::get<Key>(event) == key_repaint) start_afresh();
      return !job_.settings.screensaver && controls_.press(std::get<Key>(event));
    }
    return true;
  }

  void take(std::vector<int> signals, Pacer& pacer) {
    if (signals.empty()) return;
    const auto has = [&](int signal) { return std::ranges::count(signals, signal) > 0; };
    if (has(SIGTSTP) || has(SIGCONT)) {
      has(SIGTSTP) ? session_.suspend() : session_.enter();
      take_signals();  // the SIGCONT that woke us
      pacer = Pacer(job_.settings.bandwidth);
    }
    start_afresh();
  }

  // Even at the same size: on its way there, the terminal may have cut or shifted the picture.
  void start_afresh() {
    const auto window = window_of(session_.fd());
    job_.window = window ? *window : ambient_window();
    const Size wanted = job_.settings.size.value_or(largest_size);
    const Size room = window || !job_.settings.size ? job_.window.size : wanted;
    frame_.resize({std::min(wanted.columns, room.columns), std::min(wanted.rows, room.rows)});
    encoder_ = Encoder();
    stale_ = true;
  }

  Job& job_;
  Controls controls_;
  Session session_;
  // A recorded query would be answered when it is played, into the viewer's shell.
  const bool asks_ =
      environment("ASCIINEMA_REC").empty() && environment("ASCIINEMA_SESSION").empty();
  InputDecoder decoder_;
  double heard_at_ = 0;
  Frame frame_;
  Encoder encoder_;
  std::string bytes_;
  bool stale_ = true;
  bool first_frame_ = true;
};

}  // namespace

void interact(Job& job) {
  Screen screen(job);
  play(job, screen);
}

}  // namespace cell3d
