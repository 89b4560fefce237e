#include <fmt/format.h>

#include <cstdio>
#include <filesystem>

#include "cell3d/app/program.hpp"
#include "cell3d/heightmap/read.hpp"
#include "cell3d/scenes/terrain.hpp"
#include "cell3d/support/interrupt.hpp"
#include "cell3d/support/paths.hpp"
#include "cell3d/support/text.hpp"
#include "cell3d/terminal/progress.hpp"

namespace cell3d {
namespace {

const std::vector<std::string> projection_names{"isometric", "parallel", "perspective", "globe"};
const std::vector<std::string> surface_names{"wire", "solid"};
constexpr Range z_scale_range{-1000, 1000};

std::string info_of(const Heightmap& map) {
  const HeightStatistics& heights = map.statistics;
  return fmt::format(
      "columns: {}\nrows: {}\nmin: {:.10g}\nmax: {:.10g}\nmean: {:.10g}\nholes: {}\ncolored: {}\n",
      map.columns, map.row_count(), heights.min, heights.max,
      heights.sum / static_cast<double>(heights.count), map.points() - heights.count,
      heights.colored);
}

class Viewer {
 public:
  Program program() {
    return {
        .name = "fdf-term",
        .summary = "Show a height map in the terminal.\nThe examples' maps are in " +
                   printable(beside_program(CELL3D_MAPS)),
        .open = [this] { return open(); },
        .options = options(),
        .keys = keys(),
        .examples =
            {
                {"fdf-term maps/42.fdf", "The classic wireframe"},
                {"fdf-term maps/island.fdf --style solid --spin", "A hill-shaded island, turning"},
                {"fdf-term maps/planet.fdf --projection globe", "Wrap a map round a sphere"},
                {"fdf-term --info - < maps/peak.fdf", "The size and range of a map on stdin"},
                {"fdf-term maps/peak.fdf --size 120x40 -o peak.png", "Save a picture"},
            },
        .is_viewer = true,
        .glyphs = [this] { return is_wire() ? Glyphs::braille : Glyphs::blocks; },
        .status = [this](const Palette& palette) { return status(palette); },
        .describe_point = [this](const Renderer& renderer,
                                 const Vec2& position) { return describe(renderer, position); },
        .report = [this] { return info_only_ ? std::optional(info_of(load())) : std::nullopt; },
        .input_file = [this] { return path_; },
    };
  }

 private:
  std::vector<Option> options() {
    return {
        {"MAP", "FILE", "An .fdf file, a CSV or TSV matrix, or a raster; - is standard input",
         [this](const std::string& text) { path_ = text; }},
        choice_option("--projection", "How to view it", initial_.projection, projection_names),
        choice_option("--style", "How to draw it", initial_.surface, surface_names),
        number_option("--z-scale", "X", "Multiply the automatic height scale", initial_.z_scale,
                      z_scale_range),
        flag_option("--show-hidden", "Draw the lines that the ground hides", initial_.show_hidden),
        choice_option("--input-format", "How to read it, whatever the extension", reading_.format,
                      {"fdf", "csv", "raster"}),
        choice_option("--header", "Whether a table's first row is a header", reading_.header,
                      {"no", "yes"}),
        flag_option("--info", "Print the map's size and range, and draw nothing", info_only_),
    };
  }

  std::vector<KeyBinding> keys() {
    return {
        {"p", "Next projection",
         [this](char, View& view) {
           auto& projection = terrain_->settings.projection;
           projection = static_cast<Terrain::Projection>(
               (static_cast<std::size_t>(projection) + 1) % projection_names.size());
           view = terrain_->home();
         }},
        {"m", "Wire or solid",
         [this](char, View&) {
           terrain_->settings.surface =
               is_wire() ? Terrain::Surface::solid : Terrain::Surface::wire;
         }},
        {"<>", "Lower, taller",
         [this](char key, View&) {
           double& scale = terrain_->settings.z_scale;
           scale = key == '<' ? scale / 1.25 : scale == 0 ? 0.1 : scale * 1.25;
           scale = std::clamp(scale, z_scale_range.low, z_scale_range.high);
         }},
        {"r", "", [this](char, View&) { terrain_->settings.z_scale = initial_.z_scale; }},
        {"x", "Hidden lines", [this](char, View&) { terrain_->settings.show_hidden ^= true; }},
    };
  }

  Heightmap load() {
    if (path_.empty()) {
      throw std::invalid_argument(
          fmt::format("usage: fdf-term [OPTION]... MAP; see --help, or try a sample map from {}",
                      beside_program(CELL3D_MAPS)));
    }
    std::vector<std::string> warnings;
    Heightmap map;
    {
      ProgressLine progress("fdf-term: reading");
      reading_.raster_module = beside_program(CELL3D_GDAL_MODULE);
      reading_.warn = [&](const std::string& warning) { warnings.push_back(warning); };
      reading_.progress = [&](double share) {
        throw_if_interrupted();
        progress.update(share);
      };
      map = read_heightmap(path_, reading_);
    }
    for (const std::string& warning : warnings) {
      std::fputs(fmt::format("fdf-term: {}\n", printable(warning)).c_str(), stderr);
    }
    return map;
  }

  Scene* open() {
    terrain_.emplace(load());
    terrain_->settings = initial_;
    return &*terrain_;
  }

  [[nodiscard]] bool is_wire() const {
    return terrain_->settings.surface == Terrain::Surface::wire;
  }

  [[nodiscard]] Status status(const Palette& palette) const {
    const Terrain::Settings& now = terrain_->settings;
    const Heightmap& map = terrain_->map();
    Status status{fmt::format("{} {}x{}", std::filesystem::path(path_).filename().string(),
                              map.columns, map.row_count()),
                  "", fmt::format("{:.5g}", terrain_->relief().low),
                  fmt::format("{:.5g}", terrain_->relief().high), terrain_->legend(palette, 8)};
    if (now.projection != Terrain::Projection::isometric) {
      status.options += " --projection " + projection_names[static_cast<int>(now.projection)];
    }
    if (!is_wire()) status.options += " --style solid";
    if (std::abs(now.z_scale - 1) > 1e-9)
      status.options += fmt::format(" --z-scale {:.3g}", now.z_scale);
    if (now.show_hidden) status.options += " --show-hidden";
    return status;
  }

  std::string describe(const Renderer& renderer, const Vec2& position) {
    const auto point = terrain_->pick(renderer.canvas(), *renderer.camera(), position);
    if (!point) return "no point here";
    return fmt::format("column {}, row {}, height {:.7g}", point->column + 1, point->row + 1,
                       point->height);
  }

  std::string path_;
  ReadOptions reading_;
  bool info_only_ = false;
  Terrain::Settings initial_;
  std::optional<Terrain> terrain_;
};

}  // namespace
}  // namespace cell3d

int main(int argc, char** argv) {
  cell3d::Viewer viewer;
  return cell3d::run(viewer.program(), argc, argv);
}
