// Opens a map and hands it to the reader of its format.
#include "cell3d/heightmap/read.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <system_error>

#include "cell3d/support/text.hpp"
#include "heightmap/raster_module.hpp"
#include "heightmap/text_formats.hpp"

namespace cell3d {
namespace {

constexpr std::array raster_extensions{".tif", ".tiff", ".asc", ".hgt", ".png",  ".jpg", ".jpeg",
                                       ".pgm", ".bmp",  ".dem", ".dt0", ".dt1",  ".dt2", ".bil",
                                       ".flt", ".bt",   ".xyz", ".grd", ".sdat", ".ter"};

MapFormat format_of(const std::string& path, const ReadOptions& options) {
  if (options.format) return *options.format;
  const std::string extension = lower_case(std::filesystem::path(path).extension().string());
  if (extension == ".csv" || extension == ".tsv") return MapFormat::csv;
  return std::ranges::count(raster_extensions, extension) > 0 ? MapFormat::raster : MapFormat::fdf;
}

Heightmap checked(Heightmap map, const std::string& name, const ReadOptions& options) {
  const double range = map.statistics.max - map.statistics.min;
  if (range > 0 && range < 1e-6 * std::abs(map.statistics.max)) {
    options.warn(name +
                 ": warning: the heights differ only past their sixth digit, which is all that is "
                 "drawn; subtract what they have in common");
  }
  if (map.statistics.count > 0) return map;
  throw std::runtime_error(name + (map.points() == 0 ? ":1:1: there are no heights here"
                                                     : ":1:1: every point is a hole"));
}

Heightmap read_text(const std::string& name, const LineReader::Source& source,
                    const ReadOptions& options) {
  LineReader reader(name, source);
  const bool is_table = format_of(name, options) == MapFormat::csv;
  return checked(is_table ? read_table(reader, options) : read_fdf(reader, options), name, options);
}

Heightmap read_raster(const std::string& path, const ReadOptions& options) {
  void* module = dlopen(options.raster_module.c_str(), RTLD_LAZY);  // and GDAL stays loaded
  void* entry = module != nullptr ? dlsym(module, "cell3d_read_raster") : nullptr;
  if (entry == nullptr) {
    throw std::runtime_error(fmt::format(
        "{}: rasters need GDAL. Use `scripts/run --gdal`, or install libgdal-dev and build again; "
        "with the .deb, install gdal-bin ({})",
        path, dlerror()));
  }
  Heightmap map;
  reinterpret_cast<decltype(&cell3d_read_raster)>(entry)(path, options, map);
  return checked(std::move(map), path, options);
}

struct Descriptor {
  int fd;

  explicit Descriptor(int opened) : fd(opened) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(fd); }
};

}  // namespace

Heightmap read_heightmap(const std::string& path, const ReadOptions& options) {
  const std::string name = path == "-" ? "<stdin>" : path;
  const auto fail = [&name](int error) {
    throw std::system_error(error, std::generic_category(), name);
  };
  const Descriptor file(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_NOCTTY));
  struct stat status {};
  if (file.fd < 0 || fstat(file.fd, &status) != 0) fail(errno);
  if (S_ISDIR(status.st_mode)) fail(EISDIR);

  if (format_of(path, options) == MapFormat::raster) {
    if (path != "-" && S_ISREG(status.st_mode)) return read_raster(path, options);
    throw std::runtime_error(name + ": a raster must be a named file, not a pipe or a device");
  }
  double bytes_read = 0;
  const auto source = [&](char* bytes, std::size_t size) {
    while (true) {
      options.progress(status.st_size > 0 ? bytes_read / static_cast<double>(status.st_size) : -1);
      const ssize_t count = read(file.fd, bytes, size);
      bytes_read += static_cast<double>(count);
      if (count >= 0) return static_cast<std::size_t>(count);
      if (errno != EINTR) fail(errno);
    }
  };
  return read_text(name, source, options);
}

Heightmap parse_heightmap(std::string_view text, const std::string& name,
                          const ReadOptions& options) {
  const auto source = [&text](char* bytes, std::size_t size) {
    const std::size_t count = text.copy(bytes, size);
    text.remove_prefix(count);
    return count;
  };
  return read_text(name, source, options);
}

}  // namespace cell3d
