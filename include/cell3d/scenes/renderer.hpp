#pragma once

#include <optional>
#include <string>

#include "cell3d/cells/typesetter.hpp"
#include "cell3d/scenes/scene.hpp"

namespace cell3d {

/// The scene's camera, with a lens that does not pump while the shot circles or moves.
Camera aim(const Scene& scene, const Viewport& viewport, const Shot& shot);

/// The way of a frame: scene, camera, canvas, cells.
class Renderer {
 public:
  /// An empty `palette` means the scene's own. `scene` must outlive the renderer.
  Renderer(Scene& scene, const Style& style, const std::string& palette = {});

  /// Draws all of `frame` but its last `spare_rows` rows, of which there must be fewer than all.
  void render(Shot shot, Frame& frame, int spare_rows = 0);

  [[nodiscard]] const Style& style() const { return typesetter_.style(); }
  [[nodiscard]] const Palette& palette() const { return palette_; }
  /// The samples and the camera of the last frame.
  [[nodiscard]] const Canvas& canvas() const { return canvas_; }
  [[nodiscard]] const std::optional<Camera>& camera() const { return camera_; }

 private:
  Scene* scene_;
  Typesetter typesetter_;
  Palette palette_;
  Canvas canvas_;
  std::optional<Camera> camera_;
};

}  // namespace cell3d
