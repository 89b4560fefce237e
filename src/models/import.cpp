// Which reader a file goes to.
#include "models/import.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <array>
#include <filesystem>
#include <ranges>

#include "models/assemble.hpp"
#include "models/formats/formats.hpp"
#include "models/parts/apart.hpp"
#include "support/huge_pages.hpp"
#include "support/text.hpp"

namespace cell3d {
namespace {

struct UnreadFormat {
  std::string_view extensions;
  std::string_view name;
  std::string_view way_out;
};

constexpr std::string_view by_cad = "export it as STL or 3MF, as FreeCAD can";
constexpr std::string_view by_blender = "export it as glTF, as Blender can";
constexpr std::string_view by_its_maker = "export it from there as STL, OBJ or glTF";
constexpr auto unread_formats = std::to_array<UnreadFormat>({
    {".pcd", "PCD", "convert it with `pcl_pcd2ply IN.pcd OUT.ply`"},
    {".las .laz", "LAS", "convert it with `pdal translate IN.las OUT.ply`"},
    {".e57", "E57", "save it as PLY, as CloudCompare can"},
    {".step .stp", "STEP", by_cad},
    {".iges .igs", "IGES", by_cad},
    {".brep .fcstd", "FreeCAD", by_its_maker},
    {".scad", "OpenSCAD", "convert it with `openscad -o OUT.stl IN.scad`"},
    {".usd .usda .usdc .usdz", "USD", by_blender},
    {".abc", "Alembic", by_blender},
    {".vtk .vtp .vtu", "VTK", "save its surface as PLY, as ParaView can"},
    {".drc", "Bare Draco", "convert it with `draco_decoder -i IN.drc -o OUT.ply`"},
    {".gcode .bgcode", "G-code", "open the model that was sliced"},
    {".max", "3ds Max", by_its_maker},
    {".ma .mb", "Maya", by_its_maker},
    {".c4d", "Cinema 4D", by_its_maker},
    {".skp", "SketchUp", by_its_maker},
    {".3dm", "Rhino", by_its_maker},
    {".dwg", "AutoCAD", by_its_maker},
    {".f3d", "Fusion", by_its_maker},
    {".sldprt .sldasm", "SolidWorks", by_its_maker},
});

constexpr std::string_view cloud_extensions = ".xyz .xyzn .xyzrgb .pts .asc .txt .csv";
constexpr std::string_view model_extensions =
    ".stl .ply .obj .gltf .glb .vrm .3mf .xyz .xyzn .xyzrgb .pts .fbx .dae .3ds .off .amf .x3d "
    ".lwo";

bool is_among(std::string_view extension, std::string_view extensions) {
  return std::ranges::any_of(std::views::split(extensions, ' '),
                             [&](auto one) { return std::string_view(one) == extension; });
}

void refuse_other_formats(const Input& input) {
  const std::string_view head = input.head();
  if (head.empty()) throw BadModel("the file is empty");
  if (head.starts_with("version https://git-lfs"))
    throw BadModel("this is a Git LFS pointer; fetch the model with `git lfs pull`");
  if (lower_case(head.substr(0, 200)).contains("<!doctype html"))
    throw BadModel("this is a web page; download the model itself");
  if (head.starts_with("\x1f\x8b") && !is_among(input.extension(), ".blend .x3dz"))
    throw BadModel("this is packed with gzip; unpack it with gunzip");
  if (head.starts_with("ISO-10303") && head.contains("'IFC")) return;  // a building, for assimp
  for (const auto& [extensions, name, way_out] : unread_formats) {
    if (is_among(input.extension(), extensions))
      throw BadModel(fmt::format("{} files are not read; {}", name, way_out));
  }
}

// Leaves `model` as it is, and returns false, if the module does not know this version of a format.
bool read_by_module(const std::string& module, Import& model) {
  void* library = dlopen(module.c_str(), RTLD_LAZY);
  void* entry = library != nullptr ? dlsym(library, "cell3d_read_model") : nullptr;
  if (entry == nullptr) throw BadModel(fmt::format("its reader cannot be loaded: {}", dlerror()));
  return reinterpret_cast<decltype(&cell3d_read_model)>(entry)(model);
}

// Our own readers are fuzzed, and run here. Libraries can crash or hang on a damaged file, and run
// in a process of their own.
void read_any(Input& input, std::size_t bytes, const std::string& modules, const Progress& progress,
              Import& model) {
  const std::string_view head = input.head();
  const std::string extension = input.extension();
  const bool is_utf16 = head.starts_with("\xff\xfe") || head.starts_with("\xfe\xff");
  const bool is_glb = head.starts_with("glTF");
  if (head.starts_with("ply") || (extension == ".ply" && !is_glb))
    return read_ply(input, bytes, model);
  if (extension == ".stl" && !is_glb) return read_stl(input, bytes, model);
  if (extension == ".obj" && !is_glb && !is_utf16) return read_obj(input, model);
  if (is_among(extension, cloud_extensions) && !is_glb) return read_cloud(input, model);

  const bool is_gltf = is_glb || is_among(extension, ".gltf .glb .vrm");
  read_apart(model, bytes, progress, [&] {
    if (extension == ".3mf") return read_3mf(Input::open(input.path, [](double) {}, {}), model);
    if (!is_gltf || !read_by_module(modules + "/cell3d-gltf.so", model))
      read_by_module(modules + "/cell3d-assimp.so", model);
  });
}

}  // namespace

Import import_model(const std::string& path, const std::string& modules,
                    const Progress& progress) try {
  std::error_code error;
  const bool is_regular = std::filesystem::is_regular_file(path, error);
  if (error) throw std::system_error(error, path);
  if (!is_regular) throw BadModel("a model must be a regular file");
  const std::size_t bytes = std::filesystem::file_size(path, error);
  if (!error && bytes > most_model_bytes) throw BadModel("over the limit of 1 GB");

  Input input = Input::open(path, progress, {});
  refuse_other_formats(input);
  // Room for the model and for its first frame.
  constexpr std::size_t heap_per_file_byte = 8;
  constexpr std::size_t frame_bytes = 32 << 20;
  prepare_heap(heap_per_file_byte * bytes + frame_bytes);
  Import model{.files = {path}};
  read_any(input, bytes, modules, progress, model);
  assemble(model);
  return model;
} catch (const BadModel& error) {
  const bool is_named = std::string_view(error.what()).starts_with(path + ":");
  throw std::runtime_error(is_named ? error.what() : fmt::format("{}: {}", path, error.what()));
}

bool is_model_name(const std::string& path) {
  return is_among(lower_case(std::filesystem::path(path).extension().string()), model_extensions);
}

}  // namespace cell3d
