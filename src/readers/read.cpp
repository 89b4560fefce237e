// Unpacks a map, and hands it to the reader that its first bytes call for.
#include "cell3d/heightmap/read.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include "readers/axes.hpp"
#include "readers/formats.hpp"
#include "support/text.hpp"

namespace cell3d {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 10> foreign_formats{{
    {"MATLAB ",
     "a MATLAB file; save the matrix with writematrix, or with numpy.save after scipy.io.loadmat"},
    {"\x80\x04\x95", "a Python pickle; save the array with numpy.save"},
    {"PAR1", "a Parquet file; save it as CSV"},
    {"\xd0\xcf\x11\xe0", "a workbook; save the sheet as CSV"},
    {"SIMPLE  =", "a FITS file; convert it with gdal_translate IN OUT.tif"},
    {"<VRTDataset",
     "a VRT, which points to other files; convert it with gdal_translate IN OUT.tif"},
    {"<?xml", "XML, not a grid of heights"},
    {"BZh", "packed with bzip2; pipe it through bzcat"},
    {"\3757zXZ", "packed with xz; pipe it through xzcat"},
    {"\x28\xb5\x2f\xfd", "packed with zstd; pipe it through zstdcat"},
}};

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts, [text](auto start) { return text.starts_with(start); });
}

// Its header's lines may come in any order.
bool is_esri_grid(std::string_view head) {
  const std::string start = lower_case(head.substr(0, 400));
  const std::string_view first = std::string_view(start).substr(
      std::min(start.find_first_not_of("\xef\xbb\xbf \t\r\n"), start.size()));
  return starts_with_any(first, {"ncols", "nrows", "xll", "yll", "cellsize"}) &&
         start.contains("ncols");
}

bool is_raster(const Input& input) {
  const std::string_view head = input.head();
  if (starts_with_any(head, {"\xff\xfe", "\xfe\xff"}) && input.extension() != ".hgt")
    return false;  // UTF-16
  constexpr std::array unmarked{".dem", ".hgt", ".bil", ".flt", ".sdat"};
  return std::ranges::any_of(head, [](unsigned char byte) { return byte < 8; }) ||
         starts_with_any(head, {"DSAA", "north:", "P2\n", "P2 ", "P5\n", "P5 "}) ||
         std::ranges::contains(unmarked, input.extension());
}

void read_raster(Input& input, MapBuilder& builder) {
  void* module = dlopen(builder.options.raster_module.c_str(), RTLD_LAZY);  // and GDAL stays loaded
  void* entry = module != nullptr ? dlsym(module, "cell3d_read_raster") : nullptr;
  if (entry == nullptr) {
    input.fail(
        fmt::format("this is binary data, and rasters need GDAL. Use `scripts/run --gdal`, or "
                    "install libgdal-dev and build again; "
                    "with the .deb, install gdal-bin ({})",
                    dlerror()));
  }
  reinterpret_cast<decltype(&cell3d_read_raster)>(entry)(input, builder);
}

// What a zip holds beside the map that is chosen from it.
struct Companions {
  std::vector<std::string> variables;
  std::vector<Axis> vectors;
};

std::vector<std::string> maps_in(const Zip& zip, const MapBuilder& chooser) {
  std::vector<std::string> maps;
  for (const std::string& member : zip.members()) {
    if (member.ends_with(".model")) chooser.fail("this is a 3D model; open it with mesh-term");
    if (member.starts_with("xl/") || member == "mimetype")
      chooser.fail("this is a workbook; save the sheet as CSV");
    if (may_be_map(member)) maps.push_back(member);
  }
  if (maps.empty()) chooser.fail("this zip holds no map");
  return maps;
}

