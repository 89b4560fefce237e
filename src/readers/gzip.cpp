// zlib reads gzip, since libarchive does not check its checksum and so would let damage pass.
#include <zlib.h>

#include <algorithm>
#include <array>
#include <memory>

#include "readers/input.hpp"

namespace cell3d {
namespace {

constexpr std::size_t most_at_once = 1 << 20;
constexpr std::string_view damaged = "its packed data is damaged or cut short";

class Inflater {
 public:
  explicit Inflater(Input packed) : packed_(std::move(packed)) {
    if (inflateInit2(&stream_, 16 + MAX_WBITS) != Z_OK) throw std::bad_alloc();
  }
  Inflater(const Inflater&) = delete;
  Inflater& operator=(const Inflater&) = delete;
  ~Inflater() { inflateEnd(&stream_); }

  std::size_t read(char* bytes, std::size_t size) {
    size = std::min(size, most_at_once);
    stream_.next_out = reinterpret_cast<Bytef*>(bytes);
    stream_.avail_out = size;
    while (stream_.avail_out == size) {
      if (stream_.avail_in == 0) {
        stream_.next_in = reinterpret_cast<Bytef*>(buffer_.data());
        stream_.avail_in = packed_.read(buffer_.data(), buffer_.size());
      }
      if (ended_) {  // another member may follow, or padding
        if (stream_.avail_in == 0 || *stream_.next_in == 0) return 0;
        inflateReset(&stream_);
      }
      const int result = inflate(&stream_, Z_NO_FLUSH);
      ended_ = result == Z_STREAM_END;
      if (result != Z_OK && !ended_) packed_.fail(damaged);
    }
    return size - stream_.avail_out;
  }

 private:
  Input packed_;
  z_stream stream_{};
  std::array<char, 1 << 14> buffer_{};
  bool ended_ = false;
};

}  // namespace

Input gunzip(Input packed) {
  const std::string label = packed.label;
  const std::string name =
      packed.file_name.substr(0, packed.file_name.size() - (packed.extension() == ".gz" ? 3 : 0));
  const auto sibling = packed.sibling;
  Input input(label, name,
              [inflater = std::make_shared<Inflater>(std::move(packed))](
                  char* bytes, std::size_t size) { return inflater->read(bytes, size); });
  input.sibling = sibling;
  return input;
}

}  // namespace cell3d
