#pragma once

#include "ansi/throttle.hpp"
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

/// Calls `send(time)` for frame `index` of a recording, unless the throttle has no credit for it
/// yet. For the last frame it goes on until the picture is exact.
template <class Sender>
void send_in_time(const Recording& recording, long index, const Throttle& throttle,
                  const Sender& send) {
  double time = static_cast<double>(index) / recording.fps;
  if (index + 1 < recording.frames) {
    if (time + 1e-9 >= throttle.ready_at()) send(time);
    return;
  }
  do {
    time = std::max(time, throttle.ready_at());
    send(time);
    time += 1 / recording.fps;
  } while (!throttle.is_exact());
}

}  // namespace cell3d
