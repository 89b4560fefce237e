#include "terminal/pacer.hpp"

#include <algorithm>
#include <utility>

namespace cell3d {
namespace {

constexpr double probe_period = 1;
constexpr std::size_t probes_kept = 4;
constexpr double memory = 0.7;     // the weight of the past in the link's speed
constexpr double headroom = 1.05;  // sending a little slower than the link lets any queue drain
constexpr double usable_share = 0.86;
constexpr double packet_seconds = 0.012;  // a probe may share a packet with the frame behind it
constexpr double least_measured = 400;    // bytes; the time of a smaller frame is mostly noise
constexpr double jitter = 0.1;            // how late an answer may be before frames wait for it

// Until the first answer, nothing is known of the link, nor whether the terminal answers at all.
constexpr double first_answer_wait = 0.4;
constexpr double blind_bytes = 16384;
constexpr double never_answers_after = 3;

// Answers can be lost, as when a session is detached, and each later one would then be credited to
// the message before its own. That looks just like a slow link. So while the link seems to be the
// limit, it is left to run dry now and again, and what is still unanswered then is written off.
// Rationed frames shrink and do not wait, so with those the sign is a speed that has collapsed.
constexpr double collapsed_share = 0.4;
constexpr double dry_run_period = 2;
constexpr double grace = 0.25;
constexpr double slack = 0.002;  // a link that was idle for this long is not the limit

// With no answers at all, a frame is tried now and again, and in the end the clock takes over.
constexpr double slowest_link = 1000;  // bytes a second
constexpr double retry_period = 2;
constexpr double stopped_answering_after = 10;

}  // namespace

bool Pacer::expects_answers(double now) const {
  const double wait = round_trips_.empty() ? never_answers_after : stopped_answering_after;
  const double sending = in_flight_.empty() ? 0 : in_flight_.front().bytes / slowest_link;
  return now < unanswered_since_ + wait + sending;
}

double Pacer::seconds_on_link(const Message& message) const {
  return recent_bytes_ == 0 ? message.bytes / slowest_link
                            : message.bytes * headroom * recent_seconds_ / recent_bytes_;
}

double Pacer::link_empty_at() const {
  double empty_at = last_answer_ - round_trip_;
  for (const Message& message : in_flight_) {
    empty_at = std::max(empty_at, message.sent_at) + seconds_on_link(message);
  }
  return empty_at;
}

Pacer::State Pacer::state() const {
  if (in_flight_.empty()) return State::idle;
  if (round_trips_.empty()) return State::blind;
  if (recent_bytes_ == 0) return State::measuring;
  const bool is_due = in_flight_.back().sent_at > unhindered_at_ + dry_run_period;
  return is_due || has_collapsed_ ? State::draining : State::flowing;
}

double Pacer::ready_at() const {
  const State now = state();
  const double empty_at = link_empty_at();
  if (now == State::idle) return empty_at;
  const Message& oldest = in_flight_.front();
  const Message& newest = in_flight_.back();
  if (now == State::blind) {
    double bytes = 0;
    for (const Message& message : in_flight_) bytes += message.bytes;
    return oldest.sent_at + (bytes < blind_bytes ? 0 : first_answer_wait);
  }
  const double retry_at = std::max(newest.sent_at + retry_period,  //
                                   oldest.sent_at + oldest.bytes / slowest_link);
  if (now == State::measuring) return retry_at;
  if (now == State::draining) return empty_at + round_trip_ + grace;

  const double oldest_due =
      std::max(last_answer_, oldest.sent_at + round_trip_) + seconds_on_link(oldest) + jitter;
  return empty_at > oldest_due ? retry_at : empty_at;
}

double Pacer::spare_rate() const {
  // On a fast link whose delay varies, smaller frames would arrive no sooner.
  const double seconds =
      recent_seconds_ - recent_frames_ * std::max(usual_delay_ - packet_seconds, 0.0);
  return seconds > 0 ? usable_share * recent_bytes_ / seconds
                     : std::numeric_limits<double>::infinity();
}

void Pacer::watch_for_collapse(double now, double bytes) {
  const double since_last = now - std::exchange(last_frame_at_, now);
  const bool is_link_busy = bytes > spare_rate() * since_last / 2;
  best_rate_ = is_link_busy ? std::max(best_rate_, spare_rate()) : 0;
  has_collapsed_ |= spare_rate() < collapsed_share * best_rate_;
}

void Pacer::sent(double now, std::size_t bytes, bool asked) {
  const auto size = static_cast<double>(bytes);
  if (!asked) {
    in_flight_.clear();
    recent_bytes_ = recent_seconds_ = recent_frames_ = 0;
    return;
  }
  const double empty_at = link_empty_at();
  if (!round_trips_.empty() && !in_flight_.empty() && now >= empty_at + round_trip_ + grace) {
    in_flight_.clear();
    recent_bytes_ = recent_seconds_ = recent_frames_ = 0;
  }
  if (in_flight_.empty() || now > empty_at + slack) unhindered_at_ = now;
  if (in_flight_.empty()) {
    best_rate_ = 0;
    has_collapsed_ = false;
  }
  if (bytes > 0) watch_for_collapse(now, size);
  if (bytes == 0) next_probe_ = now + probe_period;
  unanswered_since_ = std::min(unanswered_since_, now);
  in_flight_.push_back({now, size});
}

void Pacer::acknowledged(double now) {
  if (!in_flight_.empty()) {
    const Message message = in_flight_.front();
    in_flight_.pop_front();
    if (message.bytes == 0) {
      if (round_trips_.size() == probes_kept) round_trips_.pop_front();
      round_trips_.push_back(now - message.sent_at);
      round_trip_ = std::ranges::min(round_trips_);
    }
    const double on_link =
        std::max(now - std::max(last_answer_, message.sent_at + round_trip_), 0.0);
    if (message.bytes == 0) {
      usual_delay_ = memory * usual_delay_ + (1 - memory) * std::min(on_link, jitter);
    } else if (message.bytes >= least_measured || recent_bytes_ < least_measured) {
      recent_seconds_ = memory * recent_seconds_ + on_link;
      recent_bytes_ = memory * recent_bytes_ + message.bytes;
      recent_frames_ = memory * recent_frames_ + 1;
    }
  }
  last_answer_ = now;
  unanswered_since_ = in_flight_.empty() ? std::numeric_limits<double>::infinity() : now;
}

}  // namespace cell3d
