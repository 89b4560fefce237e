// Users' text (file names, tokens, ramps) passes through here, so that it stays text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cell3d {

/// `text` with control characters and invalid UTF-8 spelled out as `\xNN`.
std::string printable(std::string_view text);

/// The code points of `text`, with U+0000 for each that does not fill exactly one cell.
std::u32string cell_glyphs(std::string_view text);

/// Writes up to four bytes and returns their end.
char* write_utf8(char32_t glyph, char* out);

/// ASCII text in lines of at most `width`, where that can be. It breaks at the space that begins a
/// `gap`.
std::vector<std::string_view> wrap(std::string_view text, std::size_t width,
                                   std::string_view gap = " ");

std::string replaced(std::string_view text, char from, std::string_view to);

/// ASCII letters in lower case; other bytes as they are.
std::string lower_case(std::string_view text);

}  // namespace cell3d
