#include "cell3d/record/recorder.hpp"

#include "ansi/stream.hpp"
#include "record/formats.hpp"

namespace cell3d {
namespace {

class TextRecorder : public Recorder {
 public:
  explicit TextRecorder(OutputFile& file) : file_(file) {}

  void add(const Frame& frame) override {
    file_.write(separator_ + encode_still(frame));
    separator_ = "\f\n";
  }

 private:
  OutputFile& file_;
  std::string separator_;
};

class StreamRecorder : public Recorder {
 public:
  StreamRecorder(const Recording& recording, OutputFile& file)
      : file_(file), encoder_(recording.prompt_row, recording.fps) {}

  void add(const Frame& frame) override {
    bytes_.clear();
    encoder_.encode(frame, bytes_);
    file_.write(bytes_);
  }

 private:
  OutputFile& file_;
  StreamEncoder encoder_;
  std::string bytes_;
};

}  // namespace

std::unique_ptr<Recorder> make_recorder(const Recording& recording, OutputFile& file) {
  switch (recording.format) {
    case Format::ans:
      return std::make_unique<StreamRecorder>(recording, file);
    case Format::cast:
      return make_cast_recorder(recording, file);
    case Format::gif:
      return make_gif_recorder(recording, file);
    case Format::png:
      return make_png_recorder(recording, file);
    case Format::y4m:
      return make_y4m_recorder(recording, file);
    case Format::mp4:
    case Format::webm:
      return make_ffmpeg_recorder(recording, file);
    default:
      return std::make_unique<TextRecorder>(file);
  }
}

}  // namespace cell3d
