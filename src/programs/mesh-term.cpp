#include <fmt/format.h>

#include <filesystem>

#include "models/stand.hpp"
#include "support/paths.hpp"
#include "support/text.hpp"
#include "viewer/viewer.hpp"

namespace cell3d {
namespace {

// In the order of UpAxis.
const std::vector<std::string> up_names{"y", "z", "x", "-y", "-z", "-x"};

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
        files_option("MODEL...",
                     "STL, PLY, OBJ, glTF, GLB, 3MF, XYZ, FBX or Collada files, or a folder"),
        choice_option("--style", "How to draw it", settings.look, {"solid", "wire", "points"})
            .with_keys("m", "Solid, wire or points")
            .common(),
        choice_option("--up", "Which axis is up (auto is z for STL, 3MF and XYZ)", up_, up_names)
            .with_keys("u", "Stand it on the next axis", [this](int by) { step_up_axis(by); }),
        step_option("Which of several models to show", "Previous or next model"),
        toggle_option("--flat", "Shade each face evenly", settings.is_flat)
            .with_keys("f", "Flat or smooth"),
        toggle_option("--show-hidden", "Draw the lines that faces hide", settings.show_hidden)
            .with_keys("x", "Hidden lines"),
        watch_option().common(),
        info_option("Print its vertices, triangles and size, and draw nothing"),
    };
  }

  void step_up_axis(int by) {
    const int count = static_cast<int>(up_names.size());
    const auto next =
        static_cast<UpAxis>((static_cast<int>(stand_.figure->up()) + by + count) % count);
    stand_.figure->stand_on(next);
    up_ = next == stand_.figure->imported().up ? std::nullopt : std::optional(next);
  }

  void choose_files(std::vector<std::string>& paths) const override {
    std::erase_if(paths, std::not_fn(is_model_name));
  }

  Import import(const std::string& path) {
    if (path == "-")
      throw std::invalid_argument("a model cannot come from standard input; name a file");
    Import imported = import_model(path, beside_program(CELL3D_MODULES),
                                   [this](double share) { progress(share); });
    for (const std::string& file : imported.files) note_file(file);
    for (const std::string& notice : imported.notices) warn(fmt::format("{}: {}", path, notice));
    return imported;
  }

  Reading read(const std::string& path, int /*band*/) override {
    return {[this, figure = std::make_shared<Figure>(import(path))](bool is_settled) {
      if (!is_settled) return false;
      figure->stand_on(up_.value_or(figure->imported().up));
      stand_.figure = figure;
      return true;
    }};
  }

  Scene* open() override { return &stand_; }

  std::string info(const std::string& path, int /*band*/) override {
    const Import model = import(path);
    return fmt::format("vertices: {}\ntriangles: {}\nsize: {:.6g} {:.6g} {:.6g}\n{}",
                       count_vertices(model), model.triangle_count(), model.size.x, model.size.y,
                       model.size.z,
                       model.unit.empty() ? "" : "unit: " + printable(model.unit) + "\n");
  }

  [[nodiscard]] Status status() const {
    const Figure& figure = *stand_.figure;
    const Import& model = figure.imported();
    const bool is_cloud = figure.triangle_count() == 0;
    Status status{
        .title = std::filesystem::path(path_of(shown_step())).filename(),
        .facts = {fmt::format("{} {}", is_cloud ? figure.point_count() : figure.triangle_count(),
                              is_cloud ? "points" : "triangles"),
                  fmt::format("{:.4g} x {:.4g} x {:.4g}{}{}", model.size.x, model.size.y,
                              model.size.z, model.unit.empty() ? "" : " ", model.unit)},
        .alert = alert()};
    if (step_count() > 1)
      status.facts.insert(status.facts.begin(),
                          fmt::format("{}/{}", shown_step() + 1, step_count()));
    return status;
  }

  std::optional<UpAxis> up_;
  Stand stand_;
};

}  // namespace
}  // namespace cell3d

int main(int argc, char** argv) { return cell3d::ModelViewer().run(argc, argv); }
