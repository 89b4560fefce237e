#include "readers/input.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>
#include <memory>
#include <system_error>

#include "support/text.hpp"

namespace cell3d {
namespace {

constexpr std::size_t head_size = 1 << 16;

std::size_t fill(const Input::Source& source, char* bytes, std::size_t size) {
  std::size_t filled = 0;
  for (std::size_t count = 1; filled < size && count > 0; filled += count) {
    count = source(bytes + filled, size - filled);
  }
  return filled;
}

}  // namespace

Input::Input(std::string shown_as, std::string named, Source source)
    : label(std::move(shown_as)),
      file_name(std::move(named)),
      source_(std::move(source)),
      head_(head_size, '\0') {
  head_.resize(fill(source_, head_.data(), head_size));
  ended_ = head_.size() < head_size;
}

Input Input::open(const std::string& path, const std::function<void(double)>& progress,
                  const std::function<void(const std::string&)>& note_sibling) {
  const std::string label = label_of(path);
  const std::shared_ptr<int> fd(
      new int(path == "-" ? dup(STDIN_FILENO)
                          : ::open(path.c_str(), O_RDONLY | O_NOCTTY | O_CLOEXEC)),
      [](const int* opened) { close(*std::unique_ptr<const int>(opened)); });
  struct stat status{};
  if (*fd < 0 || fstat(*fd, &status) != 0)
    throw std::system_error(errno, std::generic_category(), label);
  const auto size = static_cast<double>(S_ISREG(status.st_mode) ? status.st_size : 0);

  Input input(
      label, std::filesystem::path(path).filename(),
      [=, done = 0.0](char* bytes, std::size_t most) mutable {
        while (true) {
          progress(size > 0 ? done / size : -1);
          const ssize_t count = ::read(*fd, bytes, most);
          struct stat now{};
          if (count == 0 && size > 0 && fstat(*fd, &now) == 0 && now.st_size < status.st_size) {
            throw std::runtime_error(label + ": it shrank while it was read");
          }
          done += static_cast<double>(std::max<ssize_t>(count, 0));
          if (count >= 0) return static_cast<std::size_t>(count);
          if (errno != EINTR) throw std::system_error(errno, std::generic_category(), label);
        }
      });
  if (path == "-" || !S_ISREG(status.st_mode)) return input;
  input.path = path;
  input.seek_ = [fd, end = status.st_size](std::size_t by) {
    const off_t at = lseek(*fd, static_cast<off_t>(by), SEEK_CUR);
    return at >= 0 && at <= end;
  };
  input.sibling = [note_sibling,
                   folder = std::filesystem::path(path).parent_path()](const std::string& name) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(folder / name, ignored)) return std::string();
    note_sibling(folder / name);
    return std::string(open(folder / name, [](double) {}, note_sibling).head());
  };
  return input;
}

Input Input::from_memory(std::string_view bytes, const std::string& name) {
  return {name, name, [bytes](char* to, std::size_t size) mutable {
            const std::size_t count = bytes.copy(to, size);
            bytes.remove_prefix(count);
            return count;
          }};
}

std::string Input::extension() const {
  return lower_case(std::filesystem::path(file_name).extension().string());
}

std::size_t Input::read(char* bytes, std::size_t size) {
  const std::size_t count = head_.copy(bytes, size, head_read_);
  head_read_ += count;
  const std::size_t filled = count + (ended_ ? 0 : fill(source_, bytes + count, size - count));
  ended_ |= filled < size;
  return filled;
}

void Input::skip(std::size_t count) {
  std::vector<char> bytes(head_size);
  while (count > 0 && !(seek_ && head_read_ == head_.size())) {
    const std::size_t wanted = std::min(count, head_size);
    if (read(bytes.data(), wanted) < wanted) fail("it is cut short");
    count -= wanted;
  }
  if (count > 0 && !seek_(count)) fail("it is cut short");
}

std::string Input::read_all() {
  std::string bytes;
  for (std::size_t wanted = head_size;;
       wanted = std::min(bytes.size(), most_held_bytes + 1 - bytes.size())) {
    const std::size_t had = bytes.size();
    bytes.resize(had + wanted);
    bytes.resize(had + read(&bytes[had], wanted));
    if (bytes.size() < had + wanted) return bytes;
    if (bytes.size() >= most_held_bytes)
      fail("over the limit of 1 GB for a packed or piped file; unpack it into a file");
  }
}

bool may_be_map(const std::filesystem::path& name) {
  constexpr std::array companions{".prj", ".hdr", ".xml",  ".tfw", ".pgw", ".wld",  ".ovr", ".stx",
                                  ".aux", ".rrd", ".sgrd", ".md",  ".pdf", ".html", ".json"};
  const std::string own = lower_case(name.filename().string());
  return !own.empty() && own[0] != '.' && !own.starts_with("readme") && !own.starts_with("licen") &&
         !std::ranges::contains(companions, lower_case(name.extension().string()));
}

void Input::fail(std::string_view cause) const {
  throw std::runtime_error(fmt::format("{}: {}", label, cause));
}

}  // namespace cell3d
