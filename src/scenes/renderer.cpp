#include "cell3d/scenes/renderer.hpp"

namespace cell3d {
namespace {

constexpr int fitted_yaws = 24;

// When it circles, the longest lens that suits every yaw.
Lens lens_at(const Scene& scene, const Viewport& viewport, Shot shot, const View& view) {
  Lens all{.scale = infinity};
  const int count = shot.circles ? fitted_yaws : 1;
  shot.view = view;
  for (int i = 0; i < count; ++i, shot.view.yaw += 360.0 / count) {
    const Lens one = scene.camera(viewport, shot).lens();
    all = {one.distance, std::min(all.scale, one.scale), all.centre + one.centre / (1.0 * count)};
  }
  return all;
}

View circled(const Shot& shot) {
  View view = shot.view;
  if (shot.circles) view.yaw -= angle_at(shot.time, loop_seconds);  // against Saturn's own turn
  return view;
}

}  // namespace

Camera aim(const Scene& scene, const Viewport& viewport, const Shot& shot) {
  const Camera own = scene.camera(viewport, shot);
  if (!shot.circles && !shot.move) return own;
  const Move move = shot.move.value_or(Move{shot.view, shot.view});
  const Lens first = lens_at(scene, viewport, shot, move.from);
  const Lens last = shot.move ? lens_at(scene, viewport, shot, move.to) : first;
  const Lens lens{own.lens().distance,
                  first.scale * std::pow(last.scale / first.scale, move.progress),
                  glm::mix(first.centre, last.centre, move.progress)};
  return {viewport, circled(shot), lens, own.world_from_model()};
}

Renderer::Renderer(Scene& scene, const Style& style, const std::string& palette)
    : scene_(&scene),
      typesetter_(style),
      palette_(palette.empty() ? scene.palette() : palette, style) {}

void Renderer::render(Shot shot, Frame& frame, int spare_rows) {
  if (shot.view == Shot().view) shot.view = scene_->home();
  const Size size{frame.size.columns, frame.size.rows - spare_rows};
  canvas_.reset(style().viewport(size, scene_->is_line_art()));
  camera_ = aim(*scene_, canvas_.viewport(), shot);
  shot.view = circled(shot);
  scene_->draw(canvas_, *camera_, shot, palette_);
  typesetter_.set(canvas_, frame);
}

}  // namespace cell3d
