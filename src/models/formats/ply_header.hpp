#pragma once

#include "models/formats/bytes.hpp"

namespace cell3d::ply {

enum class Type { int8, uint8, int16, uint16, int32, uint32, float32, float64 };

struct Property {
  std::string name;  ///< In lower case.
  Type type;
  std::optional<Type> count_type;  ///< Of a list.
};

struct Element {
  std::string name;
  std::size_t count = 0;
  std::vector<Property> properties;
};

struct Header {
  std::optional<std::endian> order;  ///< None for text.
  std::vector<Element> elements;
  std::vector<std::string> texture_files;
};

/// Leaves `reader` at the first byte of the data, whatever that is.
Header read_header(ByteReader& reader);

}  // namespace cell3d::ply
