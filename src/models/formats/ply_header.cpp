#include "models/formats/ply_header.hpp"

#include <charconv>

#include "readers/lines.hpp"
#include "support/text.hpp"

namespace cell3d::ply {
namespace {

constexpr std::size_t most_header_lines = 10'000;

Type type_named(std::string_view name) {
  constexpr std::array<std::string_view, 16> names{
      "int8", "uint8", "int16", "uint16", "int32", "uint32", "float32", "float64",
      "char", "uchar", "short", "ushort", "int",   "uint",   "float",   "double"};
  const auto* const found = std::ranges::find(names, name);
  if (found == names.end()) throw lacking("the PLY type " + quoted_token(name));
  return static_cast<Type>((found - names.begin()) % (names.size() / 2));
}

Property property_of(std::string_view line) {
  Property property{};
  std::string_view type = take_word(line);
  if (type == "list") {
    property.count_type = type_named(take_word(line));
    type = take_word(line);
  }
  property.type = type_named(type);
  property.name = lower_case(take_word(line));
  return property;
}

Element element_of(std::string_view line) {
  Element element{lower_case(take_word(line))};
  const std::string_view count = take_word(line);
  if (std::from_chars(count.begin(), count.end(), element.count).ec != std::errc())
    throw damaged(quoted_token(count) + " is not a count");
  return element;
}

std::optional<std::endian> order_named(std::string_view format) {
  if (format == "ascii") return std::nullopt;
  if (format == "binary_little_endian") return std::endian::little;
  if (format == "binary_big_endian") return std::endian::big;
  throw lacking("the PLY format " + quoted_token(format));
}

}  // namespace

Header read_header(ByteReader& reader) {
  if (!lower_case(reader.word()).ends_with("ply")) throw damaged("it does not start with `ply`");
  Header header;
  for (std::size_t i = 0; i < most_header_lines; ++i) {
    std::string_view line = reader.line();
    const std::string keyword = lower_case(take_word(line));
    if (keyword == "end_header") return header;
    if (keyword == "format") header.order = order_named(take_word(line));
    if (keyword == "element") header.elements.push_back(element_of(line));
    if (keyword == "property" && !header.elements.empty())
      header.elements.back().properties.push_back(property_of(line));
    if (keyword == "comment" && lower_case(take_word(line)) == "texturefile")
      header.texture_files.emplace_back(trimmed_blanks(line));
  }
  throw damaged("its header does not end");
}

}  // namespace cell3d::ply
