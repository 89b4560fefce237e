#pragma once

#include <cstddef>
#include <deque>
#include <limits>

namespace cell3d {

/// Decides when the link to a terminal can take another frame, so that frames never queue on it.
///
/// Each message ends with a status request, which the terminal answers once it has read that far.
/// A probe, a message with nothing else in it, measures the round trip. What an answer takes
/// beyond that is the time its message spent on the link, which gives the link's speed. The next
/// frame is due when those in flight should have left the link.
///
/// Times are seconds on any steady clock.
class Pacer {
 public:
  /// When the next frame may be sent.
  [[nodiscard]] double ready_at() const;

  /// The bytes a second that frames can take and leave the link a little idle; infinite until that
  /// is known.
  [[nodiscard]] double spare_rate() const;

  /// Whether to send a probe ahead of a frame now.
  [[nodiscard]] bool wants_probe(double now) const { return now >= next_probe_; }
  /// False once the terminal has ignored requests for so long that it will not answer any.
  [[nodiscard]] bool expects_answers(double now) const;

  /// A probe has no bytes. `asked` is false for a frame without a status request.
  void sent(double now, std::size_t bytes, bool asked = true);
  void acknowledged(double now);

 private:
  enum class State {
    idle,       // nothing is in flight
    blind,      // no probe has been answered yet
    measuring,  // the next answer will tell the link's speed
    draining,   // the link has long been the limit, and is left to run dry
    flowing,
  };

  struct Message {
    double sent_at;
    double bytes;
  };

  [[nodiscard]] State state() const;
  [[nodiscard]] double seconds_on_link(const Message& message) const;
  [[nodiscard]] double link_empty_at() const;
  void watch_for_collapse(double now, double bytes);

  double next_probe_ = -std::numeric_limits<double>::infinity();
  std::deque<Message> in_flight_;
  std::deque<double> round_trips_;  // the latest few
  double round_trip_ = 0;
  double last_answer_ = -std::numeric_limits<double>::infinity();
  double unanswered_since_ = std::numeric_limits<double>::infinity();
  double unhindered_at_ = 0;  // when a frame last found the link idle
  double recent_bytes_ = 0;   // decaying sums, whose ratio is the link's speed
  double recent_seconds_ = 0;
  double recent_frames_ = 0;
  double last_frame_at_ = 0;
  double best_rate_ = 0;  // since the link was last idle
  bool has_collapsed_ = false;
  double usual_delay_ = 0;  // of an answer, beyond the least round trip and with no bytes to blame
};

}  // namespace cell3d
