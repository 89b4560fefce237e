#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cell3d {

/// A line without its ending. The byte after `text` is always `\n` or `\r`, which ends any scan.
struct Line {
  std::string_view text;
  long number = 0;
};

constexpr bool is_blank(char byte) { return byte == ' ' || byte == '\t'; }

/// Cuts UTF-8 text into lines, whichever way they end, and refuses what is not text.
class LineReader {
 public:
  /// Reads up to a number of bytes, and returns how many: 0 at the end.
  using Source = std::function<std::size_t(char*, std::size_t)>;

  LineReader(std::string name, Source source)
      : name_(std::move(name)), source_(std::move(source)) {}

  /// The next lines that are not blank; none at the end. They last until the next call.
  std::span<const Line> next();

  /// `name:line:column: cause`, where `at` points into the line.
  [[nodiscard]] std::string describe(const Line& line, const char* at,
                                     std::string_view cause) const;
  [[noreturn]] void fail(const Line& line, const char* at, std::string_view cause) const;

 private:
  void fill();
  void split();

  std::string name_;
  Source source_;
  std::vector<char> buffer_;
  std::size_t taken_ = 0;  // bytes of the buffer already given out as lines
  std::size_t filled_ = 0;
  bool ended_ = false;
  bool after_cr_ = false;
  long line_number_ = 0;
  long blank_lines_ = 0;
  std::vector<Line> lines_;
};

/// A token in quotes for a message, shortened if it is long.
std::string quoted_token(std::string_view token);

}  // namespace cell3d
