// Bytes from a file, from memory, or out of gzip or zip.
#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace cell3d {

/// The most that is held in memory of a packed or piped file that cannot be read in order.
inline constexpr std::size_t most_held_bytes = 1 << 30;

class Input {
 public:
  /// Reads up to a number of bytes, and returns how many: 0 at the end.
  using Source = std::function<std::size_t(char*, std::size_t)>;

  /// It is `shown_as` in messages, and its content is `named`, less any `.gz`.
  Input(std::string shown_as, std::string named, Source source);
  /// `-` is standard input. A file that shrinks while it is read is an error.
  static Input open(const std::string& path, const std::function<void(double)>& progress,
                    const std::function<void(const std::string&)>& note_sibling);
  static std::string label_of(const std::string& path) { return path == "-" ? "<stdin>" : path; }
  /// `bytes` must outlive it.
  static Input from_memory(std::string_view bytes, const std::string& name);

  std::string label;
  std::string file_name;
  std::string path;  ///< Empty unless these are the bytes of a regular file.
  /// A small file beside this one, by its name; empty if there is none.
  std::function<std::string(const std::string&)> sibling = [](const std::string&) { return ""; };

  /// The first 64 KB, which `read` gives all the same.
  [[nodiscard]] std::string_view head() const { return head_; }
  /// In lower case, with its dot.
  [[nodiscard]] std::string extension() const;
  /// Fills `bytes` unless the end comes first, and returns how many it gave.
  std::size_t read(char* bytes, std::size_t size);
  /// Throws if there are not that many.
  void skip(std::size_t count);
  [[nodiscard]] bool can_seek() const { return static_cast<bool>(seek_); }
  /// Lets a packed file's checksum be checked.
  void read_to_end() { static_cast<void>(read(std::array<char, 1>().data(), 1)); }
  std::string read_all();
  [[noreturn]] void fail(std::string_view cause) const;

 private:
  Source source_;
  std::function<bool(std::size_t)> seek_;  // goes forward in a regular file; false past its end
  std::string head_;
  std::size_t head_read_ = 0;
  bool ended_ = false;
};

Input gunzip(Input packed);

/// Whether a file's name could be that of a map, and not of a side file or a note.
bool may_be_map(const std::filesystem::path& name);

class Zip {
 public:
  explicit Zip(Input packed);

  [[nodiscard]] const std::vector<std::string>& members() const { return members_; }
  /// By what its directory says.
  [[nodiscard]] std::size_t unpacked_bytes() const { return unpacked_bytes_; }
  /// The other members are its siblings.
  [[nodiscard]] Input open(const std::filesystem::path& member) const;

 private:
  std::shared_ptr<const std::string> bytes_;
  std::string label_;
  std::vector<std::string> members_;
  std::size_t unpacked_bytes_ = 0;
};

}  // namespace cell3d
