// YUV4MPEG2: a line of header, then each frame's lumas and its two planes of chroma at half size.
#include <fmt/format.h>

#include <cmath>

#include "record/cell_artist.hpp"
#include "record/formats.hpp"

namespace cell3d {
namespace {

// BT.601 in studio range, which readers take the format to be. Each value has ten bits of a word,
// so that four pixels can be added at once.
std::uint32_t packed_yuv(Rgb color) {
  const int r = red(color), g = green(color), b = blue(color);
  const int y = 16 + ((66 * r + 129 * g + 25 * b + 128) >> 8);
  const int u = 128 + ((-38 * r - 74 * g + 112 * b + 128) >> 8);
  const int v = 128 + ((112 * r - 94 * g - 18 * b + 128) >> 8);
  return y | u << 10 | v << 20;
}

class Y4mRecorder : public Recorder {
 public:
  Y4mRecorder(const Recording& recording, OutputFile& file)
      : artist_(recording),
        file_(file),
        pixels_(1UL * artist_.image_width() * artist_.image_height(), packed_yuv(artist_.paper())),
        planes_(pixels_.size() * 3 / 2, 0) {
    file_.write(fmt::format("YUV4MPEG2 W{} H{} F{}:1000 Ip A1:1 C420jpeg XCOLORRANGE=LIMITED\n",
                            artist_.image_width(), artist_.image_height(),
                            std::lround(1000 * recording.fps)));
  }

  void add(const Frame& frame) override {
    for (int i = 0; i < std::ssize(frame.cells); ++i) {
      if (!shown_.cells.empty() && frame.cells[i] == shown_.cells[i]) continue;
      artist_.draw(pixels_, i % frame.size.columns, i / frame.size.columns, frame.cells[i],
                   packed_yuv);
    }
    shown_ = frame;

    std::ranges::transform(pixels_, planes_.begin(),
                           [](std::uint32_t pixel) { return static_cast<char>(pixel); });
    const std::size_t width = artist_.image_width();
    char* u = &planes_[pixels_.size()];
    char* v = u + pixels_.size() / 4;
    for (std::size_t first = 0; first < pixels_.size(); first += 2 * width) {
      const std::uint32_t* upper = &pixels_[first];
      const std::uint32_t* lower = upper + width;
      for (std::size_t x = 0; x < width; x += 2) {
        const std::uint32_t sum = upper[x] + upper[x + 1] + lower[x] + lower[x + 1];
        *u++ = static_cast<char>(sum >> 12);
        *v++ = static_cast<char>(sum >> 22);
      }
    }
    file_.write("FRAME\n");
    file_.write(planes_);
  }

 private:
  CellArtist artist_;
  OutputFile& file_;
  Frame shown_;
  std::vector<std::uint32_t> pixels_;
  std::string planes_;
};

}  // namespace

std::unique_ptr<Recorder> make_y4m_recorder(const Recording& recording, OutputFile& file) {
  return std::make_unique<Y4mRecorder>(recording, file);
}

}  // namespace cell3d
