#pragma once

#include <functional>
#include <optional>

#include "readers/input.hpp"

namespace cell3d {

/// An element's start. Names are without their prefixes.
class XmlTag {
 public:
  XmlTag(const char* full_name, const char** attributes);

  std::string_view name;

  /// Empty if it is not there.
  [[nodiscard]] std::string_view text(std::string_view attribute) const;
  /// Throws BadModel if it is not there, or is no number.
  [[nodiscard]] double number(std::string_view attribute) const;
  /// Throws BadModel if it is there, and is no whole number.
  [[nodiscard]] std::optional<unsigned> index(std::string_view attribute) const;

 private:
  const char** attributes_;
};

/// Calls `visit` for each element, as the file streams by. Throws BadModel if it is not XML.
void read_xml(Input input, const std::function<void(const XmlTag&)>& visit);

}  // namespace cell3d
