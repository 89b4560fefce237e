#pragma once

#include "cell3d/record/recorder.hpp"

namespace cell3d {

std::unique_ptr<Recorder> make_cast_recorder(const Recording& recording, OutputFile& file);
std::unique_ptr<Recorder> make_gif_recorder(const Recording& recording, OutputFile& file);
std::unique_ptr<Recorder> make_y4m_recorder(const Recording& recording, OutputFile& file);
std::unique_ptr<Recorder> make_ffmpeg_recorder(const Recording& recording, OutputFile& file);
std::unique_ptr<Recorder> make_png_recorder(const Recording& recording, OutputFile& file);

}  // namespace cell3d
