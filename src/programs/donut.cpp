#include "cell3d/scenes/donut.hpp"

#include "cell3d/app/program.hpp"

int main(int argc, char** argv) {
  using namespace cell3d;
  constexpr Range length{1e-6, 1e9};
  Donut::Shape shape;
  std::optional<Donut> donut;

  const Program program{
      .name = "donut",
      .summary = "Spin a shaded torus in the terminal.",
      .open = [&] { return &donut.emplace(shape); },
      .options =
          {
              number_option("--r1", "X", "The tube's radius; 1 by default", shape.r1, length)
                  .common(),
              number_option("--r2", "X", "The ring's radius; 2 by default", shape.r2, {0, 1e9})
                  .common(),
              number_option("--k1", "X",
                            "From the eye to the screen, in columns; fitted by default", shape.k1,
                            {1e-3, 1e6}),
              number_option("--k2", "X", "From the eye to the donut; 5(r1 + r2)/3 by default",
                            shape.k2, length),
              number_option("--angle-a", "DEG", "The turn about x at time 0; -65 by default",
                            shape.angle_a, angle_range),
              number_option("--angle-b", "DEG", "The turn about z at time 0; 20 by default",
                            shape.angle_b, angle_range),
          },
      .examples =
          {
              {"donut --glyphs blocks", "One with icing"},
              {"donut --r1 0.4 --palette ice --screensaver", "Thin and blue, until any key"},
              {"donut --still --time 2 --color none", "Print one frame of plain text"},
              {"donut -o donut.gif", "Record one seamless loop"},
          },
      .version = CELL3D_VERSION,
  };
  return run(program, argc, argv);
}
