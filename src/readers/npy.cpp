// numpy's .npy: a header that is a Python dictionary, and then the bare elements.
#include <fmt/format.h>

#include <bit>
#include <cstring>
#include <glm/gtc/packing.hpp>
#include <sstream>

#include "readers/axes.hpp"
#include "readers/formats.hpp"
#include "readers/points.hpp"

namespace cell3d {
namespace {

constexpr double most_vector_values = 1e6;  // as many as there may be bands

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

// `count` values, each of which is `stride` elements on from the last, and the first at `offset`.
std::vector<double> read_values(Input& input, const Header& header, std::size_t count,
                                std::size_t stride = 1, std::size_t offset = 0) {
  constexpr std::size_t bytes_at_once = 1 << 23;
  const std::size_t size = header.element_size;
  std::vector<double> values;
  while (values.size() < count) {
    std::string bytes = read_exactly(
        input, std::min(count - values.size(), bytes_at_once / (stride * size)) * stride * size);
    for (std::size_t at = offset * size; at < bytes.size(); at += stride * size) {
      if (header.is_swapped) std::reverse(&bytes[at], &bytes[at] + size);
      values.push_back(header.decoder(&bytes[at]));
    }
  }
  return values;
}

// The array as bands of rows, and how those lie in the file.
struct ArrayLayout {
  std::size_t bands, rows, columns;
  bool take_turns;  // the bands' elements do, or else the bands follow each other
  bool is_by_column;
};

ArrayLayout layout_of(const Header& header, const Input& input, const ReadOptions& options) {
  std::vector<double> shape = header.shape;
  if (shape.size() > 3 || (shape.size() == 3 && shape[2] == 1)) std::erase(shape, 1);
  if (shape.size() > 3)
    input.fail(fmt::format("the array has {} dimensions; save a slice of 2 or 3", shape.size()));
  shape.insert(shape.begin(), 3 - shape.size(), 1);
  // Bands come first, but for an image's few channels.
  const bool has_channels = shape[2] <= 4 && shape[0] > 4 && shape[1] > 4;
  if (has_channels) std::rotate(shape.begin(), shape.begin() + 2, shape.end());
  if (has_channels && !options.band) {
    input.fail(fmt::format(
        "its last axis looks like {} channels, and colours are not heights; choose one with --band",
        shape[0]));
  }
  const bool may_be_list = shape[0] == 1 && shape[2] == 3 && 3 * shape[1] <= most_map_points;
  if (const std::string fault = size_fault(shape[2], shape[1]); !fault.empty() && !may_be_list)
    input.fail(fault);
  if (shape[0] > 1e6) input.fail("over the limit of a million bands");
  return {static_cast<std::size_t>(shape[0]), static_cast<std::size_t>(shape[1]),
          static_cast<std::size_t>(shape[2]), shape[0] > 1 && has_channels != header.is_fortran,
          header.is_fortran};
}

// The vector that has this length and this role by its name, or else the only one of that length.
const Axis* vector_for(std::span<const Axis> vectors, std::size_t length, Role role,
                       bool needs_name) {
  const Axis* only = nullptr;
  int matches = 0;
  for (const Axis& vector : vectors) {
    if (vector.at.size() != length) continue;
    if (role_of_name(vector.name) == role) return &vector;
    only = &vector;
    ++matches;
  }
  return matches == 1 && !needs_name ? only : nullptr;
}

// An array that is indexed [x, y] is turned, so that x runs along its rows.
void place_by_vectors(std::span<const Axis> vectors, ArrayLayout& layout, Heightmap& map) {
  const bool is_square = layout.rows == layout.columns;
  if (!is_square && vector_for(vectors, layout.rows, Role::x, true) &&
      vector_for(vectors, layout.columns, Role::y, true)) {
    std::swap(layout.rows, layout.columns);
    layout.is_by_column = !layout.is_by_column;
  }
  const Axis* x = vector_for(vectors, layout.columns, Role::x, is_square);
  const Axis* y = vector_for(vectors, layout.rows, Role::y, is_square);
  const auto is_finite = [](double value) { return std::isfinite(value); };
  if (x == nullptr || y == nullptr || !std::ranges::all_of(x->at, is_finite) ||
      !std::ranges::all_of(y->at, is_finite))
    return;
  map.placement = placement_of(*x, *y);
}

// Gives the builder one band, whose elements are `stride` apart in `values`.
void add_band(std::span<const double> values, std::size_t stride, const ArrayLayout& layout,
              MapBuilder& builder) {
  std::vector<double> line(layout.columns);
  for (std::size_t row = 0; row < layout.rows; ++row) {
    for (std::size_t column = 0; column < layout.columns; ++column)
      line[column] = values[stride * (layout.is_by_column ? column * layout.rows + row
                                                          : row * layout.columns + column)];
    builder.add(line);
  }
}

// Three columns, of which the first two may be a lattice.
void read_list_or_matrix(Input& input, const Header& header, const ArrayLayout& layout,
                         MapBuilder& builder) {
  const std::vector<double> values = read_values(input, header, 3 * layout.rows);
  const auto at = [&](std::size_t row, std::size_t column) {
    return values[layout.is_by_column ? column * layout.rows + row : 3 * row + column];
  };
  PointList list;
  for (std::size_t row = 0; row < layout.rows; ++row)
    list.points.emplace_back(at(row, 0), at(row, 1), at(row, 2));
  if (!grid_points(list, builder)) add_band(values, 1, layout, builder);
}

}  // namespace

std::optional<std::vector<double>> read_npy_vector(Input input) try {
  const Header header = read_header(input);
  if (header.shape.size() > 1) return std::nullopt;
  const double count = header.shape.empty() ? 1 : header.shape[0];
  return count > most_vector_values ? std::vector<double>()
                                    : read_values(input, header, static_cast<std::size_t>(count));
} catch (const std::runtime_error&) {
  return std::nullopt;  // if it is the one chosen, its own reading will say what is wrong
}

void read_npy(Input& input, std::span<const Axis> vectors, MapBuilder& builder) {
  const Header header = read_header(input);
  ArrayLayout layout = layout_of(header, input, builder.options);
  place_by_vectors(vectors, layout, builder.map);
  if (layout.bands == 1 && layout.columns == 3 && !builder.map.placement) {
    read_list_or_matrix(input, header, layout, builder);
    return input.read_to_end();
  }

  const std::size_t points = layout.rows * layout.columns;
  const auto [first, end] =
      builder.choose_bands(static_cast<int>(layout.bands), layout.take_turns || !input.can_seek(),
                           static_cast<double>(points));
  const Axis* steps =
      layout.bands > 1 ? vector_for(vectors, layout.bands, Role::time,
                                    layout.bands == layout.rows || layout.bands == layout.columns)
                       : nullptr;
  const bool reads_all = layout.take_turns && end - first > 1;
  const std::vector<double> all = read_values(input, header, reads_all ? layout.bands * points : 0);
  if (!layout.take_turns) input.skip(first * points * header.element_size);
  const std::size_t stride = layout.take_turns ? layout.bands : 1,
                    offset = layout.take_turns ? first : 0;
  for (int band = first; band < end; ++band) {
    builder.start_band(
        band, steps != nullptr ? fmt::format("{} {:g}", steps->name, steps->at[band]) : "");
    if (reads_all) {
      add_band(std::span(all).subspan(band), layout.bands, layout, builder);
    } else if (layout.is_by_column) {
      add_band(read_values(input, header, points, stride, offset), 1, layout, builder);
    } else {
      for (std::size_t row = 0; row < layout.rows; ++row) {
        std::vector<double> line = read_values(input, header, layout.columns, stride, offset);
        builder.add(line);
      }
    }
  }
  if (!layout.take_turns) input.skip((layout.bands - end) * points * header.element_size);
  input.read_to_end();
}

}  // namespace cell3d
