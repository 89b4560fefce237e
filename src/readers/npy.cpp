// numpy's .npy: a header that is a Python dictionary, and then the bare elements.
#include <fmt/format.h>

#include <bit>
#include <cstring>
#include <glm/gtc/packing.hpp>
#include <sstream>

#include "readers/formats.hpp"

namespace cell3d {
namespace {

using Decoder = double (*)(const char*);

template <class Element>
double decode(const char* bytes) {
  Element element;
  std::memcpy(&element, bytes, sizeof element);
  return static_cast<double>(element);
}

Decoder decoder_of(std::string_view type) {
  const Decoder half = [](const char* bytes) -> double {
    return glm::unpackHalf1x16(static_cast<std::uint16_t>(decode<std::uint16_t>(bytes)));
  };
  const std::initializer_list<std::pair<std::string_view, Decoder>> decoders{
      {"f8", decode<double>},        {"f4", decode<float>},         {"f2", half},
      {"b1", decode<std::uint8_t>},  {"i8", decode<std::int64_t>},  {"i4", decode<std::int32_t>},
      {"i2", decode<std::int16_t>},  {"i1", decode<std::int8_t>},   {"u8", decode<std::uint64_t>},
      {"u4", decode<std::uint32_t>}, {"u2", decode<std::uint16_t>}, {"u1", decode<std::uint8_t>}};
  for (const auto& [name, decoder] : decoders) {
    if (name == type) return decoder;
  }
  return nullptr;
}

struct Header {
  Decoder decoder = nullptr;
  std::size_t element_size = 0;
  bool is_swapped = false;
  bool is_fortran = false;
  std::vector<double> shape;  // in doubles, which cannot overflow
};

std::string read_exactly(Input& input, std::size_t size) {
  std::string bytes(size, '\0');
  if (input.read(bytes.data(), size) < size) input.fail("the array is cut short");
  return bytes;
}

Header read_header(Input& input) {
  const bool is_first_version = read_exactly(input, 8)[6] == 1;
  const std::string length = read_exactly(input, is_first_version ? 2 : 4);
  const std::string text = read_exactly(
      input, static_cast<std::uint8_t>(length[0]) | static_cast<std::uint8_t>(length[1]) << 8);
  const auto value_of = [&](std::string_view key) {
    const std::size_t at =
        text.find_first_not_of("'\": ", std::min(text.find(key), text.size()) + key.size());
    if (at == text.npos) input.fail(fmt::format("its .npy header has no {}", key));
    return text.substr(at);
  };

  Header header;
  const std::string type = value_of("descr").substr(0, value_of("descr").find_first_of("'\"", 1));
  header.decoder = type.empty() ? nullptr : decoder_of(type.substr(1));
  if (header.decoder == nullptr) {
    input.fail(
        "its elements are not real numbers; save a plain array, such as abs(a) or a.astype(float)");
  }
  header.element_size = type[2] - '0';
  header.is_swapped = type[0] == (std::endian::native == std::endian::little ? '>' : '<');
  header.is_fortran = value_of("fortran_order").starts_with("True");
  std::istringstream shape(value_of("shape").substr(1));
  for (double size = 0; shape >> size; shape.ignore(2, ',')) {
    if (size < 1 || size != std::floor(size)) input.fail("the array is empty");
    header.shape.push_back(size);
  }
  return header;
}

}  // namespace

void read_npy(Input& input, MapBuilder& builder) {
  const Header header = read_header(input);
  std::vector<double> shape = header.shape;
  if (shape.size() > 3 || (shape.size() == 3 && shape[2] == 1)) std::erase(shape, 1);
  if (shape.size() > 3)
    input.fail(fmt::format("the array has {} dimensions; save a slice of 2 or 3", shape.size()));
  shape.insert(shape.begin(), 3 - shape.size(), 1);
  // Bands come first, but for an image's few channels.
  const bool has_channels = shape[2] <= 4 && shape[0] > 4 && shape[1] > 4;
  if (has_channels) std::rotate(shape.begin(), shape.begin() + 2, shape.end());
  if (has_channels && !builder.options.band) {
    input.fail(fmt::format(
        "its last axis looks like {} channels, and colours are not heights; choose one with --band",
        shape[0]));
  }
  if (const std::string fault = size_fault(shape[2], shape[1]); !fault.empty()) input.fail(fault);
  if (shape[0] > 1e6) input.fail("over the limit of a million bands");
  const auto bands = static_cast<std::size_t>(shape[0]);
  const auto rows = static_cast<std::size_t>(shape[1]);
  const auto columns = static_cast<std::size_t>(shape[2]);
  const std::size_t band = builder.choose_band(static_cast<int>(bands));

  // In the file, either the bands follow each other or their elements take turns.
  const bool take_turns = has_channels != header.is_fortran;
  const std::size_t size = header.element_size;
  if (!take_turns) input.skip(band * rows * columns * size);
  const auto next_line = [&](std::size_t length) {
    std::vector<double> values;
    const std::size_t stride = take_turns ? bands * size : size;
    while (values.size() < length) {
      const std::size_t count = std::min(length - values.size(), (1 << 23) / stride);
      std::string bytes = read_exactly(input, count * stride);
      for (std::size_t at = take_turns ? band * size : 0; at < bytes.size(); at += stride) {
        if (header.is_swapped) std::reverse(&bytes[at], &bytes[at] + size);
        values.push_back(header.decoder(&bytes[at]));
      }
    }
    return values;
  };
  std::vector<std::vector<double>> by_column;
  if (header.is_fortran) {
    while (by_column.size() < columns) by_column.push_back(next_line(rows));
  }
  for (std::size_t row = 0; row < rows; ++row) {
    std::vector<double> values = next_line(header.is_fortran ? 0 : columns);
    for (const std::vector<double>& column : by_column) values.push_back(column[row]);
    builder.add(values);
  }
  if (!take_turns) input.skip((bands - band - 1) * rows * columns * size);
  input.read_to_end();
}

}  // namespace cell3d
