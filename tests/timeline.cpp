// From a clock to the scene's time, the view and the step.
#include "cell3d/scenes/timeline.hpp"

#include "cell3d/app/frame_clock.hpp"
#include "support/checks.hpp"

using namespace cell3d;
using doctest::Approx;
using Subject = Timeline::Subject;

TEST_CASE("time runs on from its last setting, at the speed, unless it is paused") {
  Timeline timeline{.time = 5, .since = 2, .speed = -0.5};
  CHECK(timeline.at(2).time == 5);
  CHECK(timeline.at(6).time == 3);
  CHECK((timeline.at(6).turn == 0 && timeline.moves()));
  timeline.is_paused = true;
  CHECK((timeline.at(6).time == 5 && !timeline.moves()));
  CHECK(!Timeline{.speed = 0}.moves());
}

TEST_CASE("a spin is one turn a loop for every subject, and a still one waits for it") {
  for (const Subject subject : {Subject::animated, Subject::still, Subject::series}) {
    const Shot shot = Timeline{.subject = subject, .spins = true}.at(15);
    CHECK((shot.turn == 90 && shot.circles));
  }
  const Timeline posed{.subject = Subject::still, .time = 6};
  CHECK((posed.at(4).turn == 180 && !posed.at(4).circles && !posed.moves()));
  CHECK(Timeline{.subject = Subject::series}.at(3).turn == 0);
}

TEST_CASE("a series gives each step an equal share of the loop, from its first") {
  Timeline timeline{.subject = Subject::series, .steps = 30, .first_step = 28};
  for (int frame = 0; frame < 600; ++frame)  // ten frames a step
    CHECK(timeline.at(frame / 25.0).step == (28 + frame / 10) % 30);
  timeline.subject = Subject::still;
  timeline.spins = true;
  CHECK(timeline.at(7).step == 28);
}

TEST_CASE("a trip goes there and back, pan and all, or stays when it arrives") {
  const View from{10, 20}, to{70, 20, 0, 1, {0.4, -0.2}};
  Timeline timeline{.is_paused = true, .view = from, .trip = {{to, 4}}};
  CHECK(timeline.moves());
  for (const double halfway : {2, 6}) {
    const View view = timeline.at(halfway).view;
    CHECK((view.yaw == Approx(40) && view.pan.x == Approx(0.2) && view.pan.y == Approx(-0.1)));
  }
  CHECK(timeline.at(4).view == to);
  CHECK(timeline.at(8).view == from);
  CHECK(timeline.at(0.4).view.yaw < 10 + 60 * 0.05);  // a tenth of the time, but gently
  timeline.trip->returns = false;
  CHECK(timeline.at(8).view == to);
}

TEST_CASE("a frame clock counts whole frames from its start") {
  const FrameClock clock(0.01);
  CHECK((clock.frame() == 0 && clock.seconds() == 0));
  CHECK(clock.due_at(3) - clock.due_at(1) == Approx(200));
  CHECK((clock.milliseconds_to_next() > 50'000 && clock.milliseconds_to_next() <= 100'000));
}
