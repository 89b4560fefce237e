// How mesh-term shows a model: its stance, its shading and its detail.
#include <fmt/format.h>

#include "support/checks.hpp"
#include "support/picture.hpp"
#include "support/pty.hpp"

using namespace cell3d;
using namespace testing;
using doctest::Approx;

namespace {

// A red, a green and a blue plate, out along +x, +y and +z.
std::string axes_ply(double offset = 0, double scale = 1) {
  std::string text =
      "ply\nformat ascii 1.0\nelement vertex 9\nproperty float x\nproperty float y\nproperty float "
      "z\n"
      "property uchar red\nproperty uchar green\nproperty uchar blue\n"
      "element face 3\nproperty list uchar int vertex_indices\nend_header\n";
  for (int i = 0; i < 9; ++i) {
    Vec3 position(0);
    position[i / 3] = 4;
    position[i % 3] += 2;
    position = position * scale + offset;
    text += fmt::format("{} {} {} {} {} {}\n", position.x, position.y, position.z,
                        255 * (i / 3 == 0), 255 * (i / 3 == 1), 255 * (i / 3 == 2));
  }
  return text + "3 0 1 2\n3 3 5 4\n3 6 7 8\n";
}

// An upright prism, whose faces share no vertices, as in an STL.
std::string prism_stl(int sides, int rows = 1, const std::function<double(int, int)>& radius = {}) {
  std::vector<glm::vec3> corners;
  for (int i = 0; i < sides * (rows + 1); ++i) {
    const double angle = glm::radians(360.0 * (i % sides) / sides);
    const double reach = radius ? radius(i % sides, i / sides) : 1;
    corners.emplace_back(reach * std::sin(angle), -reach * std::cos(angle),
                         std::floor(1.0 * i / sides) / rows);
  }
  const std::uint32_t count = 2 * sides * rows;
  std::string bytes = std::string(80, ' ').append(reinterpret_cast<const char*>(&count), 4);
  const auto facet = [&](int a, int b, int c) {
    const std::array<glm::vec3, 4> vectors{glm::vec3(0), corners[a], corners[b], corners[c]};
    bytes.append(reinterpret_cast<const char*>(vectors.data()), sizeof vectors).append(2, '\0');
  };
  for (int i = 0; i < sides * rows; ++i) {
    const int next = i - i % sides + (i + 1) % sides;
    facet(i, next, i + sides);
    facet(next + sides, next, i + sides);  // wound the wrong way
  }
  return bytes;
}

// A still draws every face. This is what a moving picture starts with, which is thinned.
Frame moving_picture_of(const std::string& command) {
  Emulator terminal({80, 24});
  terminal.feed(run(command + " --frames 2 --size 80x24 --color truecolor").out);
  return terminal.screen();
}

const std::string front = " --yaw 0 --pitch 0";

}  // namespace

TEST_CASE("a model is upright and not mirrored, in every format") {
  const Scratch scratch;
  const std::string ply = scratch.write("axes.ply", axes_ply());
  std::vector<std::string> files{ply};
  for (const std::string format : {"glb2 a.glb", "gltf2 a.gltf", "collada a.dae", "fbxa a.fbx"}) {
    files.push_back(scratch / format.substr(format.find(' ') + 1));
    REQUIRE(run(fmt::format("assimp export {} {} -f{}", ply, files.back(),
                            format.substr(0, format.find(' '))))
                .status == 0);
  }
  for (const std::string& file : files) {
    INFO(file);
    const Frame frame = picture_of(fmt::format("mesh-term {}{}", file, front));
    CHECK(hued(frame, red).x > hued(frame, blue).x + 10);
    CHECK(hued(frame, green).y < hued(frame, blue).y - 5);
    // From above, what is at the front is at the bottom.
    const Frame above = picture_of("mesh-term " + file + " --yaw 0 --pitch 90");
    CHECK(hued(above, blue).y > hued(above, red).y + 5);
  }
  const Frame z_up = picture_of("mesh-term --up z " + ply + front);
  CHECK(
      (hued(z_up, red).x > hued(z_up, green).x + 10 && hued(z_up, blue).y < hued(z_up, red).y - 5));
  const Frame z_above = picture_of("mesh-term --up z --yaw 0 --pitch 90 " + ply);
  CHECK(hued(z_above, green).y < hued(z_above, red).y - 5);
}

