#include <fmt/format.h>

#include <filesystem>

#include "cell3d/app/program.hpp"
#include "models/stand.hpp"
#include "support/paths.hpp"
#include "support/text.hpp"
#include "terminal/progress.hpp"
#include "viewer/loader.hpp"

namespace cell3d {
namespace {

class Viewer {
 public:
  Program program() {
    return {
        .name = "mesh-term",
        .summary = "Show a 3D model in the terminal.\nThe examples' model is in " +
                   printable(beside_program(CELL3D_MODELS)),
        .open = [this] { return open(); },
        .options = options(),
        .examples =
            {
                {"mesh-term models/knot.obj --spin", "A knot, turning"},
                {"mesh-term models/knot.obj --style wire --watch",
                 "Its edges, again whenever the file changes"},
                {"mesh-term models/knot.obj --size 120x40 -o knot.png", "Save a picture"},
            },
        .version = CELL3D_VERSION,
        .is_viewer = true,
        .status = [this](const Palette&) { return status(); },
        .notices = [this] { return notices_; },
        .report = [this] { return info_only_ ? std::optional(info()) : std::nullopt; },
        .input_files = [this] { return std::vector{path_}; },
        .prepare = [this](const Shot&, bool) { loader_.apply(); },
        .is_live = [this] { return watches_; },
    };
  }

 private:
  std::vector<Option> options() {
    Stand::Settings& settings = stand_.settings;
    return {
        {"MODEL", "FILE", "An OBJ, STL, PLY, glTF, GLB, 3MF, FBX or Collada file",
         [this](const std::string& text) { path_ = text; }},
        choice_option("--style", "How to draw it", settings.look, {"solid", "wire", "points"})
            .with_keys("m", "Solid, wire or points"),
        choice_option("--up", "Which axis is up (auto is z for STL and 3MF)", up_, {"y", "z"}),
        toggle_option("--flat", "Shade each face evenly", settings.is_flat)
            .with_keys("f", "Flat or smooth"),
        toggle_option("--show-hidden", "Draw the lines that faces hide", settings.show_hidden)
            .with_keys("x", "Hidden lines"),
        flag_option("--watch", "Show the file again whenever it changes", watches_),
        flag_option("--info", "Print its vertices, triangles and size, and draw nothing",
                    info_only_),
    };
  }

  Scene* open() {
    if (path_.empty()) {
      throw std::invalid_argument(
          fmt::format("usage: mesh-term [OPTION]... MODEL; see --help, or try the sample in {}",
                      beside_program(CELL3D_MODELS)));
    }
    if (path_ == "-")
      throw std::invalid_argument("a model cannot come from standard input; name a file");
    const std::string version = Loader::version_of(path_);
    ProgressLine progress("mesh-term: reading");
    stand_.figure = std::make_shared<Figure>(import_model_apart(path_, up_, [&] {
      loader_.check();
      progress.update(-1);
    }));
    for (const std::string& notice : stand_.figure->imported().notices)
      notices_.push_back(path_ + ": " + notice);
    const auto reload = [this] {
      return [this, figure = std::make_shared<Figure>(import_model_apart(
                        path_, up_, [this] { loader_.check(); }))] { stand_.figure = figure; };
    };
    if (watches_) loader_.watch(path_, reload, version);
    return &stand_;
  }

  std::string info() {
    open();
    const Figure& figure = *stand_.figure;
    const Vec3& size = figure.imported().size;
    return fmt::format("vertices: {}\ntriangles: {}\nsize: {:.6g} {:.6g} {:.6g}\n",
                       figure.vertex_count(), figure.triangle_count(), size.x, size.y, size.z);
  }

  [[nodiscard]] Status status() const {
    const Figure& figure = *stand_.figure;
    const Vec3& size = figure.imported().size;
    const bool is_cloud = figure.triangle_count() == 0;
    return {
        .title = std::filesystem::path(path_).filename(),
        .facts = {fmt::format("{} {}", is_cloud ? figure.vertex_count() : figure.triangle_count(),
                              is_cloud ? "points" : "triangles"),
                  fmt::format("{:.4g} x {:.4g} x {:.4g}", size.x, size.y, size.z)},
        .alert = loader_.alert()};
  }

  std::string path_;
  std::optional<UpAxis> up_;
  bool watches_ = false;
  bool info_only_ = false;
  std::vector<std::string> notices_;
  Stand stand_;
  Loader loader_;  // last, since its jobs use the rest
};

}  // namespace
}  // namespace cell3d

int main(int argc, char** argv) {
  cell3d::Viewer viewer;
  return cell3d::run(viewer.program(), argc, argv);
}
