// The pacer on a simulated link, with a simulated clock.
#include "terminal/pacer.hpp"

#include <functional>

#include "support/checks.hpp"
#include "support/link.hpp"

using namespace cell3d;

namespace {

constexpr double megabit = 125'000;

struct Simulation {
  testing::Link link{infinity, 0.05};
  std::size_t frame_bytes = 15'000;
  Pacer pacer{};
  bool answers = true;
  bool is_rationed = false;
  double most_jitter = 0;
  testing::Random random{3};

  double now = 0;
  double next_frame = 0;
  double last_answer = 0;
  std::deque<double> answers_due = {};

  struct Result {
    double fps = 0;
    double bytes_per_second = 0;
    double worst_lag = 0;  // from a key on the far side to its effect there
  };

  void send(std::size_t bytes) {
    const bool asks = pacer.expects_answers(now);
    const double arrives = link.carry(now, bytes + 4);
    last_answer = std::max(last_answer, arrives + link.delay + random.real(0, most_jitter));
    if (asks && answers) answers_due.push_back(last_answer);
    pacer.sent(now, bytes, asks);
  }

  Result run(double seconds) {
    Result result;
    for (long step = std::lround(seconds * 1000); step > 0; --step, now += 0.001) {
      for (; !answers_due.empty() && answers_due.front() <= now; answers_due.pop_front())
        pacer.acknowledged(now);
      if (now < next_frame || now < pacer.ready_at()) continue;
      if (pacer.expects_answers(now) && pacer.wants_probe(now)) send(0);
      const double room = is_rationed ? std::max(pacer.spare_rate() / 25, 500.0) : infinity;
      const double bytes = std::min(static_cast<double>(frame_bytes), room);
      send(static_cast<std::size_t>(bytes));
      next_frame = (std::floor(now * 25 + 1e-6) + 1) / 25;
      result.fps += 1 / seconds;
      result.bytes_per_second += bytes / seconds;
      result.worst_lag = std::max(result.worst_lag, link.busy_until - now + 2 * link.delay);
    }
    return result;
  }
};

}  // namespace

TEST_CASE("a slow link is kept busy, and a key still shows within half a second") {
  Simulation slow{{megabit, 0.05}};
  CHECK(slow.run(1).worst_lag < 0.5);
  const auto result = slow.run(120);
  CHECK(result.bytes_per_second > 0.8 * megabit);
  CHECK(result.worst_lag < 0.5);
}

TEST_CASE("a fast link holds the full frame rate, however long its round trip") {
  for (const double delay : {0.0, 0.05, 0.3}) {
    Simulation fast{{100 * megabit, delay}};
    fast.run(1.5);
    CHECK(fast.run(20).fps > 24.5);
  }
}

TEST_CASE("the pace follows a link that changes") {
  Simulation changing{{100 * megabit, 0.05}};
  changing.run(5);
  changing.link.bytes_per_second = megabit;
  CHECK(changing.run(3).worst_lag < 1.2);
  CHECK(changing.run(10).worst_lag < 0.5);
  changing.link = {100 * megabit, 0.2};
  changing.run(8);
  CHECK(changing.run(10).fps > 24);
}

TEST_CASE("a stalled link is not filled, and recovers") {
  Simulation stalling{{10 * megabit, 0.05}};
  stalling.run(5);
  stalling.link.busy_until = stalling.now + 6;
  CHECK(stalling.run(6).fps * 6 < 12);
  stalling.run(3);
  CHECK(stalling.run(5).fps > 24);
}

TEST_CASE(
    "a terminal that never answers gets its first frame at once, and then runs by the clock") {
  Simulation silent{.answers = false};
  CHECK(silent.run(0.001).fps > 0);
  silent.run(0.5);
  CHECK(silent.run(30).fps > 24.5);
  CHECK(!silent.pacer.expects_answers(silent.now));
}

TEST_CASE("so does one that stops answering") {
  Simulation detached;
  detached.run(3);
  detached.answers = false;
  detached.run(30);
  CHECK(detached.run(5).fps > 24.5);
}

TEST_CASE("lost answers slow it only for a moment") {
  for (const int lost : {1, 3}) {
    Simulation lossy{{100 * megabit, 0.1}};
    lossy.run(5);
    lossy.answers_due.erase(lossy.answers_due.begin(), lossy.answers_due.begin() + lost);
    lossy.run(8);
    CHECK(lossy.run(30).fps > 24.5);
  }
}

TEST_CASE("frames of the size that it allows keep the full rate, and follow a link that changes") {
  Simulation rationed{.link = {megabit, 0.05}, .is_rationed = true};
  rationed.run(2);
  for (const double rate : {megabit, megabit / 3, 2 * megabit}) {
    rationed.link.bytes_per_second = rate;
    rationed.run(2);
    const auto result = rationed.run(10);
    CHECK(result.fps > 24);
    CHECK(result.bytes_per_second > 0.8 * rate);
    CHECK(result.worst_lag < 0.15);
  }
}

TEST_CASE("neither lost answers nor a delay that varies keep a fast link's frames small") {
  Simulation lossy{.link = {100 * megabit, 0.1}, .is_rationed = true};
  lossy.run(5);
  lossy.answers_due.pop_front();
  lossy.run(4);
  CHECK(lossy.run(10).bytes_per_second > 24 * 15'000);

  Simulation jittery{.link = {100 * megabit, 0.02}, .is_rationed = true, .most_jitter = 0.08};
  jittery.run(5);
  const auto result = jittery.run(20);
  CHECK(result.bytes_per_second / result.fps > 13'000);
}
