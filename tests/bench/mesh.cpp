// mesh-term on a bumpy torus of a million triangles, against a plain loop and assimp's own import.
#include <cmath>
#include <fstream>
#include <numbers>

#include "bench/bench.hpp"
#include "models/stand.hpp"
#include "support/paths.hpp"

namespace bench {
namespace {

Mesh bumpy_torus() {
  constexpr unsigned around = 1000, across = 500;
  Mesh mesh;
  for (unsigned i = 0; i < around; ++i) {
    for (unsigned j = 0; j < across; ++j) {
      const Vec2 angles = 2 * std::numbers::pi * Vec2(1.0 * i / around, 1.0 * j / across);
      const double tube = 0.3 + 0.025 * std::sin(14 * angles.x) * std::sin(9 * angles.y);
      const double reach = 0.67 + tube * std::cos(angles.y);
      mesh.positions.emplace_back(reach * std::cos(angles.x), tube * std::sin(angles.y),
                                  reach * std::sin(angles.x));
      const auto at = [&](unsigned di, unsigned dj) {
        return (i + di) % around * across + (j + dj) % across;
      };
      mesh.triangles.insert(mesh.triangles.end(),
                            {{at(0, 0), at(1, 1), at(1, 0)}, {at(0, 0), at(0, 1), at(1, 1)}});
    }
  }
  return mesh;
}

// Each vertex projected once, back faces dropped, edge functions, one sample a cell.
double plain_loop(const Mesh& mesh) {
  std::vector<glm::vec3> seen(mesh.positions.size());
  std::vector<float> depths;
  std::string screen;
  return cpu_per_frame(10, [&](int frame) {
    const glm::mat3 turn(rotation_x(-22) * rotation_y(1.2 * frame));
    for (std::size_t i = 0; i < seen.size(); ++i) {
      const glm::vec3 point = turn * mesh.positions[i];
      const float scale = 300 / (4.5F + point.z);
      seen[i] = {100 + scale * point.x, 25 - scale / 2 * point.y, point.z};
    }
    depths.assign(1UL * usual_size.columns * usual_size.rows, 9);
    screen.assign(depths.size(), ' ');
    for (const glm::uvec3& triangle : mesh.triangles) {
      const glm::vec3 &a = seen[triangle.x], &b = seen[triangle.y], &c = seen[triangle.z];
      const auto edge = [](const glm::vec3& from, const glm::vec3& to, glm::vec2 p) {
        return (to.x - from.x) * (p.y - from.y) - (to.y - from.y) * (p.x - from.x);
      };
      if (edge(a, b, c) <= 0) continue;
      const glm::ivec2 low = glm::max(glm::ivec2(glm::min(glm::min(a, b), c) + 0.5F), 0);
      const glm::ivec2 high = glm::min(glm::ivec2(glm::max(glm::max(a, b), c) + 0.5F),
                                       {usual_size.columns, usual_size.rows});
      for (int y = low.y; y < high.y; ++y) {
        for (int x = low.x; x < high.x; ++x) {
          const glm::vec2 centre = glm::vec2(x, y) + 0.5F;
          if (std::min({edge(a, b, centre), edge(b, c, centre), edge(c, a, centre)}) < 0 ||
              a.z >= depths[y * usual_size.columns + x])
            continue;
          depths[y * usual_size.columns + x] = a.z;
          screen[y * usual_size.columns + x] =
              ".:-=+*#@"[step_of(std::abs(glm::normalize(glm::cross(b - a, c - a)).z), 8)];
        }
      }
    }
  });
}

void write_torus_ply(const std::string& path) {
  const Mesh torus = bumpy_torus();
  std::ofstream file(path, std::ios::binary);
  file << fmt::format(
      "ply\nformat binary_little_endian 1.0\nelement vertex {}\n"
      "property float x\nproperty float y\nproperty float z\n"
      "element face {}\nproperty list uchar int vertex_indices\nend_header\n",
      torus.positions.size(), torus.triangles.size());
  for (const glm::vec3& v : torus.positions)
    file.write(reinterpret_cast<const char*>(&v), sizeof v);
  for (const glm::uvec3& t : torus.triangles)
    file.put(3).write(reinterpret_cast<const char*>(&t), sizeof t);
}

}  // namespace

void write_torus(const std::string& path) {
  const Mesh torus = bumpy_torus();
  std::ofstream file(path);
  for (const glm::vec3& v : torus.positions)
    file << fmt::format("v {:.6f} {:.6f} {:.6f}\n", v.x, v.y, v.z);
  for (const glm::uvec3& t : torus.triangles)
    file << fmt::format("f {} {} {}\n", t.x + 1, t.y + 1, t.z + 1);
}

Subject model_subject(const std::string& name, const std::string& path) {
  auto stand = std::make_shared<Stand>();
  stand->figure = std::make_shared<Figure>(import_model(
      std::filesystem::path(CELL3D_SOURCE) / path, beside_program(CELL3D_MODULES), [](double) {}));
  return {name, fmt::format("mesh-term '{}' --spin", path), stand};
}

void mesh() {
  const testing::Scratch scratch;
  write_torus(scratch / "torus.obj");
  for (const char* step : {"torus.obj torus.stl -fstlb", "torus.obj soup.glb -fglb2"})
    best_run(fmt::format("cd {} && assimp export {}", scratch / "", step), 1);
  write_torus_ply(scratch / "torus.ply");
  best_run(fmt::format("cd {} && assimp export torus.ply torus.glb -fglb2", scratch / ""), 1);

  fmt::print("A million triangles at 200x50, in CPU time\n");
  for (const char* name : {"torus.stl", "torus.ply", "torus.obj", "torus.glb", "soup.glb"}) {
    const auto theirs = best_run("exec assimp info " + scratch / name + " -r", 3);
    const auto ours =
        best_run("exec mesh-term --still --size 200x50 --color truecolor " + scratch / name, 3);
    fmt::print(
        "{}: assimp info takes {:.0f} ms; our still takes {:.0f} ms and {:.0f} MB, {:.2f} times "
        "less\n",
        name, 1e3 * theirs.cpu_seconds, 1e3 * ours.cpu_seconds, ours.megabytes,
        theirs.cpu_seconds / ours.cpu_seconds);
  }
  const Subject torus = model_subject("torus", scratch / "torus.glb");
  const double plain = plain_loop(bumpy_torus());
  for (const Glyphs glyphs : {Glyphs::ascii, Glyphs::blocks}) {
    const double ours = cpu_per_frame(30, whole_frames(*torus.scene, {glyphs}, usual_size));
    fmt::print("{:7}{:.2f} ms a frame; the plain loop takes {:.2f} ms, {:.2f} times that\n",
               glyph_set(glyphs).name, 1e3 * ours, 1e3 * plain, plain / ours);
  }
}

}  // namespace bench
