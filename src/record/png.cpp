#include <png.h>

#include <stdexcept>

#include "record/cell_artist.hpp"
#include "record/formats.hpp"

namespace cell3d {
namespace {

void write_png(const Frame& frame, CellArtist& artist, OutputFile& file) {
  using Pixel = std::array<png_byte, 3>;
  const auto pixel_of = [](Rgb color) {
    return Pixel{static_cast<png_byte>(red(color)), static_cast<png_byte>(green(color)),
                 static_cast<png_byte>(blue(color))};
  };
  std::vector<Pixel> pixels(1UL * artist.image_width() * artist.image_height(),
                            pixel_of(artist.paper()));
  for (int y = 0; y < frame.size.rows; ++y) {
    for (int x = 0; x < frame.size.columns; ++x) {
      artist.draw(pixels, x, y, frame.at(x, y), pixel_of);
    }
  }

  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = artist.image_width();
  image.height = artist.image_height();
  image.format = PNG_FORMAT_RGB;
  image.flags = PNG_IMAGE_FLAG_FAST;  // no row filters: flat colour gains nothing from them
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  const auto bytes = std::make_unique_for_overwrite<char[]>(size);
  if (png_image_write_to_memory(&image, bytes.get(), &size, 0, pixels.data(), 0, nullptr) == 0) {
    throw std::runtime_error(std::string("libpng: ") + image.message);
  }
  file.write({bytes.get(), size});
}

}  // namespace

std::unique_ptr<Recorder> make_png_recorder(const Recording& recording, OutputFile& file) {
  if (recording.frames != 1) {
    throw std::invalid_argument("a PNG holds one picture; choose it with --time, or record a GIF");
  }
  return recorder_of([&file, artist = CellArtist(recording)](const Frame& frame) mutable {
    write_png(frame, artist, file);
  });
}

}  // namespace cell3d
