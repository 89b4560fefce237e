#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

struct FT_LibraryRec_;  // NOLINT(bugprone-reserved-identifier): FreeType's names
struct FT_FaceRec_;     // NOLINT(bugprone-reserved-identifier)

namespace cell3d {

/// A monospace font, through fontconfig and FreeType.
class Font {
 public:
  /// `name` is a file or a fontconfig pattern. Throws std::runtime_error if there is no such font.
  Font(const std::string& name, double pixels);

  /// Changes the size to that at which a character is so many pixels wide.
  void set_advance(int pixels);

  /// The width of a character, in pixels.
  [[nodiscard]] int advance() const { return advance_; }

  /// How much of each pixel of a cell the glyph covers, from 0 to 255, row by row.
  [[nodiscard]] std::vector<std::uint8_t> coverage(char32_t glyph, int width, int height) const;

 private:
  std::shared_ptr<FT_LibraryRec_> library_;
  std::shared_ptr<FT_FaceRec_> face_;
  int advance_ = 0;
};

}  // namespace cell3d
