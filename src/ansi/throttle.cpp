#include "ansi/throttle.hpp"

#include <algorithm>
#include <cmath>

#include "ansi/ration.hpp"

namespace cell3d {
namespace {

// With fewer bytes than this, a frame is not worth sending.
constexpr double least_per_cell = 0.6;
constexpr double least_per_wrong_cell = 3;  // if that is less
constexpr double least_per_frame = 200;

// The price is known only from the last frame, so a frame aims at this share of the credit.
constexpr double aimed_share = 0.75;
constexpr double most_saved_frames = 1.45;  // a frame that took longer would hold up the next
constexpr double roomy_share = 0.6;  // of the aim; a frame that takes less could have been better
constexpr double lowest_price = 1e-3, highest_price = 1e9;
constexpr int most_tries = 6;

// Takes back all but this share of the changes that are not text. Returns whether any is left.
bool keep_first_changes(const Frame& shown, Frame& sent, double share) {
  std::vector<std::size_t> changes;
  for (std::size_t i = 0; i < sent.cells.size(); ++i) {
    if (sent.cells[i] != shown.cells[i] && !sent.is_text[i] && !shown.is_text[i])
      changes.push_back(i);
  }
  const auto kept = static_cast<std::size_t>(share * static_cast<double>(changes.size()));
  for (const std::size_t i : std::span(changes).subspan(kept)) sent.cells[i] = shown.cells[i];
  return kept > 0;
}

}  // namespace

double Throttle::ready_at() const {
  return credited_at_ + std::max(least_budget_ - credit_, 0.0) / rate_;
}

bool Throttle::fits(const Frame& frame, double budget, bool repaints) {
  trial_.copy_state(encoder);
  if (repaints) trial_.distrust_screen();
  trial_bytes_.clear();
  trial_.encode(frame, trial_bytes_);
  return static_cast<double>(trial_bytes_.size()) <= budget;
}

// Looks for the price at which the frame takes most of `budget`, and never more.
void Throttle::ration_to(const Frame& wanted, double budget) {
  const double aim = std::max(aimed_share * budget, 1.0);
  // At rest, a likeness would only have to be sent again.
  const Terms terms{
      .ages = ages_, .background = background, .takes_likenesses = wanted != last_wanted_};
  Frame sent, too_large;
  bool is_within = false;
  double too_low = 0, too_high = 0;
  for (int tries = 0; tries < most_tries && (!is_within || had_room_); ++tries) {
    sent = ration(shown_, wanted, price_, terms);
    is_within = fits(sent, budget);
    const double share = static_cast<double>(trial_bytes_.size()) / aim;
    had_room_ = share < roomy_share;
    // Near the aim the steps are gentle, since many cells come of age together.
    const double step = share > 2 ? share : std::max(std::pow(share, 0.4), 0.25);
    if (!is_within) too_low = price_;
    if (had_room_) too_high = price_;
    const bool is_between = too_low > 0 && too_high > 0;
    price_ = is_between ? std::sqrt(too_low * too_high)
                        : std::clamp(price_ * step, lowest_price, highest_price);
    if (!is_within) too_large = sent;
  }
  // Many cells can be worth just the same, and then no price gives the right number of them.
  if (had_room_ && !too_large.cells.empty()) {
    sent = std::move(too_large);
    is_within = fits(sent, budget);
  }
  while (!is_within) {
    const double share = 0.9 * std::max(budget, 0.0) / static_cast<double>(trial_bytes_.size());
    const bool has_more_to_cut = keep_first_changes(shown_, sent, share);
    is_within = fits(sent, budget) || !has_more_to_cut;
  }
  is_exact_ = age_cells(ages_, shown_, sent, wanted);
  shown_ = std::move(sent);
}

void Throttle::encode(const Frame& wanted, double now, std::string& out, bool repaints) {
  if (rate_ == no_limit) {
    if (repaints) encoder.distrust_screen();
    encoder.encode(wanted, out);
    shown_ = {};
    credited_at_ = -no_limit;
    is_exact_ = had_room_ = true;
    return;
  }
  if (encoder.screen().size != wanted.size) {
    shown_ = Frame(wanted.size);
  } else if (shown_.size != wanted.size) {
    shown_ = encoder.screen();
  }
  ages_.resize(wanted.cells.size());
  long wrong = 0;
  for (std::size_t i = 0; i < wanted.cells.size(); ++i)
    wrong += shown_.cells[i] == wanted.cells[i] ? 0 : 1;

  const double income = rate_ * period_;
  const double least =
      overhead_ +
      std::max(least_per_frame, std::min(least_per_cell * static_cast<double>(wanted.cells.size()),
                                         least_per_wrong_cell * static_cast<double>(wrong)));
  credit_ = std::min(credit_ + rate_ * (now - credited_at_),
                     std::max({most_saved_frames * income, least, least_budget_}));
  credited_at_ = now;
  const double budget = credit_ - overhead_;

  // Trying the exact frame takes time, so it is left out where it has no chance.
  const bool may_fit = is_exact_ || had_room_ || static_cast<double>(8 * wrong) < budget;
  is_exact_ = may_fit && ((repaints && fits(wanted, budget, true)) || fits(wanted, budget));
  if (is_exact_) {
    shown_ = wanted;
    std::ranges::fill(ages_, 0);
  } else {
    ration_to(wanted, budget);
  }
  if (!is_exact_) last_wanted_ = wanted;
  std::swap(encoder, trial_);
  out += trial_bytes_;
  const auto spent = static_cast<double>(overhead_ + trial_bytes_.size());
  credit_ -= spent;
  least_budget_ = is_exact_ ? std::min(least, spent) : least;
}

}  // namespace cell3d
