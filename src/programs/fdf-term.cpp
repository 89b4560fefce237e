#include <fmt/format.h>

#include <cfloat>
#include <filesystem>

#include "cell3d/app/program.hpp"
#include "heightmap/readout.hpp"
#include "support/huge_pages.hpp"
#include "support/interrupt.hpp"
#include "support/paths.hpp"
#include "support/text.hpp"
#include "terminal/progress.hpp"
#include "viewer/series.hpp"

namespace cell3d {
namespace {

constexpr Range z_scale_range{-1000, 1000};
constexpr Range value_range{-1e290, 1e290};

class Viewer {
 public:
  Program program() {
    return {
        .name = "fdf-term",
        .summary = "Show a height map in the terminal.\nThe examples' maps are in " +
                   printable(beside_program(CELL3D_MAPS)),
        .open = [this] { return open(); },
        .options = options(),
        .keys = {{"tb", "Go to the highest, lowest point",
                  [this](char key, View& view) { go_to_extreme(key == 't', view); }},
                 {"r", "", [this](char, View&) { reset(); }}},
        .examples =
            {
                {"fdf-term maps/42.fdf", "The classic wireframe"},
                {"fdf-term maps/island.fdf --spin", "A hill-shaded island, turning"},
                {"fdf-term maps/planet.fdf --projection globe", "Wrap a map round a sphere"},
                {"fdf-term --info - < maps/peak.fdf", "The size and range of a map on stdin"},
                {"fdf-term maps/island.fdf --legend --size 120x40 -o island.png",
                 "Save a picture for a report"},
                {"fdf-term maps/wave.fdf --watch", "Show it again whenever it is rewritten"},
            },
        .version = CELL3D_VERSION,
        .is_viewer = true,
        .status = [this](const Palette& palette) { return status(palette); },
        .notices = [this] { return notices_; },
        .describe_point =
            [this](const Renderer& renderer, const Vec2& position) {
              terrain_.pin = terrain_.pick(renderer.canvas(), *renderer.camera(), position);
              return terrain_.pin ? "" : "no point here";
            },
        .report = [this] { return info_only_ ? std::optional(info()) : std::nullopt; },
        .input_files = [this] { return series_.paths; },
        .prepare = [this](const Shot& shot,
                          bool may_wait) { series_.show(step_at(shot.time), may_wait); },
        .plays = [this] { return series_.plays; },
        .is_live = [this] { return series_.watches; },
    };
  }

 private:
  std::vector<Option> options() {
    Terrain::Settings& settings = terrain_.settings;
    ReadOptions& reading = series_.reading;
    const auto step_scale = [&scale = settings.z_scale](int by) {
      scale = scale == 0 && by > 0 ? 0.1 : scaled_number(scale, by > 0 ? 1.25 : 0.8, z_scale_range);
    };
    return {
        {"MAP...", "FILE",
         "An .fdf file, a table, a list of points, an array or a raster; - is standard input. "
         "Several are a series",
         [this](const std::string& text) { series_.paths.push_back(text); }},
        choice_option("--projection", "How to view it", settings.projection,
                      {"isometric", "parallel", "perspective", "globe"})
            .with_keys("p", "Next projection"),
        choice_option("--style", "How to draw it", settings.surface, {"wire", "solid"})
            .with_keys("m", "Wire or solid", [this](int) { switch_style(); }),
        number_option("--z-scale", "X", "Multiply the height scale", settings.z_scale,
                      z_scale_range)
            .with_keys("<>", "Lower, taller", step_scale),
        number_option("--exaggeration", "X", "Height over ground distance; 1 is true to life",
                      settings.exaggeration, {1e-100, 1e100}),
        {"--range", "LO,HI", "The heights that colour and relief span, in place of the map's own",
         [this](const std::string& text) {
           series_.range = parse_pair(text, "LO,HI", value_range);
           if (series_.range->first >= series_.range->second)
             throw std::invalid_argument("LO,HI with LO below HI");
         }},
        toggle_option("--show-hidden", "Draw the lines that the ground hides", settings.show_hidden)
            .with_keys("x", "Hidden lines"),
        count_option("--step", "Start at this map of a series, from 1", step_, {1, 1e6})
            .with_keys(
                ",.", "Earlier, later in a series",
                [this](int by) { step_ = (step_ - 1 + by + series_.size()) % series_.size() + 1; }),
        flag_option("--play", "Play the series once in 12 s, without turning the map",
                    series_.plays),
        flag_option("--watch", "Show the file again whenever it changes", series_.watches),
        choice_option("--input-format", "How to read it, whatever it looks like", reading.format,
                      {"fdf", "csv", "raster"}),
        choice_option("--header", "Whether a table has a header row", reading.header,
                      {"no", "yes"}),
        {"--nodata", "V|none", "The value that marks a hole; none also turns off guessing",
         [&reading](const std::string& text) {
           reading.no_data = text == "none" ? hole : parse_number(text, {-DBL_MAX, DBL_MAX});
         }},
        {"--variable", "NAME", "Which grid of a file that has several",
         [&reading](const std::string& text) { reading.variable = text; }},
        count_option("--band", "Which band, from 1", reading.band, {1, 1e6}),
        flag_option("--flip-y", "The first row is the near or southern one", reading.flip_y),
        flag_option("--info", "Print the map's size, range and place, and draw nothing",
                    info_only_),
    };
  }

