#pragma once

#include <string>

#include "cell3d/cells/palette.hpp"
#include "cell3d/raster/canvas.hpp"

namespace cell3d {

/// A recording with no set length holds this many seconds of a scene, and then starts again.
inline constexpr double loop_seconds = 12;

/// The camera's way from one view to another.
struct Move {
  View from;
  View to;
  double progress = 0;
};

/// When and from where a scene is seen. A `Timeline` makes one for each moment.
struct Shot {
  double time = 0;
  View view{.is_given = false};  ///< If it is left out, `Renderer` takes the scene's `home()`.
  double turn = 0;       ///< Degrees round the scene. It is part of the view that a scene is given.
  bool circles = false;  ///< The turn goes all the way round, so the lens must suit every yaw.
  std::optional<Move> move;  ///< What `view` is part of.
  int step = 0;              ///< Of a series, from 0.
  /// If the picture must repeat exactly after `loop_seconds`, the time at which it agrees with the
  /// scene that need not.
  std::optional<double> loop_start;
  bool is_only_frame = false;  ///< No other will be drawn, so nothing is worth preparing for one.

  /// The zoom to choose detail by. It holds throughout a move, so that nothing jumps.
  [[nodiscard]] double closest_zoom() const {
    return move ? std::max(move->from.zoom, move->to.zoom) : view.zoom;
  }
};

/// Something to draw. The picture depends on the scene's settings and these arguments alone, never
/// on a clock or on the frames before, so frames can be dropped and recordings are exact.
class Scene {
 public:
  virtual ~Scene() = default;

  [[nodiscard]] virtual Camera camera(const Viewport& viewport, const Shot& shot) const = 0;
  /// The longest lens that suits the shot from every yaw. By default, `camera` is asked at several.
  [[nodiscard]] virtual Lens circling_lens(const Viewport& viewport, const Shot& shot) const;
  /// `canvas` is empty, and `camera` is what `camera()` gave for it and `shot`.
  virtual void draw(Canvas& canvas, const Camera& camera, const Shot& shot,
                    const Palette& palette) = 0;

  /// The view and the palette to start with.
  [[nodiscard]] virtual View home() const { return {}; }
  [[nodiscard]] virtual std::string palette() const { return "glaze"; }
  /// The best glyphs for the scene as it is now. Plainer ones stand in where a terminal lacks them.
  [[nodiscard]] virtual Glyphs glyphs() const { return Glyphs::ascii; }
  /// Called before each frame, for a scene whose look goes by the room that it has.
  virtual void suit(const Style& /*style*/, Size /*size*/) {}
  /// Whether it is all lines. ASCII then gets a finer canvas, and follows their shapes.
  [[nodiscard]] virtual bool is_line_art() const { return false; }
};

}  // namespace cell3d
