#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "readers/input.hpp"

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
  explicit LineReader(Input& input) : input_(input) {}

  /// The next lines that are neither blank nor comments; none at the end. They last until the next
  /// call. A line of tabs is not blank, since it may be a row of holes.
  std::span<const Line> next();
  /// The last comment before the first such line, without its `#`. It may name the columns.
  [[nodiscard]] const std::string& caption() const { return caption_; }
  /// Whether the last line had an ending, once all are read.
  [[nodiscard]] bool has_last_ending() const { return has_last_ending_; }

  /// `name:line:column: cause`, where `at` points into the line.
  [[nodiscard]] std::string describe(const Line& line, const char* at,
                                     std::string_view cause) const;
  [[noreturn]] void fail(const Line& line, const char* at, std::string_view cause) const;

 private:
  void fill();
  void split();

  Input& input_;
  std::string caption_;
  std::vector<char> buffer_;
  std::size_t taken_ = 0;  // bytes of the buffer already given out as lines
  std::size_t filled_ = 0;
  bool ended_ = false;
  bool has_last_ending_ = true;
  bool after_cr_ = false;
  long line_number_ = 0;
  long blank_lines_ = 0;
  std::vector<Line> lines_;
};

/// A token in quotes for a message, shortened if it is long.
std::string quoted_token(std::string_view token);

}  // namespace cell3d