Input choose_member(const Zip& zip, const std::string& label, const ReadOptions& options,
                    Companions& companions) {
  constexpr std::size_t most_examined = 200;
  MapBuilder chooser(label, options);
  const std::vector<std::string> maps = maps_in(zip, chooser);
  std::vector<std::string> members, names;
  for (const std::string& member : maps) {
    const bool is_array = member.ends_with(".npy");
    const std::string name =
        member.substr(0, member.size() - (is_array ? 4 : 0));  // as numpy names it
    const bool may_be_axis = is_array && name != options.variable && maps.size() <= most_examined;
    if (auto values = may_be_axis ? read_npy_vector(zip.open(member)) : std::nullopt) {
      companions.vectors.push_back(axis_at(name, "", std::move(*values)));
    } else {
      members.push_back(member);
      names.push_back(name);
    }
  }
  if (members.empty() && maps.size() == 1) return zip.open(maps[0]);
  if (members.empty()) chooser.fail("none of its arrays has two dimensions");
  // A lone member leaves --variable to its own reader.
  if (names.size() == 1 && names[0] != options.variable && companions.vectors.empty())
    return zip.open(members[0]);
  companions.variables = names;
  return zip.open(members[chooser.choose_variable(names)]);
}

MapStack read_input(Input input, const ReadOptions& options, bool keeps_steps) {
  Companions companions;
  if (input.head().starts_with("PK\3\4")) {
    const std::string label = input.label;
    input = choose_member(Zip(std::move(input)), label, options, companions);
  }
  if (input.head().starts_with("\x1f\x8b")) input = gunzip(std::move(input));
  for (const auto& [start, what] : foreign_formats) {
    if (input.head().starts_with(start)) input.fail(fmt::format("this is {}", what));
  }
  // The vertices of an OBJ would pass for a table.
  if (!options.format &&
      std::ranges::contains(std::array{".obj", ".stl", ".ply", ".glb"}, input.extension()))
    input.fail("this is a 3D model; open it with mesh-term");

  MapBuilder builder(input.label, options, keeps_steps);
  builder.map.variables = companions.variables;
  if (!companions.variables.empty() && input.extension() == ".npy")
    builder.map.quantity = std::filesystem::path(input.file_name).stem();
  if (options.format && options.format != MapFormat::raster) {
    read_table(input, options.format == MapFormat::fdf, builder);
  } else if (input.head().starts_with("\x93NUMPY")) {
    read_npy(input, companions.vectors, builder);
  } else if (is_esri_grid(input.head())) {
    read_esri_grid(input, builder);
  } else if (is_raster(input) || (options.format && input.extension() != ".xyz")) {
    read_raster(input, builder);
  } else {
    read_table(input, input.extension() == ".fdf", builder);
  }
  return builder.finish();
}

// The band that the options ask for, of those that were read.
Heightmap chosen_map(const MapStack& stack, const std::string& label, const ReadOptions& options) {
  const int wanted = options.band ? *options.band - 1 : options.step;
  const int last = std::min(static_cast<int>(stack.bands.size()), stack.shared.bands) - 1;
  const MapStack::Band& band = stack.bands[std::min(wanted, last)];
  if (band.statistics.count == 0 && !options.allows_no_heights)
    throw std::runtime_error(label + ": every point is a hole");
  return stack.map_of(band);
}

MapStack read_file(const std::string& path, const ReadOptions& options, bool keeps_steps) {
  return read_input(Input::open(path, options.progress, options.note_file), options, keeps_steps);
}

}  // namespace

Heightmap read_heightmap(const std::string& path, const ReadOptions& options) {
  return chosen_map(read_file(path, options, false), Input::label_of(path), options);
}

Heightmap StepReader::read(const ReadOptions& options) {
  const auto stack =
      kept_ ? kept_ : std::make_shared<const MapStack>(read_file(path_, options, true));
  if (stack->bands.size() > 1) kept_ = stack;
  return chosen_map(*stack, Input::label_of(path_), options);
}

Heightmap parse_heightmap(std::string_view bytes, const std::string& name,
                          const ReadOptions& options) {
  return chosen_map(read_input(Input::from_memory(bytes, name), options, false), name, options);
}

Heightmap make_heightmap(std::size_t columns, std::size_t rows,
                         const std::function<double(int, int)>& height_at) {
  MapBuilder builder("heights", {.no_data = hole});
  const std::string fault = size_fault(static_cast<double>(columns), static_cast<double>(rows));
  if (!fault.empty()) builder.fail(fault);
  std::vector<double> values(columns);
  for (int row = 0; std::cmp_less(row, rows); ++row) {
    for (auto [column, value] : std::views::enumerate(values))
      value = height_at(static_cast<int>(column), row);
    builder.add(values);
  }
  return chosen_map(builder.finish(), "heights", {});
}

}  // namespace cell3d
