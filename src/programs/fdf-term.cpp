#include <fmt/format.h>

#include <cfloat>
#include <filesystem>

#include "cell3d/heightmap/read.hpp"
#include "heightmap/readout.hpp"
#include "readers/input.hpp"
#include "support/huge_pages.hpp"
#include "support/paths.hpp"
#include "support/text.hpp"
#include "viewer/common_scale.hpp"
#include "viewer/viewer.hpp"

namespace cell3d {
namespace {

constexpr Range z_scale_range{-1000, 1000};
constexpr Range value_range{-1e290, 1e290};
// For the scale of a series. It widens later, if another step outgrows it.
constexpr std::size_t most_steps_scanned = 64, least_steps_scanned = 3;
constexpr std::size_t most_points_scanned = 16'000'000;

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
            "Several, or a folder, are a series"),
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
           range_ = {low, high};
         }},
        flag_option("--log", "Relief and colour follow the logarithm", reading.takes_log),
        toggle_option("--show-hidden", "Draw the lines that the ground hides", settings.show_hidden)
            .with_keys("x", "Hidden lines"),
        step_option("Start at this map of a series, from 1", "Earlier, later in a series"),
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

  // A run's folder also holds its settings and its log, so its maps are those of the commonest
  // kind.
  void choose_files(std::vector<std::string>& paths) const override {
    const auto kind_of = [](const std::string& path) {
      const std::string extension = lower_case(std::filesystem::path(path).extension().string());
      return extension.find_first_not_of(".0123456789") == extension.npos ? "" : extension;
    };
    std::erase_if(paths, [&](const std::string& path) {
      return !may_be_map(path) || kind_of(path) == ".log";
    });
    std::map<std::string, int> counts;
    for (const std::string& path : paths) ++counts[kind_of(path)];
    if (counts.empty()) return;
    const std::string usual =
        std::ranges::max_element(counts, {}, [](const auto& kind) { return kind.second; })->first;
    const bool is_run = 2 * counts[usual] > std::ssize(paths);
    if (is_run)
      std::erase_if(paths, [&](const std::string& path) { return kind_of(path) != usual; });
  }

  std::string info(const std::string& path, int band) override {
    ReadOptions options = reading_;
    options.allows_no_heights = has_several_files();
    options.takes_log = false;
    if (band > 0 && !options.band) options.band = band + 1;
    return info_text(read_heightmap(path, options));
  }

  Map survey(const std::string& path, int band) {
    const std::lock_guard lock(reader_mutex_);
    const std::string version = path + (watches ? version_of(path) : "");
    if (std::exchange(reader_version_, version) != version || !reader_) reader_.emplace(path);
    ReadOptions options = reading_;
    options.step = band;
    options.is_growing = watches;
    options.allows_no_heights = true;
    options.tells_of_bands =
        has_several_files() || path == "-" || (!plays && !watches && band == 0);
    return std::make_shared<Survey>(reader_->read(options));
  }

  Reading read(const std::string& path, int band) override {
    std::call_once(has_heap_, prepare_heap, 32 << 20);
    const Map map = survey(path, band);
    const bool has_steps = !reading_.band && path != "-";
    const bool is_blank = map->map.statistics.count == 0;
    if (is_blank && !watches && !has_several_files() && (map->map.bands == 1 || !has_steps))
      throw std::runtime_error(Input::label_of(path) + ": every point is a hole" +
                               (reading_.takes_log ? ", or is 0 or less" : ""));
    return {[this, map](bool is_settled) { return put(map, is_settled); },
            has_steps ? map->map.band : 0, has_steps ? map->map.bands : 1, is_blank};
  }

  Scene* open() override {
    given_ = terrain_.settings;
    if (range_ || step_count() == 1) return &terrain_;
    // From steps all through the series.
    const std::size_t affordable = std::clamp(most_points_scanned / shown_->map.points(),
                                              least_steps_scanned, most_steps_scanned);
    const long scanned =
        plays ? step_count() : std::min<long>(step_count(), static_cast<long>(affordable));
    for (long i = 0; i < scanned; ++i) {
      const auto step = static_cast<int>(i * (step_count() - 1) / (scanned - 1));
      try {
        if (step != shown_step()) common_scale_.add(*survey(path_of(step), band_of(step)));
      } catch (const std::runtime_error&) {
        if (!watches) throw;  // in a run, it may not be whole yet
      }
    }
    is_series_ = true;
    show_on_scale();
    return &terrain_;
  }

  // A file that never rests is shown only when it looks as whole as the last.
  bool put(const Map& map, bool is_settled) {
    const auto shape = [](const Heightmap& of) {
      return std::tuple(of.columns, of.row_count(), of.rows.back().heights.size());
    };
    if (!is_settled && shown_ && shape(map->map) != shape(shown_->map)) return false;
    shown_ = map;
    common_scale_.add(*map);
    show_on_scale();
    return true;
  }

  void show_on_scale() {
    if (range_ && reading_.takes_log && range_->low <= 0)
      throw std::invalid_argument("with --log, --range must be above 0");
    const auto drawn = [this](double value) {
      return reading_.takes_log ? std::log10(value) : value;
    };
    if (range_) {
      scale_ = scale_of_range(drawn(range_->low), drawn(range_->high));
    } else if (watches || is_series_) {
      scale_ = common_scale_.for_map(*shown_, watches);
    }
    terrain_.show(shown_, scale_);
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
    const double low = map.in_file(scale_ ? scale_->low : map.statistics.min);
    const double high = map.in_file(scale_ ? scale_->high : map.statistics.max);
    Status status{
        fmt::format("{} {}x{}", std::filesystem::path(path_of(shown_step())).filename().string(),
                    map.columns, map.row_count()),
        value_text(low, high - low), value_text(high, high - low), terrain_.legend(palette, 8)};
    status.subject = subject_text(map);
    if (map.is_log) status.facts.emplace_back("log");
    if (step_count() > 1)
      status.facts.push_back(fmt::format("{}/{}", shown_step() + 1, step_count()));
    if (high > low && !map.is_field)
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
  std::once_flag has_heap_;
  std::mutex reader_mutex_;
  std::optional<StepReader> reader_;
  std::string reader_version_;  // its path, and if it is watched its file's version

  std::optional<Range> range_;
  CommonScale common_scale_;
  bool is_series_ = false;
  std::optional<Terrain::Scale> scale_;  // if it is not the map's own
  Map shown_;
  Terrain terrain_;
  Terrain::Settings given_;
};

}  // namespace
}  // namespace cell3d

int main(int argc, char** argv) { return cell3d::MapViewer().run(argc, argv); }
