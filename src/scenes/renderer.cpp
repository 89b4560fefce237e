#include "cell3d/scenes/renderer.hpp"

namespace cell3d {

Renderer::Renderer(Scene& scene, const Style& style, const std::string& palette)
    : scene_(&scene),
      typesetter_(style),
      palette_(palette.empty() ? scene.palette() : palette, style) {}

void Renderer::render(const Shot& shot, Frame& frame, int spare_rows) {
  const Size size{frame.size.columns, frame.size.rows - spare_rows};
  canvas_.reset(style().viewport(size, scene_->is_line_art()));
  camera_ = scene_->camera(canvas_.viewport(), shot);
  scene_->draw(canvas_, *camera_, shot, palette_);
  typesetter_.set(canvas_, frame);
}

}  // namespace cell3d
