#include <fmt/format.h>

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
        .keys = {{"r", "", [this](char, View&) { terrain_.settings.z_scale = given_.z_scale; }}},
        .examples =
            {
                {"fdf-term maps/42.fdf", "The classic wireframe"},
                {"fdf-term maps/island.fdf --style solid --spin", "A hill-shaded island, turning"},
                {"fdf-term maps/planet.fdf --projection globe", "Wrap a map round a sphere"},
                {"fdf-term --info - < maps/peak.fdf", "The size and range of a map on stdin"},
                {"fdf-term maps/peak.fdf --size 120x40 -o peak.png", "Save a picture"},
            },
        .is_viewer = true,
        .status = [this](const Palette& palette) { return status(palette); },
        .notices = [this] { return warnings_; },
        .describe_point = [this](const Renderer& renderer,
                                 const Vec2& position) { return describe(renderer, position); },
        .report = [this] { return info_only_ ? std::optional(info_of(load())) : std::nullopt; },
        .input_file = [this] { return path_; },
    };
  }

 private:
  std::vector<Option> options() {
    Terrain::Settings& settings = terrain_.settings;
    const auto step_scale = [&scale = settings.z_scale](int by) {
      scale = scale == 0 && by > 0 ? 0.1 : scaled_number(scale, by > 0 ? 1.25 : 0.8, z_scale_range);
    };
    return {
        {"MAP", "FILE",
         "An .fdf file, a table, a list of points, an array or a raster; - is standard input",
         [this](const std::string& text) { path_ = text; }},
        choice_option("--projection", "How to view it", settings.projection, projection_names)
            .with_keys("p", "Next projection"),
        choice_option("--style", "How to draw it", settings.surface, surface_names)
            .with_keys("m", "Wire or solid", [this](int) { switch_style(); }),
        number_option("--z-scale", "X", "Multiply the automatic height scale", settings.z_scale,
                      z_scale_range)
            .with_keys("<>", "Lower, taller", step_scale),
        toggle_option("--show-hidden", "Draw the lines that the ground hides", settings.show_hidden)
            .with_keys("x", "Hidden lines"),
        choice_option("--input-format", "How to read it, whatever it looks like", reading_.format,
                      {"fdf", "csv", "raster"}),
        choice_option("--header", "Whether a table's first row is a header", reading_.header,
                      {"no", "yes"}),
        {"--nodata", "V|none", "The value that marks a hole; none also turns off guessing",
         [this](const std::string& text) {
           reading_.no_data = text == "none" ? hole : parse_number(text, {-1e308, 1e308});
         }},
        {"--variable", "NAME", "Which grid of a file that has several",
         [this](const std::string& text) { reading_.variable = text; }},
        count_option("--band", "Which band, from 1", reading_.band, {1, 1e6}),
        flag_option("--flip-y", "The first row is the near or southern one", reading_.flip_y),
        flag_option("--info", "Print the map's size and range, and draw nothing", info_only_),
    };
  }

  Heightmap load() {
    if (path_.empty()) {
      throw std::invalid_argument(
          fmt::format("usage: fdf-term [OPTION]... MAP; see --help, or try a sample map from {}",
                      beside_program(CELL3D_MAPS)));
    }
    ProgressLine progress("fdf-term: reading");
    reading_.raster_module = beside_program(CELL3D_GDAL_MODULE);
    reading_.warn = [&](const std::string& warning) { warnings_.push_back(warning); };
    reading_.progress = [&](double share) {
      throw_if_interrupted();
      progress.update(share);
    };
    return read_heightmap(path_, reading_);
  }

  void switch_style() {
    using enum Terrain::Surface;
    std::optional<Terrain::Surface>& chosen = terrain_.settings.surface;
    const bool returns_to_auto = chosen && !given_.surface;
    chosen = terrain_.is_line_art() ? solid : wire;
    if (returns_to_auto) chosen.reset();
  }

  Scene* open() {
    terrain_.show(load());
    given_ = terrain_.settings;
    return &terrain_;
  }

  [[nodiscard]] Status status(const Palette& palette) const {
    const Heightmap& map = terrain_.map();
    return {fmt::format("{} {}x{}", std::filesystem::path(path_).filename().string(), map.columns,
                        map.row_count()),
            fmt::format("{:.5g}", map.statistics.min), fmt::format("{:.5g}", map.statistics.max),
            terrain_.legend(palette, 8)};
  }

  std::string describe(const Renderer& renderer, const Vec2& position) {
    const auto point = terrain_.pick(renderer.canvas(), *renderer.camera(), position);
    if (!point) return "no point here";
    return fmt::format("column {}, row {}, height {:.7g}", point->column + 1, point->row + 1,
                       terrain_.map().value_of(point->height));
  }

  std::string path_;
  ReadOptions reading_;
  bool info_only_ = false;
  std::vector<std::string> warnings_;
  Terrain terrain_;
  Terrain::Settings given_;
};

}  // namespace
}  // namespace cell3d

int main(int argc, char** argv) {
  cell3d::Viewer viewer;
  return cell3d::run(viewer.program(), argc, argv);
}
