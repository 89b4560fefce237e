#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace cell3d {

/// A file that is replaced whole or not at all: bytes go to a temporary file beside it until
/// `commit()`. Standard output (`-`), devices and pipes are written directly.
/// Failures throw std::system_error.
class OutputFile {
 public:
  explicit OutputFile(std::string name);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);
  void commit();

  [[nodiscard]] bool is_terminal() const;
  [[nodiscard]] std::size_t bytes_written() const { return written_; }

 private:
  [[noreturn]] void fail() const;

  std::string name_;
  std::filesystem::path target_;
  std::string temporary_;
  int fd_ = -1;
  std::size_t written_ = 0;
};

}  // namespace cell3d
