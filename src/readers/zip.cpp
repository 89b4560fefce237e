#include <archive.h>
#include <archive_entry.h>
#include <dlfcn.h>
#include <fmt/format.h>

#include <algorithm>
#include <clocale>
#include <filesystem>
#include <memory>

#include "readers/input.hpp"

namespace cell3d {
namespace {

// libarchive and all that it needs take 3 ms to load, a third of the time to a first frame. So it
// is loaded when a zip is met.
void* libarchive_symbol(const char* name) {
  static void* const library = dlopen(CELL3D_LIBARCHIVE, RTLD_LAZY);
  if (library == nullptr) throw std::runtime_error("zip files need " CELL3D_LIBARCHIVE);
  return dlsym(library, name);
}
#define LIBARCHIVE(function) reinterpret_cast<decltype(&(function))>(libarchive_symbol(#function))

// A zip's directory is at its end, so all its bytes are held. Each reader has its own place in
// them, so that a side file can be read in the middle of a map.
class ZipReader {
 public:
  ZipReader(std::shared_ptr<const std::string> bytes, std::string label)
      : bytes_(std::move(bytes)), label_(std::move(label)) {
    LIBARCHIVE(archive_read_support_format_zip_seekable)(zip_.get());
    if (LIBARCHIVE(archive_read_open_memory)(zip_.get(), bytes_->data(), bytes_->size()) !=
        ARCHIVE_OK)
      fail();
  }

  // Goes to the next member, and returns its name; none at the end.
  std::optional<std::string> next() {
    // libarchive drops a name that the thread's locale cannot hold.
    static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    const locale_t former = uselocale(utf8);
    const int result = LIBARCHIVE(archive_read_next_header)(zip_.get(), &entry_);
    uselocale(former);
    if (result == ARCHIVE_EOF) return std::nullopt;
    if (result < ARCHIVE_WARN) fail();
    const char* name = LIBARCHIVE(archive_entry_pathname)(entry_);
    return name != nullptr ? name : "";
  }

  [[nodiscard]] std::size_t member_bytes() const { return LIBARCHIVE(archive_entry_size)(entry_); }

  std::size_t read(char* bytes, std::size_t size) {
    const la_ssize_t count = LIBARCHIVE(archive_read_data)(zip_.get(), bytes, size);
    if (count < 0) fail();
    return count;
  }

 private:
  [[noreturn]] void fail() const {
    const char* cause = LIBARCHIVE(archive_error_string)(zip_.get());
    throw std::runtime_error(fmt::format("{}: this zip is damaged, cut short or locked ({})",
                                         label_, cause != nullptr ? cause : "no reason was given"));
  }

  std::shared_ptr<const std::string> bytes_;
  std::string label_;
  archive_entry* entry_ = nullptr;
  std::unique_ptr<archive, int (*)(archive*)> zip_{LIBARCHIVE(archive_read_new)(),
                                                   LIBARCHIVE(archive_read_free)};
};

// A member that is not there has no bytes.
Input open_member(const std::shared_ptr<const std::string>& bytes, const std::string& label,
                  const std::filesystem::path& member) {
  const auto zip = std::make_shared<ZipReader>(bytes, label);
  while (const auto name = zip->next()) {
    if (*name == member) return {label, member.filename(), std::bind_front(&ZipReader::read, zip)};
  }
  return Input::from_memory("", label);
}

}  // namespace

Zip::Zip(Input packed)
    : bytes_(std::make_shared<const std::string>(packed.read_all())), label_(packed.label) {
  for (ZipReader zip(bytes_, label_); const auto member = zip.next();) {
    members_.push_back(*member);
    unpacked_bytes_ += std::min(zip.member_bytes(), 2 * most_held_bytes);
  }
}

Input Zip::open(const std::filesystem::path& member) const {
  Input input = open_member(bytes_, label_, member);
  input.sibling = [bytes = bytes_, folder = member.parent_path(),
                   label = label_](const std::string& name) {
    return std::string(open_member(bytes, label, folder / name).head());
  };
  return input;
}

}  // namespace cell3d
