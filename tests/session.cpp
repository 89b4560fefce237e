// The programs on a pseudo-terminal: however they end, they leave it as they found it.
#include <fmt/format.h>
#include <unistd.h>

#include <csignal>

#include "support/checks.hpp"
#include "support/pty.hpp"

using namespace testing;

namespace {

void check_restored(Pty& pty) {
  CHECK(pty.terminal.cursor_visible);
  CHECK(!pty.terminal.on_alternate_screen);
  CHECK(!pty.terminal.reports_mouse);
  CHECK(pty.terminal.pen_is_plain());
  CHECK(pty.terminal.scrolls == 0);
  CHECK(pty.has_first_modes());
  pty.wait(0.05);
  CHECK(pty.unread_input().empty());
}

void wait_for_picture(Pty& pty) {
  REQUIRE_MESSAGE(pty.wait_for_text("$$"), pty.terminal.text());
  CHECK(!pty.terminal.cursor_visible);
  CHECK(!pty.has_first_modes());
}

// The sanitizers would turn a crash into an exit status of their own.
const std::string unguarded = "ASAN_OPTIONS=handle_segv=0:handle_sigbus=0 ";

}  // namespace

TEST_CASE("keys that end it restore the terminal") {
  for (const auto& [key, status] : std::vector<std::pair<std::string, int>>{{"q", 0},
                                                                            {"\x1b", 0},
                                                                            {"\x03", -SIGINT},
                                                                            {"\x1c", -SIGQUIT},
                                                                            {"t", 1},
                                                                            {"v", -SIGSEGV}}) {
    const int code = static_cast<unsigned char>(key[0]);
    INFO("key ", code);
    Pty pty("echo before; " + unguarded + "exec faulty");
    wait_for_picture(pty);
    CHECK(pty.terminal.reports_mouse);
    pty.type(key);
    REQUIRE(pty.wait_for_exit());
    CHECK(pty.outcome.status == status);
    CHECK(pty.terminal.text().starts_with(status == 1 ? "before\nfaulty: thrown on purpose\n\n"
                                                      : "before\n\n"));
    check_restored(pty);
  }
}

TEST_CASE("signals restore the terminal, and are raised again") {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGSEGV, SIGABRT, SIGBUS}) {
    INFO("signal ", signal);
    Pty pty(unguarded + "exec donut");
    wait_for_picture(pty);
    pty.signal(signal);
    REQUIRE(pty.wait_for_exit());
    CHECK(pty.outcome.status == -signal);
    check_restored(pty);
  }
}

TEST_CASE("a reply that is 300 ms late does not reach the prompt") {
  const PtyOptions late{.up = {.delay = 0.3}};
  for (const int signal : {SIGTERM, SIGABRT}) {
    for (const double running : {0.0, 0.6}) {
      Pty pty("exec donut", late);
      wait_for_picture(pty);
      pty.wait(running);
      pty.signal(signal);
      REQUIRE(pty.wait_for_exit());
      check_restored(pty);
    }
  }
  Pty brief("exec donut --frames 1", late);
  REQUIRE(brief.wait_for_exit());
  check_restored(brief);
}

TEST_CASE("a terminal that never answers gets every frame") {
  Pty pty("exec donut --frames 20 --stats", {.answers = false});
  REQUIRE(pty.wait_for_exit());
  CHECK(pty.terminal.shows("20 frames drawn"));
  check_restored(pty);
}

TEST_CASE("keys and signals work while the output is blocked") {
  for (const bool by_key : {true, false}) {
    Pty pty("exec donut --glyphs blocks --color truecolor", {.size = {400, 100}, .answers = false});
    REQUIRE(pty.wait_until([&] { return pty.terminal.on_alternate_screen; }));
    usleep(1'200'000);  // unread, the terminal's buffer fills
    by_key ? pty.type("q") : pty.signal(SIGTERM);
    REQUIRE(pty.wait_for_exit_unread());
    REQUIRE(pty.wait_for_exit());
    check_restored(pty);
  }
}

