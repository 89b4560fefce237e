#include <fmt/format.h>

#include <cfloat>
#include <filesystem>

#include "cell3d/heightmap/read.hpp"
#include "heightmap/readout.hpp"
#include "support/huge_pages.hpp"
#include "support/paths.hpp"
#include "support/text.hpp"
#include "viewer/common_scale.hpp"
#include "viewer/viewer.hpp"

namespace cell3d {
namespace {

constexpr Range z_scale_range{-1000, 1000};
constexpr Range value_range{-1e290, 1e290};
constexpr int most_steps_scanned = 64;  // the scale widens later, if another step outgrows it

class MapViewer : public Viewer {
 public:
  MapViewer() : Viewer(CELL3D_MAPS) {
    reading_.raster_module = beside_program(CELL3D_GDAL_MODULE);
    reading_.warn = [this](const std::string& notice) { warn(notice); };
    reading_.progress = [this](double share) { progress(share); };
    reading_.note_file = [this](const std::string& path) { note_file(path); };
  }

 private:
  using Map = std::shared_ptr<const Survey>;

  Program describe() override {
    return {
        .name = "fdf-term",
        .summary = "Show a height map in the terminal.",
        .options = options(),
        .keys = {{"tb", "Go to the highest, lowest point",
                  [this](char key, View& view) { go_to_extreme(key == 't', view); }},
                 {"r", "", [this](char, View&) { reset(); }}},
        .examples =
            {
                {"fdf-term maps/42.fdf", "The classic wireframe"},
                {"fdf-term maps/island.fdf --spin", "A hill-shaded island, turning"},
                {"fdf-term maps/planet.fdf --projection globe", "Round a sphere"},
                {"fdf-term --info - < maps/peak.fdf", "The size and range of a map on stdin"},
                {"fdf-term maps/island.fdf --legend --size 120x40 -o island.png",
                 "Save a picture for a report"},
                {"fdf-term maps/wave.fdf --watch", "Show it again whenever it is rewritten"},
            },
        .status = [this](const Palette& palette) { return status(palette); },
        .describe_point =
            [this](const Renderer& renderer, const Vec2& position) {
              terrain_.pin = terrain_.pick(renderer.canvas(), *renderer.camera(), position);
              return terrain_.pin ? "" : "no point here";
            },
    };
  }

  std::vector<Option> options() {
    Terrain::Settings& settings = terrain_.settings;
    ReadOptions& reading = reading_;
    const auto step_scale = [&scale = settings.z_scale](int by) {
      scale = scale == 0 && by > 0 ? 0.1 : scaled_number(scale, by > 0 ? 1.25 : 0.8, z_scale_range);
    };
    return {
        files_option(
            "MAP...",
            "An .fdf file, a table, a list of points, an array or a raster; - is standard input. "
            "Several are a series"),
        choice_option("--projection", "One of", settings.projection,
                      {"isometric", "parallel", "perspective", "globe"})
            .with_keys("p", "Next projection")
            .common(),
        choice_option("--style", "How to draw it", settings.surface, {"wire", "solid"})
            .with_keys("m", "Wire or solid", [this](int) { switch_style(); })
            .common(),
        number_option("--z-scale", "X", "Multiply the height scale", settings.z_scale,
                      z_scale_range)
            .with_keys("<>", "Lower, taller", step_scale),
        number_option("--exaggeration", "X", "Height over ground distance; 1 is true to life",
                      settings.exaggeration, {1e-100, 1e100}),
        {"--range", "LO,HI", "The heights that colour and relief span, in place of the map's own",
         [this](const std::string& text) {
           const auto [low, high] = parse_pair(text, "LO,HI", value_range);
           if (low >= high) throw std::invalid_argument("LO,HI with LO below HI");
           scale_ = scale_of_range(low, high);
           is_scale_given_ = true;
         }},
        toggle_option("--show-hidden", "Draw the lines that the ground hides", settings.show_hidden)
            .with_keys("x", "Hidden lines"),
        count_option("--step", "Start at this map of a series, from 1", first_step, {1, 1e6})
            .with_keys(",.", "Earlier, later in a series",
                       [this](int by) {
                         first_step = (first_step - 1 + by + step_count()) % step_count() + 1;
                       }),
        flag_option("--play", "Play the series once in 12 s", plays),
        watch_option(),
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
        info_option("Print the map's size, range and place, and draw nothing"),
    };
  }

