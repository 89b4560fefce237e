#include "viewer/files.hpp"

#include <fast_float/fast_float.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <ranges>

namespace cell3d {
namespace {

// The name with each run of digits padded, so that 9 sorts before 10.
std::string natural_key(const std::string& name) {
  constexpr std::size_t width = 24;
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  std::string key;
  for (const auto run :
       std::views::chunk_by(name, [&](char a, char b) { return is_digit(a) == is_digit(b); })) {
    if (is_digit(run.front())) key.append(width - std::min(width, run.size()), '0');
    key.append_range(run);
  }
  return key;
}

std::vector<std::string> files_in(const std::string& folder, const FileChooser& choose) {
  std::vector<std::pair<std::string, std::string>> keyed;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    std::error_code gone;
    if (entry.is_regular_file(gone) && !entry.path().filename().string().starts_with('.'))
      keyed.emplace_back(natural_key(entry.path()), entry.path());
  }
  if (error) throw std::system_error(error, folder);
  std::ranges::sort(keyed);
  auto paths = std::views::values(keyed) | std::ranges::to<std::vector>();
  choose(paths);
  if (paths.empty())
    throw std::runtime_error(folder + ": this folder holds nothing that can be shown");
  return paths;
}

}  // namespace

void sort_by_number(std::vector<std::string>& names) {
  std::size_t start = names.front().size();
  for (const std::string& name : names) {
    start =
        std::min<std::size_t>(start, std::ranges::mismatch(name, names.front()).in1 - name.begin());
  }
  // Back to the start of the number, which may have a point in it.
  const auto is_digit = [&](std::size_t at) { return std::isdigit(names.front()[at] & 0x7f) != 0; };
  while (start > 0 && is_digit(start - 1)) --start;
  if (start > 1 && names.front()[start - 1] == '.' && is_digit(start - 2)) {
    for (--start; start > 0 && is_digit(start - 1);) --start;
  }
  std::vector<std::pair<double, std::string>> numbered;
  std::string ending;
  for (const std::string& name : names) {
    double number = 0;
    const auto [end, error] =
        fast_float::from_chars(&name[start], name.data() + name.size(), number);
    const std::string rest = error == std::errc() ? end - (end[-1] == '.' ? 1 : 0) : "";
    if (error != std::errc() || (!numbered.empty() && rest != ending)) return;
    ending = rest;
    numbered.emplace_back(number, name);
  }
  std::ranges::sort(numbered);
  std::ranges::transform(numbered, names.begin(), &std::pair<double, std::string>::second);
}

std::vector<std::string> files_of(const std::vector<std::string>& paths,
                                  const FileChooser& choose) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    std::error_code ignored;
    const bool is_folder = path != "-" && std::filesystem::is_directory(path, ignored);
    files.append_range(is_folder ? files_in(path, choose) : std::vector{path});
  }
  sort_by_number(files);
  return files;
}

// Opening the file, unlike asking by name, makes NFS check with its server.
std::string version_of(const std::string& path) {
  struct stat status{};
  const int fd = open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (fd < 0) return "none";
  fstat(fd, &status);
  close(fd);
#ifdef __APPLE__
  const timespec changed = status.st_ctimespec;
#else
  const timespec changed = status.st_ctim;
#endif
  return fmt::format("{} {} {} {}", status.st_ino, status.st_size, changed.tv_sec, changed.tv_nsec);
}

}  // namespace cell3d
