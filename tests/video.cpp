// Exact picture sizes and video, as ffprobe and ffmpeg read them.
#include <fmt/format.h>

#include <ranges>

#include "support/checks.hpp"
#include "support/process.hpp"

using namespace testing;

namespace {

std::string probe(const std::string& path) {
  return run("ffprobe -v error -count_frames -show_entries "
             "stream=width,height,r_frame_rate,nb_read_frames -of csv=p=0 '" +
             path + "'")
      .out;
}

std::string first_pixels(const std::string& path) {
  return run("ffmpeg -v error -i " + path + " -frames 1 -pix_fmt rgb24 -f rawvideo -").out;
}

}  // namespace

TEST_CASE("a video has the size, rate and length asked for, whatever its name") {
  const Scratch scratch;
  for (const char* format : {"y4m", "mp4", "webm"}) {
    const std::string path = scratch / fmt::format("-a b:$(c).{}", format);
    const std::string command = "donut --image-size 321x181 --fps 60 --frames 7 ";
    REQUIRE(run(fmt::format("{}-o '{}'", command, path)).status == 0);
    CHECK(probe(path) == "322,182,60/1,7\n");
    REQUIRE(run(command + "--format " + format + " | cat >" + scratch / "piped").err.empty());
    CHECK(probe(scratch / "piped") == "322,182,60/1,7\n");
  }
}

TEST_CASE("every format shows the PNG's picture at its exact size, with margins of paper") {
  const Scratch scratch;
  const std::string command =
      "donut --glyphs blocks --background light --frames 1 --image-size 400x190 --size 40x12 -o ";
  run(command + scratch / "a.png");
  const std::string wanted = first_pixels(scratch / "a.png");
  REQUIRE(wanted.size() == 400 * 190 * 3);
  CHECK(wanted.substr(0, 1200) == std::string(1200, '\xff'));
  CHECK(std::ranges::count(wanted, '\xff') < 200'000);
  for (const char* name : {"a.gif", "a.y4m", "a.mp4", "a.webm"}) {
    run(command + scratch / name);
    const std::string seen = first_pixels(scratch / name);
    REQUIRE(seen.size() == wanted.size());
    int error = 0;
    for (std::size_t i = 0; i < seen.size(); ++i)
      error += std::abs((seen[i] & 255) - (wanted[i] & 255));
    CHECK_MESSAGE(error < 3 * std::ssize(seen), name);
  }
  CHECK(contains(run("donut --image-size 100x100 --size 80x24 -o " + scratch / "b.png").err,
                 "do not fit"));
  CHECK(run("donut --image-size 100x100 --still").status == 2);
}

TEST_CASE("a missing or failing ffmpeg is named, and an earlier file stays") {
  const Scratch scratch;
  const std::string path = scratch.write("old.mp4", "precious");
  const std::string command = "p=$(command -v donut); PATH=" + scratch / "" + " $p -o " + path;
  CHECK(contains(run(command).err, "need ffmpeg"));
  for (const std::string reads : {"", "/bin/cat >/dev/null;"}) {
    std::filesystem::permissions(
        scratch.write("ffmpeg", "#!/bin/sh\n" + reads + "echo no room >&2; exit 1"),
        std::filesystem::perms::owner_all);
    const Outcome outcome = run(command + " --frames 3");
    CHECK(outcome.status == 1);
    CHECK(outcome.err == "donut: ffmpeg failed: no room\n");
  }
  CHECK(read_file(path) == "precious");
  CHECK(run("ls -A " + scratch / "").out == "ffmpeg\nold.mp4\n");
}

TEST_CASE("a video ends quietly with its reader") {
  for (const std::string format : {"y4m", "mp4", "webm"}) {
    const Outcome outcome = run("(donut --size 20x8 --frames 9000 --format " + format +
                                "; echo status $? >&2) | head -c 9");
    CHECK(outcome.err == "status 0\n");
  }
}

TEST_CASE("an MP4 is H.264, or is refused by an ffmpeg that cannot make that") {
  const Scratch scratch;
  run("donut --frames 2 -o " + scratch / "a.mp4");
  CHECK(run("ffprobe -v error -show_entries stream=codec_name -of csv=p=0 " + scratch / "a.mp4")
            .out == "h264\n");
  // Like a build without libx264, it fails only if it is asked for that.
  const std::string without_x264 = R"(#!/bin/sh
case "$*" in *libx264*) echo "Unknown encoder 'libx264'" >&2; exit 1;; esac
cat >/dev/null)";
  std::filesystem::permissions(scratch.write("ffmpeg", without_x264),
                               std::filesystem::perms::owner_all);
  const Outcome outcome =
      run("PATH=" + scratch / ":$PATH donut --frames 2 -o " + scratch / "b.mp4");
  CHECK((outcome.status == 1 && contains(outcome.err, "record a .webm")));
  CHECK(!std::filesystem::exists(scratch / "b.mp4"));
}

TEST_CASE("each frame of a video is the picture of its own moment") {
  const Scratch scratch;
  const std::string donut = "donut --glyphs blocks --image-size 160x96 --size 20x6 ";
  std::string wanted;
  for (const int second : {0, 1, 2}) {
    run(fmt::format("{}--time {} -o {}", donut, second, scratch / "still.png"));
    wanted += first_pixels(scratch / "still.png");
  }
  for (const char* name : {"a.gif", "a.y4m", "a.mp4", "a.webm"}) {
    run(donut + "--fps 1 --frames 3 -o " + scratch / name);
    const std::string seen =
        run("ffmpeg -v error -i " + scratch / name + " -vsync 0 -pix_fmt rgb24 -f rawvideo -").out;
    REQUIRE(seen.size() == wanted.size());
    long error = 0;
    for (const auto [ours, theirs] : std::views::zip(seen, wanted))
      error += std::abs((ours & 255) - (theirs & 255));
    CHECK_MESSAGE(error < 3 * std::ssize(seen), std::string(name));
  }
}
