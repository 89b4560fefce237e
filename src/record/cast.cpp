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

}  // namespace

std::unique_ptr<Recorder> make_cast_recorder(const Recording& recording, OutputFile& file) {
  const auto time_of = [fps = recording.fps](long frame) {
    return static_cast<double>(frame) / fps;
  };
  file.write(fmt::format(R"({{"version": 2, "width": {}, "height": {}, "duration": {:.6f}{}}})"
                         "\n",
                         recording.size.columns, recording.size.rows, time_of(recording.frames),
                         theme_for(recording.background)));
  return recorder_of([=, &file, encoder = Encoder({.fits = true, .erases = true}),
                      index = 0L](const Frame& frame) mutable {
    std::string bytes = index == 0 ? "\x1b[?25l" : "";
    encoder.encode(frame, bytes);
    if (index + 1 == recording.frames)
      bytes += fmt::format("\x1b[m\x1b[{}H\x1b[?25h", recording.size.rows);
    file.write(
        fmt::format("[{:.6f}, \"o\", {}]\n", time_of(index++), nlohmann::json(bytes).dump()));
  });
}

}  // namespace cell3d
