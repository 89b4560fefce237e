#include "cell3d/record/recorder.hpp"

#include <utility>

#include "ansi/stream.hpp"
#include "record/formats.hpp"

namespace cell3d {
namespace {

std::unique_ptr<Recorder> make_ans_recorder(const Recording& recording, OutputFile& file) {
  StreamEncoder stream(recording.prompt_row, recording.fps, recording.bandwidth);
  stream.throttle.background = recording.background;
  return recorder_of([recording, &file, encoder = std::move(stream), bytes = std::string(),
                      index = 0L](const Frame& frame) mutable {
    bytes.clear();
    send_in_time(recording, index++, encoder.throttle,
                 [&](double time) { encoder.encode(frame, time, bytes); });
    file.write(bytes);
  });
}

}  // namespace

std::unique_ptr<Recorder> make_recorder(const Recording& recording, OutputFile& file) {
  switch (recording.format) {
    case Format::ans:
      return make_ans_recorder(recording, file);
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
      return recorder_of([&file, separator = ""](const Frame& frame) mutable {
        file.write(std::exchange(separator, "\f\n") + encode_still(frame));
      });
  }
}

}  // namespace cell3d
