#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <functional>
#include <memory>
#include <string>

#include "cell3d/ansi/encoder.hpp"
#include "cell3d/scenes/renderer.hpp"
#include "cell3d/scenes/timeline.hpp"
#include "support/process.hpp"

namespace bench {

using namespace cell3d;

inline constexpr std::array<Size, 3> sizes{{{80, 24}, {200, 50}, {400, 100}}};
inline constexpr Size usual_size{200, 50};
inline constexpr Dialect live_dialect{true, true, true};  // as on an xterm

inline std::string name_of(Size size) { return fmt::format("{}x{}", size.columns, size.rows); }

/// The seconds that `step(frame)` takes on average: the best of three passes over `frames` frames.
double cpu_per_frame(int frames, const std::function<void(int)>& step);
double wall_per_frame(int frames, const std::function<void(int)>& step);

/// The scene in motion: a map or a model spins.
Timeline motion_of(const Scene& scene, double zoom);

/// A step that draws, typesets and encodes the frames of a scene at 25 frames a second.
std::function<void(int)> whole_frames(Scene& scene, const Style& style, Size size, double zoom = 1);

/// A hundred frames, and the bytes that each takes after the first.
std::vector<Frame> frames_of(Scene& scene, const Style& style, Size size, double zoom = 1);
double our_bytes(const std::vector<Frame>& frames);

/// The quickest of several runs of a command, which must succeed.
testing::Outcome best_run(const std::string& command, int runs);

/// Writes side × side rolling hills of whole numbers, with a rough surface.
void write_hills(const std::string& path, int side, char separator = ' ');

/// The scenes that the programs show, with the options that choose each.
struct Subject {
  std::string name;
  std::string command;
  std::shared_ptr<Scene> scene;
};
Subject donut_subject();
Subject saturn_subject();
Subject map_subject(const std::string& name, const std::string& path, bool solid,
                    bool globe = false);
/// Writes a bumpy torus of a million triangles as OBJ.
void write_torus(const std::string& path);
Subject model_subject(const std::string& name, const std::string& path);

void donut();
void saturn();
void terrain();
void bytes();
void fitted();
void mesh();
void lag();
void capped();
void frames();
void outlets();
void start();

}  // namespace bench
