#include "support/text.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>

namespace cell3d {
namespace {

struct Character {
  std::string_view bytes;
  utf8proc_int32_t code = 0;  // 0 for a control character or an invalid byte
};

Character take_character(std::string_view& text) {
  utf8proc_int32_t code = 0;
  const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       std::ssize(text), &code);
  const auto bytes = text.substr(0, std::max<utf8proc_ssize_t>(length, 1));
  text.remove_prefix(bytes.size());
  if (length < 0) return {bytes};
  const auto category = utf8proc_category(code);
  const bool is_control = category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_CF ||
                          category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP;
  return {bytes, is_control ? 0 : code};
}

}  // namespace

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const Character character = take_character(text);
    if (character.code != 0) {
      result += character.bytes;
      continue;
    }
    for (const unsigned char byte : character.bytes) result += fmt::format("\\x{:02x}", byte);
  }
  return result;
}

std::u32string cell_glyphs(std::string_view text) {
  std::u32string glyphs;
  while (!text.empty()) {
    const auto code = take_character(text).code;
    glyphs += utf8proc_charwidth(code) == 1 ? static_cast<char32_t>(code) : U'\0';
  }
  return glyphs;
}

char* write_utf8(char32_t glyph, char* out) {
  return out + utf8proc_encode_char(static_cast<utf8proc_int32_t>(glyph),
                                    reinterpret_cast<utf8proc_uint8_t*>(out));
}

std::vector<std::string_view> wrap(std::string_view text, std::size_t width, std::string_view gap) {
  std::vector<std::string_view> lines;
  while (text.size() > width && text.contains(gap)) {
    const std::size_t space = text.rfind(gap, std::max(width, text.find(gap)));
    lines.push_back(text.substr(0, space));
    text.remove_prefix(space + 1);
  }
  lines.push_back(text);
  return lines;
}

std::string replaced(std::string_view text, char from, std::string_view to) {
  std::string result;
  for (const char& letter : text) result += letter == from ? to : std::string_view(&letter, 1);
  return result;
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return result;
}

}  // namespace cell3d