  std::string info() override {
    const bool has_several = paths.size() > 1;
    reading_.allows_no_heights = has_several;
    if (!has_several && first_step > 1 && !reading_.band) reading_.band = first_step;
    std::string text;
    for (const std::string& path : paths) {
      if (has_several)
        text += fmt::format("{}file: {}\n", text.empty() ? "" : "\n", printable(path));
      text += info_text(read_heightmap(path, reading_));
    }
    return text;
  }

  Scene* open() override {
    prepare_heap(32 << 20);
    const int step = first_step - 1;
    const bool has_own_bands = paths.size() == 1 && paths[0] != "-";
    reading_.allows_no_heights = watches || paths.size() > 1;
    reading_.tells_of_bands = !has_own_bands || (!plays && step == 0);
    Map first = read(step);
    if (has_own_bands && !reading_.band) bands = first->map.bands;
    if (step >= step_count())
      throw std::invalid_argument(fmt::format("--step must be at most {}", step_count()));

    reading_.allows_no_heights = true;
    reading_.warn = [](const std::string&) {};      // the first map's notices stand for all
    if (bands > 1 && step > 0) first = read(step);  // now that it is known to be a band
    if (step_count() > 1 && !is_scale_given_) find_scale(step, *first);
    put(first);
    given_ = terrain_.settings;
    return &terrain_;
  }

  [[nodiscard]] Map read(int step) const {
    ReadOptions options = reading_;
    if (bands > 1) options.band = step + 1;
    return std::make_shared<Survey>(read_heightmap(path_of(step), options));
  }

  std::function<void()> read_step(int step) override {
    return [this, map = read(step)] { put(map); };
  }

  // From steps all through the series, of which one has been read already.
  void find_scale(int known_step, const Survey& known) {
    const int scanned = plays ? step_count() : std::min(step_count(), most_steps_scanned);
    for (long i = 0; i < scanned; ++i) {
      const auto step = static_cast<int>(i * (step_count() - 1) / (scanned - 1));
      scale_ = widened(scale_, step == known_step ? known : *read(step));
    }
  }

  void put(const Map& map) {
    if (!is_scale_given_ && (watches || step_count() > 1)) scale_ = widened(scale_, *map);
    terrain_.show(map, scale_);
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
    const double low = scale_ ? scale_->low : map.statistics.min;
    const double high = scale_ ? scale_->high : map.statistics.max;
    Status status{
        fmt::format("{} {}x{}", std::filesystem::path(path_of(shown_step())).filename().string(),
                    map.columns, map.row_count()),
        value_text(low, high - low), value_text(high, high - low), terrain_.legend(palette, 8)};
    if (step_count() > 1)
      status.facts.push_back(fmt::format("{}/{}", shown_step() + 1, step_count()));
    if (high > low)
      status.facts.push_back("z x" + value_text(terrain_.exaggeration(), infinity, 2));
    if (terrain_.line_step() > 1)
      status.facts.push_back(fmt::format("1 line in {}", terrain_.line_step()));
    const std::size_t holes = map.points() - map.statistics.count;
    if (holes > 0) status.facts.push_back(fmt::format("{} hole{}", holes, holes == 1 ? "" : "s"));
    status.north = terrain_.north();
    if (terrain_.pin) status.readout = point_text(map, *terrain_.pin);
    status.alert = map.statistics.count == 0 && alert().empty() ? "every point is a hole" : alert();
    return status;
  }

  ReadOptions reading_;
  std::optional<Terrain::Scale> scale_;  // that of --range, or of all the steps seen so far
  bool is_scale_given_ = false;
  Terrain terrain_;
  Terrain::Settings given_;
};

}  // namespace
}  // namespace cell3d

int main(int argc, char** argv) { return cell3d::MapViewer().run(argc, argv); }
