#include "ansi/throttle.hpp"
#include "app/controls.hpp"
#include "app/loop.hpp"
#include "terminal/clock.hpp"
#include "terminal/pacer.hpp"
#include "terminal/session.hpp"
#include "terminal/tmux.hpp"

namespace cell3d {
namespace {

constexpr int key_repaint = 'L' - '@';
// A frame this large may arrive in pieces, so it is worth 16 bytes to have it shown at once.
constexpr std::size_t synchronised_from = 1400;
constexpr int frame_overhead = 24;  // those 16 bytes, a status request and a probe
// A tmux client that has only just started has not told its name yet.
constexpr double tmux_settling_seconds = 1.2;
constexpr double hint_seconds = 2.5;

class Screen : public Outlet {
 public:
  explicit Screen(Presenter& presenter)
      : presenter_(presenter),
        settings_(presenter.settings),
        controls_(presenter),
        session_(presenter.capabilities, settings_.mouse) {
    presenter.overlays.shows_status |= presenter.program.is_viewer && !settings_.screensaver;
    presenter.overlays.has_keys = true;
    if (!presenter.program.is_viewer && !settings_.screensaver) {  // a viewer's status line says it
      presenter.overlays.hint = "Press ? for the keys";
      hint_until_ = seconds_now() + hint_seconds;
    }
    if (presenter.program.notices) presenter.overlays.notices = presenter.program.notices();
    // The first frame erases the screen, and with it a query that a terminal has printed.
    if (asks_ && !settings_.background) session_.ask(Session::Query::background);
    if (asks_ && wants_name() && !presenter.capabilities.in_tmux)
      session_.ask(Session::Query::name);
    start_afresh();
  }

  [[nodiscard]] bool moving() const override { return presenter_.timeline().moves(); }
  [[nodiscard]] bool stale() const override { return stale_ || !throttle_.is_exact(); }
  [[nodiscard]] double ready_at() const override {
    if (!session_.flushed() && !first_frame_) return infinity;
    return std::max(pacer_.ready_at(), throttle_.ready_at());
  }

  void encode(const Frame& frame, std::string& bytes) override {
    // Where no answer comes back, as under `docker run -t`, a second tty may still add CRs.
    throttle_.encoder.set_dialect(
        {true, session_.has_answered(), presenter_.capabilities.erases_characters});
    throttle_.background = presenter_.style().background;
    throttle_.set_rate(std::min(settings_.bandwidth, pacer_.spare_rate()));
    throttle_.encode(frame, seconds_now(), bytes);
    if (bytes.size() >= synchronised_from) bytes.insert(0, begin_update).append(end_update);
    stale_ = first_frame_ = false;
  }

  std::size_t send(const std::string& bytes) override {
    if (bytes.empty()) return 0;
    const double now = seconds_now();
    const bool asks = asks_ && pacer_.expects_answers(now);
    if (asks && pacer_.wants_probe(now)) probe(now);
    std::size_t size = session_.queue(bytes);
    if (asks) size += session_.ask(Session::Query::status);
    session_.flush();
    pacer_.sent(now, size, asks);
    return size;
  }

  [[nodiscard]] pollfd watched() const override {
    return {session_.fd(), static_cast<short>(session_.flushed() ? POLLIN : POLLIN | POLLOUT), 0};
  }
  [[nodiscard]] int other_fd() const override { return tmux_ ? tmux_->fd() : -1; }
  [[nodiscard]] double wake_at() const override {
    return std::min({session_.due_at(), ask_tmux_at_, hint_until_});
  }

  bool wake(double now, short events, const std::vector<int>& signals) override {
    if ((events & (POLLERR | POLLHUP | POLLNVAL)) != 0) return false;
    if (!signals.empty()) return take(signals), true;  // the terminal may not be ours now
    if ((events & POLLOUT) != 0) session_.flush();
    hear_tmux(now);
    if (now >= hint_until_) {
      presenter_.overlays.hint.clear();
      hint_until_ = infinity;
      stale_ = true;
    }

    for (const Event& event : session_.receive((events & POLLIN) != 0)) {
      if (!std::visit([&](const auto& kind) { return take(kind, now); }, event)) return false;
    }
    if (session_.take_doubt()) probe(now);
    return !session_.gone();
  }

