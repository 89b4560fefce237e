// gzip and zip.
#include <minizip/unzip.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <memory>

#include "readers/input.hpp"
#include "support/text.hpp"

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

// A zip's directory is at its end, so all its bytes are held.
// Each opening has its own place in them, so that a sibling can be read in mid-member.
std::shared_ptr<void> open_zip(const std::shared_ptr<const std::string>& bytes) {
  struct Reader {
    std::shared_ptr<const std::string> bytes;
    std::size_t at = 0;
  };
  const auto reader = std::make_shared<Reader>(Reader{bytes});
  zlib_filefunc64_def calls{};
  calls.opaque = reader.get();
  calls.zopen64_file = [](void* own, const void*, int) { return own; };
  calls.zread_file = [](void* own, void*, void* to, uLong size) -> uLong {
    auto& [all, at] = *static_cast<Reader*>(own);
    const std::size_t count = all->copy(static_cast<char*>(to), size, std::min(at, all->size()));
    at += count;
    return count;
  };
  calls.ztell64_file = [](void* own, void*) -> ZPOS64_T { return static_cast<Reader*>(own)->at; };
  calls.zseek64_file = [](void* own, void*, ZPOS64_T by, int from) -> long {
    auto& [all, at] = *static_cast<Reader*>(own);
    at = by + (from == ZLIB_FILEFUNC_SEEK_CUR   ? at
               : from == ZLIB_FILEFUNC_SEEK_END ? all->size()
                                                : 0);
    return 0;
  };
  calls.zclose_file = calls.zerror_file = [](void*, void*) { return 0; };
  return {unzOpen2_64("", &calls), [reader](void* zip) { unzClose(zip); }};
}

Input::Source member_source(const std::shared_ptr<void>& zip, const std::string& label) {
  return [zip, label](char* bytes, std::size_t size) {
    const int count = unzReadCurrentFile(zip.get(), bytes, std::min(size, most_at_once));
    const int closed = count == 0 ? unzCloseCurrentFile(zip.get()) : UNZ_OK;
    if (count < 0 || closed == UNZ_CRCERROR)
      throw std::runtime_error(label + ": " + std::string(damaged));
    return static_cast<std::size_t>(count);
  };
}

bool open_member(const std::shared_ptr<void>& zip, const std::string& name) {
  return unzLocateFile(zip.get(), name.c_str(), 1) == UNZ_OK &&
         unzOpenCurrentFile(zip.get()) == UNZ_OK;
}

bool may_be_map(const std::filesystem::path& member) {
  constexpr std::array companions{".prj", ".hdr", ".xml",  ".tfw", ".pgw", ".wld",  ".ovr", ".stx",
                                  ".aux", ".rrd", ".sgrd", ".md",  ".pdf", ".html", ".json"};
  const std::string name = lower_case(member.filename().string());
  return !name.empty() && name[0] != '.' && !name.starts_with("readme") &&
         !name.starts_with("licen") &&
         std::ranges::count(companions, lower_case(member.extension().string())) == 0;
}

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

Input unzip(Input packed,
            const std::function<std::size_t(const std::vector<std::string>&)>& choose) {
  const auto bytes = std::make_shared<const std::string>(packed.read_all());
  const auto zip = open_zip(bytes);
  if (!zip) packed.fail(damaged);
  std::vector<std::string> members;
  for (int result = unzGoToFirstFile(zip.get()); result == UNZ_OK;
       result = unzGoToNextFile(zip.get())) {
    std::array<char, 256> name{};
    unzGetCurrentFileInfo64(zip.get(), nullptr, name.data(), name.size() - 1, nullptr, 0, nullptr,
                            0);
    const std::string member = name.data();
    if (member == "[Content_Types].xml" || member == "mimetype")
      packed.fail("this is a workbook; save the sheet as CSV");
    if (may_be_map(member)) members.push_back(member);
  }
  if (members.empty()) packed.fail("this zip holds no map");

  std::vector<std::string> names = members;
  for (std::string& name : names) {
    if (name.ends_with(".npy")) name.resize(name.size() - 4);  // as numpy names them
  }
  const std::filesystem::path member = members[choose(names)];
  if (!open_member(zip, member))
    packed.fail("its packing is of a kind that cannot be read; unzip it first");
  Input input(packed.label, member.filename(), member_source(zip, packed.label));
  input.sibling = [bytes, folder = member.parent_path(),
                   label = packed.label](const std::string& name) {
    const auto again = open_zip(bytes);
    return open_member(again, folder / name)
               ? std::string(Input(label, name, member_source(again, label)).head())
               : "";
  };
  return input;
}

}  // namespace cell3d
