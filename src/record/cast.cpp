// asciicast v2: a line of JSON for the header, then one for each frame.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cell3d/ansi/encoder.hpp"
#include "record/formats.hpp"

namespace cell3d {
namespace {

// Players are dark unless they are told.
std::string light_theme() {
  std::string colors;
  for (unsigned index = 0; index < 16; ++index)
    colors += fmt::format(":#{:06x}", to_rgb({ColorDepth::ansi16, index}, black));
  return R"(, "theme": {"fg": "#000000", "bg": "#ffffff", "palette": ")" + colors.substr(1) + "\"}";
}

class CastRecorder : public Recorder {
 public:
  CastRecorder(Recording recording, OutputFile& file)
      : recording_(std::move(recording)), file_(file) {
    file_.write(fmt::format(R"({{"version": 2, "width": {}, "height": {}, "duration": {:.6f}{}}})"
                            "\n",
                            recording_.size.columns, recording_.size.rows,
                            time_of(recording_.frames),
                            recording_.background == Background::light ? light_theme() : ""));
  }

  void add(const Frame& frame) override {
    std::string bytes = index_ == 0 ? "\x1b[?25l" : "";
    encoder_.encode(frame, bytes);
    if (index_ + 1 == recording_.frames) {
      bytes += fmt::format("\x1b[m\x1b[{}H\x1b[?25h", recording_.size.rows);
    }
    file_.write(
        fmt::format("[{:.6f}, \"o\", {}]\n", time_of(index_++), nlohmann::json(bytes).dump()));
  }

 private:
  [[nodiscard]] double time_of(long frame) const {
    return static_cast<double>(frame) / recording_.fps;
  }

  Recording recording_;
  OutputFile& file_;
  Encoder encoder_{{.fits = true, .erases = true}};
  long index_ = 0;
};

}  // namespace

std::unique_ptr<Recorder> make_cast_recorder(const Recording& recording, OutputFile& file) {
  return std::make_unique<CastRecorder>(recording, file);
}

}  // namespace cell3d