TEST_CASE("any axis can be up, and none mirrors the model") {
  const Scratch scratch;
  const std::string ply = scratch.write("axes.ply", axes_ply());
  const std::array channels{red, green, blue};
  for (const std::string up : {"x", "y", "z", "-x", "-y", "-z"}) {
    INFO(up);
    const int axis = up.back() - 'x';
    const double sign = up[0] == '-' ? -1 : 1;
    const std::string command = fmt::format("mesh-term --up {} {} --yaw 30 --pitch ", up, ply);
    const Frame side = picture_of(command + "0");
    CHECK(sign * (hued(side, channels[(axis + 1) % 3]).y - hued(side, channels[axis]).y) > 5);
    // Seen from the end of one axis, the next two follow each other anticlockwise.
    const Frame above = picture_of(command + "90");
    const auto from_axis = [&](int by) {
      const Patch patch = hued(above, channels[(axis + by) % 3]);
      const Patch centre = hued(above, channels[axis]);
      return Vec2(patch.x - centre.x, centre.y - patch.y);
    };
    CHECK(sign * (from_axis(1).x * from_axis(2).y - from_axis(1).y * from_axis(2).x) > 0);
  }
}

TEST_CASE("keys step through a folder's models, and stand one on its next axis") {
  const Scratch scratch;
  scratch.write("a.ply", axes_ply());
  scratch.write("b.stl", prism_stl(4));
  scratch.write("notes.txt", "not a model");
  Pty pty("exec mesh-term --color truecolor " + scratch / "" + front);
  REQUIRE(pty.wait_for_text("1/2"));
  const auto is_on_top = [&](int (*channel)(Rgb)) {
    const Frame frame = pty.terminal.screen();
    return hued(frame, channel).count > 0 && hued(frame, channel).y < hued(frame, red).y - 5;
  };
  CHECK(is_on_top(green));
  pty.type("u");
  CHECK(pty.wait_until([&] { return is_on_top(blue); }));
  pty.type(".");
  CHECK((pty.wait_for_text("8 triangles") && pty.terminal.shows("b.stl")));
  pty.type(",");
  CHECK(pty.wait_for_text("3 triangles"));
}

TEST_CASE("it fills the screen, the same at any offset and scale") {
  const Scratch scratch;
  const Frame plain = picture_of("mesh-term " + scratch.write("a.ply", axes_ply()));
  CHECK((drawn(plain).height() >= 23 || drawn(plain).width() >= 76));
  CHECK((picture_of("mesh-term " + scratch.write("b.ply", axes_ply(4096, 0.25))) == plain));
  CHECK((picture_of("mesh-term " + scratch.write("c.ply", axes_ply(0, 0x1p40))) == plain));
  CHECK(run("mesh-term --info " + scratch / "a.ply").out ==
        "vertices: 9\ntriangles: 3\nsize: 6 6 6\n");
}

TEST_CASE("an STL's curves are smooth and its creases sharp, with no holes from bad winding") {
  const Scratch scratch;
  const auto shades_across = [&](int sides, const std::string& options = "") {
    const Frame frame = picture_of("mesh-term --glyphs halves " +
                                   scratch.write("p.stl", prism_stl(sides)) + front + options);
    const Patch body = drawn(frame);
    int changes = 0;
    for (int x = body.left + 1; x <= body.right; ++x) {
      CHECK(frame.at(x, 12) != Cell());
      changes += frame.at(x, 12) != frame.at(x - 1, 12) ? 1 : 0;
    }
    return changes;
  };
  CHECK(shades_across(4) == 1);
  CHECK(shades_across(12) > 20);
  CHECK(shades_across(12, " --flat") <= 5);
}