  void start_reading(ProgressLine& progress) {
    if (series_.paths.empty()) {
      throw std::invalid_argument(
          fmt::format("usage: fdf-term [OPTION]... MAP...; see --help, or try a sample map from {}",
                      beside_program(CELL3D_MAPS)));
    }
    series_.reading.raster_module = beside_program(CELL3D_GDAL_MODULE);
    series_.reading.warn = [this](const std::string& notice) { notices_.push_back(notice); };
    series_.reading.progress = [&](double share) {
      throw_if_interrupted();
      progress.update(series_.size() > 1 ? -1 : share);
    };
  }

  std::string info() {
    ProgressLine progress("fdf-term: reading");
    start_reading(progress);
    sort_by_number(series_.paths);
    series_.reading.allows_no_heights = series_.size() > 1;
    if (series_.size() == 1 && step_ > 1 && !series_.reading.band) series_.reading.band = step_;
    std::string text;
    for (const std::string& path : series_.paths) {
      if (series_.size() > 1)
        text += fmt::format("{}file: {}\n", text.empty() ? "" : "\n", printable(path));
      text += info_text(read_heightmap(path, series_.reading));
    }
    return text;
  }

  Scene* open() {
    ProgressLine progress("fdf-term: reading");
    start_reading(progress);
    prepare_heap(32 << 20);
    series_.open(step_ - 1);
    terrain_.settings.turns = !series_.plays;
    given_ = terrain_.settings;
    return &terrain_;
  }

  [[nodiscard]] int step_at(double time) const {
    const int played =
        series_.plays ? step_of(angle_at(time + 1e-9, loop_seconds) / 360, series_.size()) : 0;
    return (step_ - 1 + played) % series_.size();
  }

  void switch_style() {
    using enum Terrain::Surface;
    std::optional<Terrain::Surface>& chosen = terrain_.settings.surface;
    const bool returns_to_auto = chosen && !given_.surface;
    chosen = terrain_.is_line_art() ? solid : wire;
    if (returns_to_auto) chosen.reset();
  }

  void reset() {
    terrain_.settings.z_scale = given_.z_scale;
    terrain_.pin.reset();
  }

  void go_to_extreme(bool highest, View& view) {
    terrain_.pin = extreme_point(terrain_.map(), highest);
    if (terrain_.pin) view = terrain_.centred_on(*terrain_.pin, view);
  }

  [[nodiscard]] Status status(const Palette& palette) const {
    const Heightmap& map = terrain_.map();
    const auto [low, high] = series_.span();
    Status status{
        fmt::format("{} {}x{}",
                    std::filesystem::path(series_.path_of(series_.shown())).filename().string(),
                    map.columns, map.row_count()),
        value_text(low, high - low), value_text(high, high - low), terrain_.legend(palette, 8)};
    if (series_.size() > 1)
      status.facts.push_back(fmt::format("{}/{}", series_.shown() + 1, series_.size()));
    if (high > low)
      status.facts.push_back("z x" + value_text(terrain_.exaggeration(), infinity, 2));
    const std::size_t holes = map.points() - map.statistics.count;
    if (holes > 0) status.facts.push_back(fmt::format("{} hole{}", holes, holes == 1 ? "" : "s"));
    status.north = terrain_.north();
    if (terrain_.pin) status.readout = point_text(map, *terrain_.pin);
    status.alert = map.statistics.count == 0 && series_.alert().empty() ? "every point is a hole"
                                                                        : series_.alert();
    return status;
  }

  bool info_only_ = false;
  int step_ = 1;
  std::vector<std::string> notices_;
  Terrain terrain_;
  Terrain::Settings given_;
  Series series_{terrain_};
};

}  // namespace
}  // namespace cell3d

int main(int argc, char** argv) {
  cell3d::Viewer viewer;
  return cell3d::run(viewer.program(), argc, argv);
}