TEST_CASE("Ctrl-Z restores, and fg repaints") {
  Pty pty("PS1='ready> ' exec bash --norc --noediting +o history -i");
  pty.type("donut --speed 0; echo status $?\n");
  wait_for_picture(pty);
  pty.wait(0.1);
  const cell3d::Frame picture = pty.terminal.screen();
  for (int round = 0; round < 2; ++round) {
    pty.type("\x1a");
    REQUIRE(pty.wait_until([&] { return pty.terminal.shows("Stopped") && pty.has_first_modes(); }));
    CHECK(
        (pty.terminal.cursor_visible && !pty.terminal.reports_mouse && !pty.terminal.shows("[0n")));
    pty.type("fg\n");
    CHECK(pty.wait_until([&] { return pty.terminal.screen() == picture; }));
  }
  pty.type("q");
  CHECK(pty.wait_until([&] { return pty.has_first_modes() && !pty.terminal.on_alternate_screen; }));
}

TEST_CASE("under a parent, Ctrl-Z stops the whole job and Ctrl-C ends it, leaving no reply") {
  Pty pty("PS1='ready> ' exec bash --norc --noediting +o history -i", {.up = {.delay = 0.02}});
  pty.type("sh -c 'donut; echo after-$((6 * 7))'\n");
  for (int round = 0; round < 4; ++round) {
    wait_for_picture(pty);
    pty.wait(0.1);
    pty.type(round < 3 ? "\x1a" : "\x03");
    REQUIRE(pty.wait_until([&] { return !pty.terminal.on_alternate_screen; }));
    pty.wait(0.2);
    pty.type("echo round-$((" + std::to_string(round) + "))\n");
    REQUIRE(pty.wait_for_text("round-" + std::to_string(round)));
    CHECK((pty.has_first_modes() && !pty.terminal.shows("[0n")));
    if (round < 3) pty.type("fg\n");
  }
  CHECK(!pty.terminal.shows("after-42"));
}

TEST_CASE("a job that is stopped from elsewhere hears keys again after fg") {
  Pty pty("PS1='ready> ' exec bash --norc --noediting +o history -i");
  pty.type("sh -c 'donut; echo after-$((6 * 7))'\n");
  wait_for_picture(pty);
  pty.signal_job(SIGTSTP);
  REQUIRE(pty.wait_until([&] { return !pty.terminal.on_alternate_screen; }));
  pty.wait(0.2);
  pty.type("\nfg\n");  // the first line takes any reply that the shell got
  wait_for_picture(pty);
  pty.type("q");
  CHECK(pty.wait_for_text("after-42"));
}

TEST_CASE("a sequence that a stop cuts in two does not swallow the next key") {
  Pty pty("PS1='ready> ' exec bash --norc --noediting +o history -i", {.answers = false});
  pty.type("ASCIINEMA_REC=1 sh -c 'donut; echo after-$((6 * 7))'\n");
  wait_for_picture(pty);
  pty.type("i\x1b[");
  REQUIRE(pty.wait_for_text("? help"));
  pty.signal_job(SIGTSTP);
  REQUIRE(pty.wait_until([&] { return !pty.terminal.on_alternate_screen; }));
  pty.wait(0.2);
  pty.type("fg\n");
  wait_for_picture(pty);
  pty.type("q");
  CHECK(pty.wait_for_text("after-42"));
}

TEST_CASE("a background that GNU screen forwards late does not reach the prompt") {
  Pty pty("STY=1.x exec donut --frames 1");
  REQUIRE(pty.wait_until([&] { return contains(pty.received, "\x1b[6n"); }));
  pty.wait(0.2);
  pty.type("\x1b]11;rgb:0000/0000/0000\x1b\\");
  REQUIRE(pty.wait_for_exit());
  check_restored(pty);
}

