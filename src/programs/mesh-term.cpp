#include <fmt/format.h>

#include <filesystem>

#include "models/stand.hpp"
#include "viewer/viewer.hpp"

namespace cell3d {
namespace {

class ModelViewer : public Viewer {
 public:
  ModelViewer() : Viewer(CELL3D_MODELS) {}

 private:
  Program describe() override {
    return {
        .name = "mesh-term",
        .summary = "Show a 3D model in the terminal.",
        .options = options(),
        .examples =
            {
                {"mesh-term models/knot.obj --spin", "A knot, turning"},
                {"mesh-term models/knot.obj --style wire --watch", "Its edges, at each change"},
                {"mesh-term models/knot.obj --size 120x40 -o knot.png", "Save a picture"},
            },
        .status = [this](const Palette&) { return status(); },
    };
  }

  std::vector<Option> options() {
    Stand::Settings& settings = stand_.settings;
    return {
        files_option("MODEL", "An OBJ, STL, PLY, glTF, GLB, 3MF, FBX or Collada file"),
        choice_option("--style", "How to draw it", settings.look, {"solid", "wire", "points"})
            .with_keys("m", "Solid, wire or points")
            .common(),
        choice_option("--up", "Which axis is up (auto is z for STL and 3MF)", up_, {"y", "z"}),
        toggle_option("--flat", "Shade each face evenly", settings.is_flat)
            .with_keys("f", "Flat or smooth"),
        toggle_option("--show-hidden", "Draw the lines that faces hide", settings.show_hidden)
            .with_keys("x", "Hidden lines"),
        watch_option().common(),
        info_option("Print its vertices, triangles and size, and draw nothing"),
    };
  }

  void choose_files(std::vector<std::string>& paths) const override { paths.clear(); }

  std::shared_ptr<Figure> figure_of(const std::string& path) {
    if (path == "-")
      throw std::invalid_argument("a model cannot come from standard input; name a file");
    Import imported = import_model_apart(path, up_, [this] { progress(-1); });
    for (const std::string& file : imported.files) note_file(file);
    for (const std::string& notice : imported.notices) warn(fmt::format("{}: {}", path, notice));
    return std::make_shared<Figure>(std::move(imported));
  }

  Reading read(const std::string& path, int /*band*/) override {
    return {[this, figure = figure_of(path)](bool is_settled) {
      if (is_settled) stand_.figure = figure;
      return is_settled;
    }};
  }

  Scene* open() override { return &stand_; }

  std::string info(const std::string& path, int /*band*/) override {
    const auto figure = figure_of(path);
    const Vec3& size = figure->imported().size;
    return fmt::format("vertices: {}\ntriangles: {}\nsize: {:.6g} {:.6g} {:.6g}\n",
                       figure->vertex_count(), figure->triangle_count(), size.x, size.y, size.z);
  }

  [[nodiscard]] Status status() const {
    const Figure& figure = *stand_.figure;
    const Vec3& size = figure.imported().size;
    const bool is_cloud = figure.triangle_count() == 0;
    return {
        .title = std::filesystem::path(path_of(shown_step())).filename(),
        .facts = {fmt::format("{} {}", is_cloud ? figure.vertex_count() : figure.triangle_count(),
                              is_cloud ? "points" : "triangles"),
                  fmt::format("{:.4g} x {:.4g} x {:.4g}", size.x, size.y, size.z)},
        .alert = alert()};
  }

  std::optional<UpAxis> up_;
  Stand stand_;
};

}  // namespace
}  // namespace cell3d

int main(int argc, char** argv) { return cell3d::ModelViewer().run(argc, argv); }
