#include "models/formats/xml.hpp"

#include <expat.h>
#include <fmt/format.h>

#include <charconv>

#include "models/formats/bytes.hpp"
#include "readers/number.hpp"

namespace cell3d {
namespace {

std::string_view without_prefix(std::string_view name) { return name.substr(name.find(':') + 1); }

}  // namespace

XmlTag::XmlTag(const char* full_name, const char** attributes)
    : name(without_prefix(full_name)), attributes_(attributes) {}

std::string_view XmlTag::text(std::string_view attribute) const {
  for (const char** pair = attributes_; *pair != nullptr; pair += 2) {
    if (without_prefix(pair[0]) == attribute) return trimmed_blanks(pair[1]);
  }
  return "";
}

double XmlTag::number(std::string_view attribute) const {
  const std::string_view given = text(attribute);
  const auto [value, end] = parse_height(given.begin(), given.end());
  if (given.empty() || end != given.end())
    throw damaged(fmt::format("the {} of a {} is not a number", attribute, name));
  return value;
}

std::optional<unsigned> XmlTag::index(std::string_view attribute) const {
  const std::string_view given = text(attribute);
  unsigned value = 0;
  if (given.empty()) return std::nullopt;
  if (std::from_chars(given.begin(), given.end(), value).ec != std::errc())
    throw damaged(fmt::format("the {} of a {} is not an index", attribute, name));
  return value;
}

void read_xml(Input input, const std::function<void(const XmlTag&)>& visit) {
  constexpr int chunk_bytes = 1 << 20;
  const std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser(XML_ParserCreate(nullptr),
                                                                       XML_ParserFree);
  // An exception must not pass through expat, which is C.
  std::exception_ptr error;
  std::function<void(const XmlTag&)> guarded = [&](const XmlTag& tag) {
    try {
      if (!error) visit(tag);
    } catch (...) {
      error = std::current_exception();
    }
  };
  XML_SetUserData(parser.get(), &guarded);
  XML_SetStartElementHandler(parser.get(), [](void* visitor, const char* name, const char** pairs) {
    (*static_cast<decltype(guarded)*>(visitor))(XmlTag(name, pairs));
  });
  std::string chunk(chunk_bytes, '\0');
  for (int count = 1; count > 0;) {
    count = static_cast<int>(input.read(chunk.data(), chunk.size()));
    const XML_Status status = XML_Parse(parser.get(), chunk.data(), count, count == 0 ? 1 : 0);
    if (error) std::rethrow_exception(error);
    if (status == XML_STATUS_ERROR) {
      throw damaged(fmt::format("line {} of {}: {}", XML_GetCurrentLineNumber(parser.get()),
                                input.file_name, XML_ErrorString(XML_GetErrorCode(parser.get()))));
    }
  }
}

}  // namespace cell3d