TEST_CASE("wire leaves out hidden lines and the cuts across flat faces") {
  const Scratch scratch;
  const std::string command = "mesh-term --style wire --color none --yaw 20 --pitch 0 " +
                              scratch.write("p.stl", prism_stl(4));
  const auto lines_across = [](const Frame& frame) {
    return patch_where(frame,
                       [&](const Cell& cell, int x, int y) {
                         return y == 12 && cell != Cell() &&
                                (x == 0 || frame.at(x - 1, y) == Cell());
                       })
        .count;
  };
  CHECK(lines_across(picture_of(command)) == 3);
  CHECK(lines_across(picture_of(command + " --show-hidden")) == 4);

  // CAD programs leave triangles with no area, here along a square's diagonal.
  const std::string square = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3\nf 1 3 4\nf 1 1 3\n";
  CHECK(lines_across(
            picture_of("mesh-term --style wire " + scratch.write("s.obj", square) + front)) == 2);
}

TEST_CASE("a dense model, still or moving, looks like a plain one of the same shape") {
  const Scratch scratch;
  const Frame plain = picture_of("mesh-term " + scratch.write("a.stl", prism_stl(400)));
  const std::string dense = "mesh-term " + scratch.write("b.stl", prism_stl(400, 110));
  CHECK(run("mesh-term --info " + scratch / "b.stl")
            .out.starts_with("vertices: 44400\n"));  // 400 x 111
  for (const Frame& frame : {picture_of(dense), moving_picture_of(dense)}) {
    CHECK(drawn(frame).count == Approx(drawn(plain).count).epsilon(0.02));
    CHECK(drawn(frame).luma == Approx(drawn(plain).luma).epsilon(0.03));
  }
}

