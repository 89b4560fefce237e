#pragma once

#include <glm/vec2.hpp>
#include <limits>
#include <memory>
#include <optional>
#include <string>

#include "cell3d/cells/frame.hpp"
#include "cell3d/record/output_file.hpp"

namespace cell3d {

enum class Format { txt, ans, cast, gif, png, y4m, mp4, webm };

constexpr bool has_pixels(Format format) { return format >= Format::gif; }

struct Recording {
  Format format = Format::txt;
  Size size;
  long frames = 1;
  double fps = 25;
  int prompt_row = 0;  ///< Where an `ans` stream leaves the cursor.
  /// Bytes a second, for `ans` and `cast`. The last picture may then take a little longer to
  /// finish.
  double bandwidth = std::numeric_limits<double>::infinity();
  /// A picture's paper, and if it is exact a cast's theme. Give the style's.
  Background background{.color = black, .is_exact = false};

  // For pictures and video.
  double cell_aspect = 2;
  std::string font = "monospace";  ///< A fontconfig name, or a file.
  double font_size = 15;           ///< In pixels.
  /// The picture's exact pixels. The cells are then as large as fit, whatever `font_size` is.
  std::optional<glm::ivec2> image_size;
};

/// The cells that suit a picture of so many pixels.
Size cells_for(const glm::ivec2& image_size, double cell_aspect);

/// Writes frames in one format, in memory that does not grow with their number.
class Recorder {
 public:
  virtual ~Recorder() = default;

  /// Call this once for each of the recording's frames; the last one completes the output.
  virtual void add(const Frame& frame) = 0;
};

/// Throws std::invalid_argument for a recording that the format cannot hold.
std::unique_ptr<Recorder> make_recorder(const Recording& recording, OutputFile& file);

}  // namespace cell3d
