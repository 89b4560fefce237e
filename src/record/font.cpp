#include "record/font.hpp"

#include <fmt/format.h>
#include <fontconfig/fontconfig.h>
#include <ft2build.h>
#include FT_FREETYPE_H

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <stdexcept>

#include "support/text.hpp"

namespace cell3d {
namespace {

constexpr int subpixels = 64;  // FreeType measures in 64ths of a pixel

struct Face {
  std::string file;
  int index = 0;  // in a collection of faces
};

Face find_font(const std::string& name) {
  if (std::filesystem::exists(name)) return {name};

  using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;
  const std::unique_ptr<FcConfig, decltype(&FcConfigDestroy)> config(FcInitLoadConfigAndFonts(),
                                                                     FcConfigDestroy);
  const Pattern wanted(FcNameParse(reinterpret_cast<const FcChar8*>(name.c_str())),
                       FcPatternDestroy);
  FcChar8* text = nullptr;
  if (config && wanted && FcPatternGetString(wanted.get(), FC_FAMILY, 0, &text) == FcResultMatch) {
    const std::string family(reinterpret_cast<char*>(text));
    FcConfigSubstitute(config.get(), wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());
    FcResult result{};
    const Pattern match(FcFontMatch(config.get(), wanted.get(), &result), FcPatternDestroy);

    // fontconfig always offers something. Only the generic name may be answered by another.
    bool is_wanted = lower_case(family) == "monospace" || lower_case(family) == "mono";
    for (int i = 0; match && FcPatternGetString(match.get(), FC_FAMILY, i, &text) == FcResultMatch;
         ++i) {
      is_wanted |= FcStrCmpIgnoreCase(text, reinterpret_cast<const FcChar8*>(family.c_str())) == 0;
    }
    if (match && is_wanted && FcPatternGetString(match.get(), FC_FILE, 0, &text) == FcResultMatch) {
      Face face{reinterpret_cast<char*>(text)};
      FcPatternGetInteger(match.get(), FC_INDEX, 0, &face.index);
      return face;
    }
  }
  throw std::runtime_error(
      fmt::format("{}: no such font; install one, such as fonts-dejavu-core, or give --font a "
                  "name from `fc-list :mono family` or a file",
                  name));
}

}  // namespace

Font::Font(const std::string& name, double pixels) {
  FT_Library library = nullptr;
  if (FT_Init_FreeType(&library) != 0) throw std::bad_alloc();
  library_.reset(library, FT_Done_FreeType);

  const auto [file, index] = find_font(name);
  FT_Face face = nullptr;
  if (FT_New_Face(library, file.c_str(), index, &face) == 0) face_.reset(face, FT_Done_Face);
  if (!face_ || !FT_IS_SCALABLE(face) ||
      FT_Set_Char_Size(face, 0, std::lround(pixels * subpixels), 72, 72) != 0 ||
      FT_Load_Char(face, 'M', FT_LOAD_NO_BITMAP) != 0) {
    throw std::runtime_error(file + ": not a scalable font");
  }
  advance_ = std::max(2, static_cast<int>((face->glyph->advance.x + subpixels / 2) / subpixels));
}

void Font::set_advance(int pixels) {
  FT_Load_Char(face_.get(), 'M', FT_LOAD_NO_SCALE);
  const long units = std::max(face_->glyph->advance.x, 1L);
  FT_Set_Char_Size(face_.get(), 0, 1L * pixels * subpixels * face_->units_per_EM / units, 72, 72);
  advance_ = pixels;
}

std::vector<std::uint8_t> Font::coverage(char32_t glyph, int width, int height) const {
  if (FT_Get_Char_Index(face_.get(), glyph) == 0 ||
      FT_Load_Char(face_.get(), glyph, FT_LOAD_RENDER | FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT) !=
          0) {
    throw std::runtime_error(fmt::format("the font has no U+{:04X}; choose another with --font",
                                         static_cast<unsigned>(glyph)));
  }
  const FT_Size_Metrics& metrics = face_->size->metrics;
  const int baseline =
      (height + static_cast<int>((metrics.ascender + metrics.descender) / subpixels)) / 2;
  const FT_Bitmap& bitmap = face_->glyph->bitmap;

  std::vector<std::uint8_t> cell(static_cast<std::size_t>(width) * height);
  for (int row = 0; row < static_cast<int>(bitmap.rows); ++row) {
    for (int column = 0; column < static_cast<int>(bitmap.width); ++column) {
      const int x = face_->glyph->bitmap_left + column;
      const int y = baseline - face_->glyph->bitmap_top + row;
      if (x >= 0 && x < width && y >= 0 && y < height) {
        cell[y * width + x] = bitmap.buffer[row * bitmap.pitch + column];
      }
    }
  }
  return cell;
}

}  // namespace cell3d
