#pragma once

#include "cell3d/record/recorder.hpp"

namespace cell3d {

/// A recorder that calls `write(frame)`.
template <class Write>
std::unique_ptr<Recorder> recorder_of(Write write) {
  struct Simple : Recorder {
    explicit Simple(Write&& given) : call(std::move(given)) {}
    void add(const Frame& frame) override { call(frame); }
    Write call;
  };
  return std::make_unique<Simple>(std::move(write));
}

std::unique_ptr<Recorder> make_cast_recorder(const Recording& recording, OutputFile& file);
std::unique_ptr<Recorder> make_gif_recorder(const Recording& recording, OutputFile& file);
std::unique_ptr<Recorder> make_y4m_recorder(const Recording& recording, OutputFile& file);
std::unique_ptr<Recorder> make_ffmpeg_recorder(const Recording& recording, OutputFile& file);
std::unique_ptr<Recorder> make_png_recorder(const Recording& recording, OutputFile& file);

}  // namespace cell3d
