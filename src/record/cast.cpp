// asciicast v2: a line of JSON for the header, then one for each frame.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cell3d/ansi/encoder.hpp"
#include "record/formats.hpp"

namespace cell3d {
namespace {

// A background that is only a guess leaves the theme to the player.
std::string theme_for(const Background& background) {
  if (!background.is_exact) return "";
  std::string colors;
  for (unsigned index = 0; index < 16; ++index)
    colors += fmt::format(":#{:06x}", to_rgb({ColorDepth::ansi16, index}, black));
  return fmt::format(R"(, "theme": {{"fg": "#{:06x}", "bg": "#{:06x}", "palette": "{}"}})",
                     background.text(), background.color, colors.substr(1));
}

class CastRecorder : public Recorder {
 public:
  CastRecorder(const Recording& recording, OutputFile& file)
      : recording_(recording),
        file_(file),
        throttle_(recording.fps, overhead, recording.bandwidth) {
    // A player's terminal may be smaller than the cast, so the frames do not count on fitting.
    throttle_.encoder.set_dialect({.erases = true});
    throttle_.background = recording.background;
    const bool is_capped = recording.bandwidth != Throttle::no_limit;  // then its end is not known
    const double seconds = static_cast<double>(recording.frames) / recording.fps;
    file.write(fmt::format(R"({{"version": 2, "width": {}, "height": {}{}{}}})"
                           "\n",
                           recording.size.columns, recording.size.rows,
                           is_capped ? "" : fmt::format(R"(, "duration": {:.6f})", seconds),
                           theme_for(recording.background)));
  }

  void add(const Frame& frame) override {
    const bool is_last = index_ + 1 == recording_.frames;
    send_in_time(recording_, index_++, throttle_, [&](double time) {
      std::string bytes = time == 0 ? "\x1b[?25l\x1b[?7l" : "";
      throttle_.encode(frame, time, bytes);
      if (is_last && throttle_.is_exact())
        bytes += fmt::format("\x1b[m\x1b[{}H\x1b[?7h\x1b[?25h", recording_.size.rows);
      file_.write(fmt::format("[{:.6f}, \"o\", {}]\n", time, nlohmann::json(bytes).dump()));
    });
  }

 private:
  static constexpr int overhead = 20;  // bytes that set the modes, or restore them

  Recording recording_;
  OutputFile& file_;
  Throttle throttle_;
  long index_ = 0;
};

}  // namespace

std::unique_ptr<Recorder> make_cast_recorder(const Recording& recording, OutputFile& file) {
  return std::make_unique<CastRecorder>(recording, file);
}

}  // namespace cell3d