 private:
  [[nodiscard]] bool wants_name() const {
    return presenter_.capabilities.may_tell_name && !(settings_.depth && settings_.wedges);
  }

  void probe(double now) {
    session_.ask(Session::Query::status);
    session_.flush();  // alone, or its answer would wait for a frame
    pacer_.sent(now, 0);
  }

  void believe(const Identity& identity) {
    Capabilities& known = presenter_.capabilities;
    known.depth = identity.has_truecolor ? ColorDepth::truecolor : ColorDepth::ansi256;
    known.has_wedges = identity.has_wedges;
    known.has_short_blocks = identity.has_short_blocks;
    stale_ = true;
  }

  void hear_tmux(double now) {
    if (const auto client = tmux_ ? tmux_->receive() : std::nullopt) believe(*client);
    if (now < ask_tmux_at_) return;
    tmux_.emplace();
    ask_tmux_at_ = now < tmux_settled_at_ ? tmux_settled_at_ : infinity;
  }

  bool take(Reply reply, double now) {
    if (reply == Reply::status) pacer_.acknowledged(now);
    return true;
  }
  bool take(Identity identity, double) {
    if (wants_name()) believe(identity);
    return true;
  }
  bool take(Background background, double) {
    presenter_.capabilities.background = background;
    return stale_ = true;
  }
  bool take(const Mouse& mouse, double) {
    if (settings_.screensaver && mouse.action == Mouse::press) return false;
    controls_.point(mouse);
    return stale_ = true;
  }
  bool take(Key key, double now) {
    if (const int signal = session_.signal_of(key)) {
      session_.leave_and_signal(signal, true);
      take_signals();
      pacer_ = {};
      start_afresh();
      return true;
    }
    stale_ = true;
    if (key == key_repaint) start_afresh();
    if (settings_.screensaver || !controls_.press(key)) return false;
    hint_until_ = presenter_.overlays.hint.empty() ? infinity : now + hint_seconds;
    return true;
  }

  void take(std::vector<int> signals) {
    stale_ = true;
    std::erase(signals, no_signal);
    if (signals.empty()) return;
    std::erase(signals, SIGWINCH);
    if (!signals.empty()) {
      signals.back() == SIGTSTP ? session_.leave_and_signal(SIGTSTP, false) : session_.enter();
      take_signals();  // the SIGCONT that woke us
      pacer_ = {};
    }
    start_afresh();
  }

  // Even at the same size: on its way there, the terminal may have cut or shifted the picture.
  void start_afresh() {
    const auto window = window_of(session_.fd());
    presenter_.window = window ? *window : ambient_window();
    const Size wanted = settings_.size.value_or(largest_size);
    const Size room = window || !settings_.size ? presenter_.window.size : wanted;
    presenter_.resize({std::min(wanted.columns, room.columns), std::min(wanted.rows, room.rows)});
    throttle_.encoder = Encoder();
    // The session may have moved to another client.
    if (presenter_.capabilities.in_tmux && wants_name()) {
      ask_tmux_at_ = seconds_now();
      tmux_settled_at_ = ask_tmux_at_ + tmux_settling_seconds;
    }
    stale_ = true;
  }

  Presenter& presenter_;
  const Settings& settings_;
  Controls controls_;
  Session session_;
  // A recorded query would be answered when it is played, into the viewer's shell.
  const bool asks_ = settings_.asks && environment("ASCIINEMA_REC").empty() &&
                     environment("ASCIINEMA_SESSION").empty();
  Pacer pacer_;
  Throttle throttle_{settings_.fps, frame_overhead};
  std::optional<TmuxQuery> tmux_;
  double hint_until_ = infinity;
  double ask_tmux_at_ = infinity;
  double tmux_settled_at_ = 0;
  bool stale_ = true;
  bool first_frame_ = true;
};

}  // namespace

void interact(Presenter& presenter) {
  Screen screen(presenter);
  play(presenter, screen);
}

}  // namespace cell3d
