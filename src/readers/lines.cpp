#include "readers/lines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace cell3d {
namespace {

constexpr std::size_t first_batch = 1 << 16;  // small files should not pay for a large buffer
constexpr std::size_t full_batch = 1 << 20;
constexpr std::size_t longest_line = 16 << 20;
constexpr long most_blank_lines = 1 << 21;
constexpr std::string_view utf8_mark = "\xef\xbb\xbf";

// Spreadsheets begin cells with # too: `#N/A`, `#VALUE!`, or `#` as a column's name.
bool is_comment(std::string_view text) {
  if (text[0] != '#') return false;
  const std::string_view cell = text.substr(0, text.find_first_of(",;\t "));
  if (cell == "#") return !text.starts_with("#,") && !text.starts_with("#;");
  return cell != "#N/A" && (cell.size() < 4 || !(cell.ends_with('!') || cell.ends_with('?')));
}

}  // namespace

std::span<const Line> LineReader::next() {
  lines_.clear();
  while (lines_.empty() && !ended_) {
    fill();
    split();
  }
  return lines_;
}

void LineReader::fill() {
  const bool is_start = buffer_.empty();
  std::shift_left(buffer_.data(), buffer_.data() + filled_, static_cast<std::ptrdiff_t>(taken_));
  filled_ -= std::exchange(taken_, 0);
  const Line unfinished{{buffer_.data(), filled_}, line_number_ + 1};
  if (filled_ > longest_line) fail(unfinished, buffer_.data(), "this line is over 16 MB long");

  const std::size_t wanted = is_start ? first_batch : std::max(full_batch, 2 * filled_);
  if (buffer_.size() <= wanted) buffer_.resize(wanted + 1);
  filled_ += input_.read(&buffer_[filled_], wanted - filled_);
  ended_ = filled_ < wanted;
  has_last_ending_ = filled_ == 0 || buffer_[filled_ - 1] == '\n' || buffer_[filled_ - 1] == '\r';
  if (ended_) buffer_[filled_++] = '\n';
  if (!is_start) return;

  const std::string_view text(buffer_.data(), filled_);
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
    fail({text, 1}, text.data(), "this text is UTF-16; save it as UTF-8");
  }
  if (text.starts_with(utf8_mark)) taken_ = utf8_mark.size();
}

void LineReader::split() {
  const std::string_view text(buffer_.data(), filled_);
  const std::size_t nul = text.find('\0');
  std::size_t lf = text.find('\n', taken_);
  std::size_t cr = text.find('\r', taken_);
  while (true) {
    if (lf < taken_) lf = text.find('\n', taken_);
    if (cr < taken_) cr = text.find('\r', taken_);
    const std::size_t end = std::min(lf, cr);
    const Line line{text.substr(taken_, end - taken_), line_number_ + 1};
    if (nul < end)
      fail(line, &text[nul], "a zero byte: this is binary data or UTF-16, not UTF-8 text");
    if (end == std::string_view::npos) return;

    taken_ = end + 1;
    if (std::exchange(after_cr_, end == cr) && end == lf && line.text.empty()) continue;
    ++line_number_;
    const std::size_t start = line.text.find_first_not_of(" \x1a");
    if (start != line.text.npos && !is_comment(line.text.substr(start))) {
      lines_.push_back(line);
    } else if (++blank_lines_ > most_blank_lines) {
      fail(line, line.text.data(), "over two million blank lines and comments");
    } else if (start != line.text.npos && blank_lines_ == line_number_) {
      caption_ = line.text.substr(start + 1);
    }
  }
}

std::string LineReader::describe(const Line& line, const char* at, std::string_view cause) const {
  return fmt::format("{}:{}:{}: {}", input_.label, line.number, at - line.text.data() + 1, cause);
}

void LineReader::fail(const Line& line, const char* at, std::string_view cause) const {
  throw std::runtime_error(describe(line, at, cause));
}

std::string quoted_token(std::string_view token) {
  constexpr std::size_t longest = 32;
  return fmt::format("'{}{}'", token.substr(0, longest), token.size() > longest ? "..." : "");
}

}  // namespace cell3d