TEST_CASE("a still of a dense model is smooth where its faces are large") {
  // Faces with no area make it dense.
  std::string bytes = prism_stl(12) + std::string(50 * 70'000, '\0');
  bytes.replace(80, 4, 4, '\0');  // with no count, its size tells
  const Scratch scratch;
  const Frame frame =
      picture_of("mesh-term --glyphs halves " + scratch.write("a.stl", bytes) + front);
  CHECK(patch_where(frame, [&](const Cell& cell, int x, int y) {
          return y == 12 && x > 0 && cell != frame.at(x - 1, y);
        }).count > 20);
}

TEST_CASE("thinning makes no creases on a smooth model, and keeps a machined one's fins") {
  const Scratch scratch;
  const std::string bumpy =
      "mesh-term " +
      scratch.write("a.stl", prism_stl(900, 150,
                                       [](int i, int row) {
                                         return 1 + 0.02 * std::sin(glm::radians(4.0 * i)) *
                                                        std::sin(row / 6.0);
                                       })) +
      front;
  const auto in_middle = [](int x, int y) { return x > 25 && x < 55 && y > 5 && y < 18; };
  CHECK(patch_where(picture_of(bumpy + " --style wire"), [&](const Cell& cell, int x, int y) {
          return in_middle(x, y) && cell.glyph != ' ';
        }).count == 0);

  // Every fin has a lit top and a dark underside, all the way round.
  const auto fins = [&](int sides) {
    return moving_picture_of(
        "mesh-term " +
        scratch.write("b.stl",
                      prism_stl(sides, 80, [](int, int row) { return row % 4 < 2 ? 1 : 0.9; })) +
        front);
  };
  const Frame plain = fins(200), dense = fins(1200);
  CHECK(patch_where(dense, [&](const Cell& cell, int x, int y) {
          return in_middle(x, y) &&
                 std::abs(luma(color_of(cell)) - luma(color_of(plain.at(x, y)))) > 8;
        }).count < 10);
}

TEST_CASE("a dense cloud keeps its colours") {
  const Scratch scratch;
  std::string text =
      "ply\nformat ascii 1.0\nelement vertex 40000\nproperty float x\nproperty float y\nproperty "
      "float z\nproperty uchar red\nproperty uchar green\nproperty uchar blue\nend_header\n";
  for (int i = 0; i < 40'000; ++i) text += fmt::format("{} {} 0 255 0 0\n", i % 200, i / 200);
  const Rgb middle =
      color_of(picture_of("mesh-term " + scratch.write("c.ply", text) + front).at(40, 12));
  CHECK(red(middle) > 150);
  CHECK(green(middle) < 10);
}

TEST_CASE("a bad model gets one line and status 1") {
  const Scratch scratch;
  const std::string ply = axes_ply();
  const auto with = [&](const std::string& from, const std::string& to) {
    return std::string(ply).replace(ply.find(from), from.size(), to);
  };
  run("mkfifo " + scratch / "pipe.obj");
  for (const std::string& file :
       {scratch.write("empty.obj", ""), scratch.write("words.obj", "no model is in here at all\n"),
        scratch.write("unknown.xyzzy", "nor here"),
        scratch.write("cut.stl",
                      std::string(80, ' ') + std::string("\x09\0\0\0", 4) + std::string(70, '\0')),
        scratch.write("cut.glb", "glTF\x02"),
        scratch.write("index.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n"),
        scratch.write("index.ply", with("3 6 7 8", "3 6 7 99999999")),
        scratch.write("nan.obj", "v 0 0 0\nv 1 nan 0\nv 0 1 0\nf 1 2 3\n"),
        scratch.write("claim.ply", with("vertex 9", "vertex 2000000000")), scratch / "pipe.obj",
        scratch / "none.obj"}) {
    const Outcome outcome = run("mesh-term " + file);
    INFO(file, ": ", outcome.err);
    CHECK((outcome.status == 1 && outcome.out.empty()));
    CHECK((outcome.err.starts_with("mesh-term: " + file + ":") &&
           std::ranges::count(outcome.err, '\n') == 1));
  }
}

TEST_CASE("--watch shows a model again, and keeps the last good one") {
  const Scratch scratch;
  Pty pty("exec mesh-term --watch " + scratch.write("p.stl", prism_stl(4)));
  REQUIRE(pty.wait_for_text("8 triangles"));
  scratch.write("p.stl", "");
  CHECK((pty.wait_for_text("STALE") && pty.terminal.shows("8 triangles")));
  scratch.write("p.stl", prism_stl(6));
  CHECK(pty.wait_until(
      [&] { return pty.terminal.shows("12 triangles") && !pty.terminal.shows("STALE"); }));
}

TEST_CASE("zooming in on a thinned model brings back its small faces") {
  // Ripples far smaller than a cell at zoom 1, on a plate of 180,000 triangles.
  constexpr int points = 301;
  std::string text;
  for (int i = 0; i < points * points; ++i)
    text += fmt::format("v {} {} {}\n", i % points, i / points, i % points % 2 * 0.2);
  for (int i = 1; i <= points * (points - 1); ++i) {
    if (i % points != 0)
      text += fmt::format("f {} {} {} {}\n", i, i + 1, i + 1 + points, i + points);
  }
  const Scratch scratch;
  const Frame frame = moving_picture_of("mesh-term --flat --glyphs ascii --zoom 30 " +
                                        scratch.write("ripples.obj", text) + front);
  // The plate is about 46 columns wide at zoom 1, so here 80 columns hold about 17 faces.
  int changes = 0;
  for (int x = 1; x < 80; ++x) changes += frame.at(x, 10).glyph != frame.at(x - 1, 10).glyph;
  CHECK(changes == Approx(17).epsilon(0.15));
}
