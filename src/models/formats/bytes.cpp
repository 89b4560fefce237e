#include "models/formats/bytes.hpp"

#include "readers/lines.hpp"
#include "readers/number.hpp"

namespace cell3d {
namespace {

constexpr std::size_t longest_word = 512;

constexpr bool ends_word(char byte) { return static_cast<unsigned char>(byte) <= ' '; }

}  // namespace

void ByteReader::refill() {
  const std::size_t kept = left();
  at_ = static_cast<char*>(std::memmove(buffer_.data(), at_, kept));
  end_ = at_ + kept;
  end_ += input_.read(end_, buffer_.size() - 1 - left());
  *end_ = '\0';
}

void ByteReader::demand(std::size_t count) {
  refill();
  if (left() < count) throw cut_short();
}

std::string_view ByteReader::line() {
  if (!std::string_view(at_, end_).contains('\n')) refill();
  char* ending = std::find(at_, end_, '\n');
  if (ending == end_) ending = std::find(at_, end_, '\r');  // as on old Macs
  if (ending == end_) throw cut_short();
  const std::string_view text(std::exchange(at_, ending + 1), ending);
  return text.substr(0, text.find('\r'));
}

void ByteReader::skip_space() {
  do {
    while (at_ < end_ && ends_word(*at_)) ++at_;
    if (left() < longest_word) refill();
  } while (at_ < end_ && ends_word(*at_));
}

std::string_view ByteReader::word() {
  skip_space();
  const char* const first = at_;
  while (!ends_word(*at_)) ++at_;
  return {first, at_};
}

double ByteReader::number() {
  skip_space();
  const auto [value, rest] = parse_height(at_, end_);
  if (rest == at_ || !ends_word(*rest)) [[unlikely]] {
    const std::string_view token = word();
    if (at_ == end_) throw cut_short();
    throw damaged(quoted_token(token) + " is not a number");
  }
  at_ += rest - at_;
  return value;
}

}  // namespace cell3d
