#include "models/parts/side_files.hpp"

#include <stb/stb_image.h>
#include <webp/decode.h>

#include <filesystem>
#include <fstream>

#include "models/parts/apart.hpp"
#include "support/interrupt.hpp"
#include "support/text.hpp"

namespace cell3d {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_notices = 3;

// More pixels would not show. With many textures each covers less of the screen.
int widest_texture(std::size_t count_so_far) { return count_so_far < 64 ? 1024 : 128; }

Texture decode(std::string_view bytes, int widest) {
  const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
  int width = 0;
  int height = 0;
  // The pixels go with the process that this runs in.
  const std::uint8_t* pixels = bytes.starts_with("RIFF")
                                   ? WebPDecodeRGBA(data, bytes.size(), &width, &height)
                                   : stbi_load_from_memory(data, static_cast<int>(bytes.size()),
                                                           &width, &height, nullptr, 4);
  if (pixels == nullptr || width < 1 || height < 1) throw BadModel("not an image");

  const int step = (std::max(width, height) - 1) / widest + 1;
  Texture texture{(width - 1) / step + 1, (height - 1) / step + 1};
  for (int y = 0; y < height; y += step) {
    for (int x = 0; x < width; x += step) {
      const std::uint8_t* pixel = pixels + 4 * (1L * y * width + x);
      texture.pixels.push_back(Rgb{pixel[3]} << 24 | rgb(pixel[0], pixel[1], pixel[2]));
    }
  }
  return texture;
}

}  // namespace

bool admit_file(Import& model, const std::string& path) {
  std::error_code error;
  if (!fs::is_regular_file(path, error) || fs::file_size(path, error) > most_model_bytes)
    return false;
  model.files.push_back(path);
  return true;
}

std::optional<std::string> find_side_file(Import& model, const std::string& name) {
  const fs::path folder = fs::path(model.files[0]).parent_path();
  const fs::path named = replaced(name, '\\', "/");
  if (admit_file(model, folder / named)) return folder / named;
  const std::string wanted = lower_case(named.filename().string());
  for (const fs::path& place : {folder / ".", folder / "textures", folder / "../textures"}) {
    std::error_code error;
    for (const fs::path& file : fs::directory_iterator(place, error)) {
      if (lower_case(file.filename().string()) == wanted && admit_file(model, file)) return file;
    }
  }
  return std::nullopt;
}

int add_texture(Import& model, std::string_view bytes, const std::string& name) try {
  if (bytes.empty()) throw BadModel("not there");
  Import decoded;
  read_apart(
      decoded, bytes.size(), [](double) { throw_if_interrupted(); },
      [&] { decoded.textures = {decode(bytes, widest_texture(model.textures.size()))}; });
  model.textures.push_back(std::move(decoded.textures[0]));
  return static_cast<int>(model.textures.size()) - 1;
} catch (const BadModel&) {
  const std::string notice = "cannot read the texture " + name.substr(name.find_last_of("/\\") + 1);
  if (model.notices.size() < most_notices) model.notices.push_back(notice);
  return -1;
}

int add_texture_file(Import& model, const std::string& name) {
  const auto path = find_side_file(model, name);
  return add_texture(model, path ? bytes_of_file(*path) : "", name);
}

std::string bytes_of_file(const std::string& path) {
  std::error_code error;
  const std::size_t size = fs::file_size(path, error);
  std::string bytes;
  bytes.resize_and_overwrite(error ? 0 : size, [&](char* to, std::size_t most) {
    return std::ifstream(path, std::ios::binary).read(to, static_cast<long>(most)).gcount();
  });
  return bytes;
}

}  // namespace cell3d
