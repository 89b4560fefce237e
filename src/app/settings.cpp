#include "app/settings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <sstream>
#include <stdexcept>

#include "support/text.hpp"

namespace cell3d {

namespace {

const std::vector<std::string> format_names{"txt", "ans", "cast", "gif",
                                            "png", "y4m", "mp4",  "webm"};

// The two halves of `text`. If it has no separator, the second is empty.
std::pair<std::string, std::string> split(const std::string& text, char separator) {
  const std::size_t at = std::min(text.find(separator), text.size());
  return {text.substr(0, at), text.substr(std::min(at + 1, text.size()))};
}

glm::ivec2 parse_sides(const std::string& text, std::string_view names, int least,
                       const Vec2& most) try {
  const auto [across, down] = split(lower_case(text), 'x');
  return {parse_count(across, {1.0 * least, most.x}), parse_count(down, {1.0 * least, most.y})};
} catch (const std::invalid_argument&) {
  throw std::invalid_argument(
      fmt::format("{0}, from {1}x{1} to {2}x{3}", names, least, most.x, most.y));
}

std::u32string parse_ramp(const std::string& text) {
  std::u32string ramp = cell_glyphs(text);
  if (ramp.empty() || ramp.contains(U'\0')) {
    throw std::invalid_argument("one or more printable characters, each one column wide");
  }
  return ramp;
}

std::string parse_palette(const std::string& text) try {
  return Palette(text, {}).name();
} catch (const std::invalid_argument&) {
  throw std::invalid_argument(
      fmt::format("one of {}, or two or more colours such as '#102030,#ffeeaa'",
                  fmt::join(Palette::names(), ", ")));
}

std::optional<Background> parse_background(const std::string& text) {
  if (text == "auto") return std::nullopt;
  if (text == "dark") return Background::dark;
  if (text == "light") return Background::light;
  if (const auto color = parse_color(text)) return Background{*color};
  throw std::invalid_argument("one of auto, dark, light, or a colour such as '#282c34'");
}

Option name_option(std::string name, std::string value, std::string help, std::string& target) {
  return {std::move(name), std::move(value), std::move(help), [&target](const std::string& text) {
            if (text.empty()) throw std::invalid_argument("a name");
            target = text;
          }};
}

std::vector<Option> picture_options(Settings& s) {
  std::vector<std::string> glyph_names;
  glyph_names.reserve(glyph_sets.size());
  for (const GlyphSet& set : glyph_sets) glyph_names.emplace_back(set.name);
  return {
      Option{"--size", "COLSxROWS", "Cells, up to 1000x500; the terminal's by default",
             [&s](const std::string& text) {
               const glm::ivec2 sides =
                   parse_sides(text, "COLSxROWS", 1, {largest_size.columns, largest_size.rows});
               s.size = {sides.x, sides.y};
             }}
          .common(),
      choice_option("--glyphs", "Draw with", s.glyphs, glyph_names).common(),
      {"--ramp", "CHARS", "The ASCII shades, from dim to bright",
       [&s](const std::string& text) { s.ramp = parse_ramp(text); }},
      choice_option("--color", "Colour depth", s.depth, {"none", "16", "256", "truecolor"})
          .common(),
      Option{"--palette", "NAME", "Colours of your own, such as '#102030,#ffeeaa', or one of",
             [&s](const std::string& text) { s.palette = parse_palette(text); }, Palette::names(),
             [&s] { return s.palette; }}
          .common(),
      Option{"--background",
             "NAME",
             "Blend to '#rrggbb', or one of",
             [&s](const std::string& text) { s.background = parse_background(text); },
             {"auto", "dark", "light"}}
          .common(),
      toggle_option("--wedges",
                    "Slope the outlines of blocks, even if the terminal is not known to draw "
                    "U+1FB3C to U+1FB67",
                    s.wedges),
  };
}

std::vector<Option> view_options(Settings& s) {
  return {
      number_option("--yaw", "DEG", "Turn about the vertical axis", s.camera.yaw, angle_range),
      number_option("--pitch", "DEG", "Look down from above", s.camera.pitch, angle_range),
      number_option("--roll", "DEG", "Tilt the picture", s.camera.roll, angle_range),
      number_option("--zoom", "X", "Magnify; 1 fits the screen", s.camera.zoom, zoom_range)
          .common(),
      {"--pan",
       "X,Y",
       "Step right and up, in the scene's radii",
       [&pan = s.camera.pan](const std::string& text) {
         std::tie(pan.x, pan.y) = parse_pair(text, "X,Y", pan_range);
       },
       {},
       [&pan = s.camera.pan] { return number_text(pan.x) + "," + number_text(pan.y); }},
  };
}

std::vector<Option> camera_options(Settings& s) {
  std::vector<Option> options = view_options(s);
  options.insert(
      options.end(),
      {
          {"--to", "OPTIONS", "Move the camera to the view that these options give",
           [&s](const std::string& text) {
             s.to = text;
             static_cast<void>(s.arrived());
           }},
          toggle_option("--spin", "Circle the scene in 12 s", s.spin).common(),
          number_option("--cell-aspect", "X", "A cell's height over its width; measured, or else 2",
                        s.cell_aspect, {0.2, 10}),
      });
  return options;
}

std::vector<Option> time_options(Settings& s) {
  Option time = number_option("--time", "T", "The scene's time at the first frame, in seconds",
                              s.time, {-1e12, 1e12});
  time.runs = true;
  return {
      number_option("--fps", "N", "Frames a second; 25 by default", s.fps, {0.01, 1000}),
      number_option("--speed", "X", "Scale the scene's time; may be 0 or negative", s.speed,
                    speed_range),
      time,
      count_option("--frames", "Stop after this many frames", s.frames, {1, 1e9}),
      number_option("--duration", "S", "Stop after this many seconds", s.duration, {0.001, 1e9}),
      flag_option("--still", "Print one picture in place", s.still).common(),
  };
}

std::vector<Option> recording_options(Settings& s) {
  return {
      name_option("-o,--output", "FILE",
                  "Record a .gif, .mp4, .png, .cast...; - is standard output", s.output)
          .common(),
      choice_option("--format", "What to write, whatever the extension", s.format, format_names),
      name_option("--font", "NAME|FILE", "The font of a picture or video; monospace by default",
                  s.font),
      number_option("--font-size", "PIXELS", "The font's size; 15 by default", s.font_size,
                    {3, 200}),
      {"--image-size", "WxH", "The exact pixels of a picture or video; it picks the font's size",
       [&s](const std::string& text) {
         s.image_size = parse_sides(text, "WxH", 16, {16384, 16384});
       }},
  };
}

std::vector<Option> terminal_options(Settings& s, bool is_viewer) {
  return {
      {"--bandwidth", "RATE",
       "Spend at most this many bytes a second, such as 20k, where they show most",
       [&s](const std::string& text) {
         s.bandwidth = static_cast<double>(parse_count(text, {1, 1e12}));
       }},
      Option{"--screensaver", "",
             is_viewer ? "Spin, and quit on any key or click" : "Quit on any key or click",
             [&s, is_viewer](const std::string&) {
               s.screensaver = true;
               s.spin |= is_viewer;
             }}
          .common(),
      flag_option("--no-mouse", "Leave the mouse to the terminal", s.mouse, false),
      flag_option("--no-queries",
                  "Send nothing that the terminal would answer, as for script or ttyrec", s.asks,
                  false),
      flag_option("--stats", "At exit, report frames, bytes and time on standard error", s.stats),
  };
}

}  // namespace

double rounded(double number, int decimals) {
  const double unit = std::pow(10.0, decimals);
  return std::round(number * unit) / unit;
}

std::vector<OptionGroup> option_groups(const Program& program, Settings& settings) {
  std::vector<Option> own = program.options;
  if (program.status)
    own.push_back(flag_option("--legend",
                              "Put the status line into stills, streams and recordings too",
                              settings.legend));
  return {{"Scene", own},
          {"Picture", picture_options(settings)},
          {"Camera", camera_options(settings)},
          {"Time", time_options(settings)},
          {"Recording", recording_options(settings)},
          {"Terminal", terminal_options(settings, program.is_viewer)}};
}

View Settings::view(const Scene& scene) const {
  const View home = scene.home();
  return {camera.yaw.value_or(home.yaw), camera.pitch.value_or(home.pitch),
          camera.roll.value_or(home.roll), camera.zoom * home.zoom, camera.pan + home.pan};
}

Settings Settings::arrived() const {
  Settings end = *this;
  const std::vector<Option> options = view_options(end);
  std::istringstream words(replaced(to, '=', " "));
  for (std::string name, value; words >> name; value.clear()) {
    const auto option = std::ranges::find(options, name, &Option::name);
    if (option == options.end())
      throw std::invalid_argument(
          "any of --yaw, --pitch, --roll, --zoom and --pan, each with its value");
    words >> value;
    option->set(value);
  }
  return end;
}

std::optional<long> Settings::length() const {
  if (!duration) return frames;
  const long timed = std::max(1L, std::lround(*duration * fps));
  return std::min(timed, frames.value_or(timed));
}

std::optional<Format> named_format(const Settings& settings) {
  if (settings.format) return settings.format;
  const std::string extension = std::filesystem::path(settings.output).extension();
  const auto found = std::ranges::find(format_names, split(lower_case(extension), '.').second);
  if (found == format_names.end()) return std::nullopt;
  return static_cast<Format>(found - format_names.begin());
}

Format output_format(const Settings& settings) {
  if (const auto format = named_format(settings)) return *format;
  const std::filesystem::path path(settings.output);
  if (path == "-" || (!path.has_extension() && settings.output.starts_with("/dev/")))
    return Format::txt;
  throw std::invalid_argument(fmt::format("{}: the extension, or --format, must be one of {}",
                                          settings.output, fmt::join(format_names, ", ")));
}

}  // namespace cell3d
