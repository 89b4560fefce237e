// What mesh-term makes of the files in a folder.
#pragma once

#include <fmt/format.h>

#include "support/checks.hpp"
#include "support/picture.hpp"
#include "support/process.hpp"

namespace testing {

class ModelFolder : public Scratch {
 public:
  /// Runs Python here, with all of `fixtures/models.py` at hand.
  void make(const std::string& script) const {
    write("make.py", "from models import *\n" + script);
    const Outcome outcome =
        run(fmt::format("cd {} && PYTHONPATH={}/tests/fixtures /usr/bin/python3 -B make.py",
                        *this / "", CELL3D_SOURCE));
    REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
  }

  /// What `--info` prints, and then any notice or error.
  [[nodiscard]] std::string info(const std::string& name) const {
    const Outcome outcome = run("mesh-term --info " + *this / name);
    return outcome.out + outcome.err;
  }

  /// The one line that it fails with; empty if it does anything else.
  [[nodiscard]] std::string refusal(const std::string& name) const {
    const Outcome outcome = run("mesh-term " + *this / name);
    const bool is_clean =
        outcome.status == 1 && outcome.out.empty() && std::ranges::count(outcome.err, '\n') == 1;
    return is_clean ? outcome.err : "";
  }

  [[nodiscard]] cell3d::Frame front(const std::string& name) const {
    return picture_of("mesh-term --yaw 0 --pitch 0 " + *this / name);
  }

  /// A letter for the strongest channel in each of some equal stripes across its front, and a space
  /// for an empty one.
  [[nodiscard]] std::string stripes(const std::string& name, int count) const {
    const cell3d::Frame frame = front(name);
    const Patch body = drawn(frame);
    std::string letters;
    for (int i = 0; i < count; ++i) {
      const glm::vec3 color = cell3d::channels(
          color_of(frame.at(body.left + body.width() * (2 * i + 1) / (2 * count), 12)));
      const float mean = (color.r + color.g + color.b) / 3;
      letters += mean == 0              ? ' '
                 : color.r > 1.5 * mean ? 'r'
                 : color.g > 1.5 * mean ? 'g'
                 : color.b > 1.5 * mean ? 'b'
                                        : '?';
    }
    return letters;
  }
};

/// What `--info` says of the box in `fixtures/models.py`.
inline const std::string box_info = "vertices: 8\ntriangles: 12\nsize: 1 2 3\n";

}  // namespace testing