TEST_CASE("killed while suspended, it ends without touching the screen") {
  Pty pty("exec bash --norc --noediting +o history -i");
  pty.type("donut --speed 0\n");
  wait_for_picture(pty);
  pty.type("\x1a");
  REQUIRE(pty.wait_for_text("Stopped"));
  pty.type("job=$(jobs -p); kill %1; while kill -0 $job; do sleep 0.1; done; echo gone-$?\n");
  CHECK(pty.wait_for_text("gone-0"));
  CHECK((pty.terminal.shows("Stopped") && pty.terminal.cursor_visible && pty.has_first_modes()));
}

TEST_CASE("with no alternate screen, the prompt is left on a clean one") {
  for (const std::string term : {"linux", "vt100", "screen"}) {
    Pty pty("TERM=" + term + " exec donut", {.has_alternate_screen = false});
    wait_for_picture(pty);
    pty.type("q");
    REQUIRE(pty.wait_for_exit());
    CHECK(pty.terminal.screen() == cell3d::Frame({80, 24}));
    check_restored(pty);
  }
}

TEST_CASE("a storm of resizes ends in the picture of a fresh start") {
  Random random(13);
  for (const std::string command :
       {"donut --speed 0 --screensaver", "saturn --speed 0", "fdf-term maps/42.fdf"}) {
    INFO(command);
    Pty fresh("exec " + command, {.size = {70, 30}});
    REQUIRE(fresh.wait_until(
        [&] { return fresh.received.ends_with("\x1b[5n") && fresh.received.size() > 500; }));

    Pty pty("exec " + command, {.size = {0, 0}});
    for (int i = 0; i < 60; ++i) {
      const int least = i / 10 % 2;
      pty.resize(i % 10 == 9 ? cell3d::Size{least, least}
                             : cell3d::Size{random.whole(1, 120), random.whole(1, 40)});
      pty.wait(i % 10 == 9 ? 0.05 : 0.002);
    }
    pty.resize({70, 30});
    CHECK(pty.wait_until([&] { return pty.terminal.screen() == fresh.terminal.screen(); }));
    pty.type(contains(command, "screensaver") ? "x" : "q");
    REQUIRE(pty.wait_for_exit());
    CHECK(pty.outcome.status == 0);
  }
}

TEST_CASE("the screen is erased only on the way in and out, and never the scrollback") {
  Pty pty("exec saturn --frames 15 --zoom 9");
  REQUIRE(pty.wait_for_exit());
  int erasures = 0;
  for (std::size_t at = 0; (at = pty.received.find("\x1b[J", at)) != std::string::npos; ++at)
    ++erasures;
  CHECK(erasures == 2);
  for (const char* forbidden : {"\x1b[2J", "\x1b[3J", "\033c"})
    CHECK(!contains(pty.received, forbidden));
  check_restored(pty);
}

TEST_CASE("it exits when the terminal goes away, even idle and with SIGHUP ignored") {
  for (const std::string command : {"donut", "donut --speed 0"}) {
    Pty pty("trap '' HUP; exec " + command);
    wait_for_picture(pty);
    pty.hang_up();
    REQUIRE(pty.wait_for_exit_unread());
    CHECK(pty.outcome.status == 0);
  }
}

TEST_CASE("saturn starts no thread for its default count") {
  Pty pty("exec saturn");
  REQUIRE(pty.wait_for_text("▄"));
  CHECK(contains(read_file(fmt::format("/proc/{}/status", pty.pid())), "Threads:\t1\n"));
}

TEST_CASE("at rest it writes nothing and does not wake") {
  for (const std::string command : {"donut", "fdf-term maps/42.fdf"}) {
    Pty pty("exec " + command);
    REQUIRE(pty.wait_until([&] { return pty.received.size() > 1000; }));
    if (command == "donut") pty.type(" ");
    const auto activity = [&] {
      const std::string status = read_file(fmt::format("/proc/{}/status", pty.pid()));
      return status.substr(status.find("voluntary_ctxt_switches")) + pty.received;
    };
    pty.wait(0.7);
    const std::string before = activity();
    pty.wait(1.2);
    CHECK(activity() == before);
  }
}
