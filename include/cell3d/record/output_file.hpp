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
  /// Takes over a file that is open already.
  OutputFile(std::string name, int descriptor) : name_(std::move(name)), fd_(descriptor) {}
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);
  void commit();

  /// For another program to write through: the open file, and the temporary one's name, if any.
  [[nodiscard]] int descriptor() const { return fd_; }
  [[nodiscard]] const std::string& draft() const { return temporary_; }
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
