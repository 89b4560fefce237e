#include "cell3d/record/recorder.hpp"

#include <utility>

#include "ansi/stream.hpp"
#include "record/formats.hpp"

namespace cell3d {

std::unique_ptr<Recorder> make_recorder(const Recording& recording, OutputFile& file) {
  switch (recording.format) {
    case Format::ans:
      return recorder_of([&file, encoder = StreamEncoder(recording.prompt_row, recording.fps),
                          bytes = std::string()](const Frame& frame) mutable {
        bytes.clear();
        encoder.encode(frame, bytes);
        file.write(bytes);
      });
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
