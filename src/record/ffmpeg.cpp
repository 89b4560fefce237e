// MP4 and WebM: the frames go down a pipe, as YUV4MPEG2, to ffmpeg.
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <system_error>

#include "record/formats.hpp"
#include "support/child.hpp"

namespace cell3d {
namespace {

std::vector<std::string> command_for(Format format, const OutputFile& file) {
  // A player needs an MP4's index first, which takes a second pass, or in a pipe fragments.
  const bool can_seek = !file.draft().empty();
  std::vector<std::string> words{"ffmpeg",       "-loglevel", "error",  "-y",          "-f",
                                 "yuv4mpegpipe", "-i",        "pipe:0", "-colorspace", "smpte170m"};
  if (format == Format::mp4) {
    // Left to choose, an ffmpeg without libx264 writes MPEG-4 part 2, which browsers cannot play.
    words.insert(words.end(), {"-c:v", "libx264", "-crf", "18", "-preset", "veryfast", "-f", "mp4",
                               "-movflags", can_seek ? "faststart" : "frag_keyframe+empty_moov"});
  } else {
    words.insert(words.end(),
                 {"-crf", "28", "-b:v", "0", "-cpu-used", "5", "-row-mt", "1", "-f", "webm"});
  }
  words.push_back(can_seek ? "file:" + file.draft() : "pipe:1");
  return words;
}

class FfmpegRecorder : public Recorder {
 public:
  FfmpegRecorder(const Recording& recording, OutputFile& file)
      : frames_left_(recording.frames), output_(file.descriptor()) {
    std::array<int, 2> ends{};
    if (!errors_ || pipe(ends.data()) != 0)
      throw std::system_error(errno, std::generic_category(), "ffmpeg");
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    pipe_ = std::make_unique<OutputFile>("ffmpeg", ends[1]);
    const int error = ffmpeg_.start(command_for(recording.format, file),
                                    {ends[0], file.descriptor(), fileno(errors_.get())});
    close(ends[0]);
    if (error == ENOENT)
      throw std::runtime_error(
          "MP4 and WebM need ffmpeg, which was not found; install it, or record a .y4m");
    if (error != 0) throw std::system_error(error, std::generic_category(), "ffmpeg");
    feed([&] { frames_ = make_y4m_recorder(recording, *pipe_); });
  }

  void add(const Frame& frame) override {
    feed([&] { frames_->add(frame); });
    if (--frames_left_ > 0) return;
    pipe_.reset();
    // Old versions can fail to finish a file, say so, and still exit with 0.
    if (!ffmpeg_.succeeds() || lseek(fileno(errors_.get()), 0, SEEK_END) > 0) fail();
  }

 private:
  // This pipe breaks only if ffmpeg has given up.
  template <class Writer>
  void feed(const Writer& write) {
    try {
      write();
    } catch (const std::system_error&) {
      ffmpeg_.succeeds();
      fail();
    }
  }

  [[noreturn]] void fail() const {
    throw_if_interrupted();
    if (pollfd reader{output_, 0, 0}; poll(&reader, 1, 0) > 0)
      throw std::system_error(EPIPE, std::generic_category());
    std::string said(300, 0);
    said.resize(std::max(0L, pread(fileno(errors_.get()), said.data(), said.size(), 0)));
    if (said.contains("Unknown encoder 'libx264'") ||
        said.contains("Unrecognized option 'preset'")) {
      throw std::runtime_error(
          "this ffmpeg has no libx264, which an MP4 for browsers needs; record a .webm instead");
    }
    throw std::runtime_error(
        "ffmpeg failed: " + (said.empty() ? "it gave no reason" : said.substr(0, said.find('\n'))));
  }

  long frames_left_;
  int output_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> errors_{std::tmpfile(), std::fclose};
  std::unique_ptr<OutputFile> pipe_;
  std::unique_ptr<Recorder> frames_;
  Child ffmpeg_;
};

}  // namespace

std::unique_ptr<Recorder> make_ffmpeg_recorder(const Recording& recording, OutputFile& file) {
  return std::make_unique<FfmpegRecorder>(recording, file);
}

}  // namespace cell3d
