#include "cell3d/scenes/renderer.hpp"

namespace cell3d {
namespace {

// The shot with its turn made part of its view. It goes against Saturn's own turn.
Shot turned(Shot shot) {
  shot.view.yaw -= shot.turn;
  return shot;
}

Lens lens_at(const Scene& scene, const Viewport& viewport, Shot shot, const View& view) {
  shot.view = view;
  return shot.circles ? scene.circling_lens(viewport, shot)
                      : scene.camera(viewport, turned(shot)).lens();
}

}  // namespace

Lens Scene::circling_lens(const Viewport& viewport, const Shot& shot) const {
  constexpr int yaws = 24;
  Lens all{.scale = infinity};
  Shot tried = shot;
  for (int i = 0; i < yaws; ++i, tried.view.yaw += 360.0 / yaws) {
    const Lens one = camera(viewport, tried).lens();
    all = {one.distance, std::min(all.scale, one.scale), all.centre + one.centre / (1.0 * yaws)};
  }
  return all;
}

Camera aim(const Scene& scene, const Viewport& viewport, const Shot& shot) {
  const Camera own = scene.camera(viewport, turned(shot));
  if (!shot.circles && !shot.move) return own;
  const Move move = shot.move.value_or(Move{shot.view, shot.view});
  const Lens first = lens_at(scene, viewport, shot, move.from);
  const Lens last = shot.move ? lens_at(scene, viewport, shot, move.to) : first;
  const Lens lens{own.lens().distance,
                  first.scale * std::pow(last.scale / first.scale, move.progress),
                  glm::mix(first.centre, last.centre, move.progress)};
  return {viewport, turned(shot).view, lens, own.world_from_model()};
}

Renderer::Renderer(Scene& scene, const Style& style, const std::string& palette)
    : scene_(&scene),
      typesetter_(style),
      palette_(palette.empty() ? scene.palette() : palette, style) {}

void Renderer::render(Shot shot, Frame& frame, int spare_rows) {
  if (shot.view == Shot().view) shot.view = scene_->home();
  const Size size{frame.size.columns, frame.size.rows - spare_rows};
  scene_->suit(style(), size);
  canvas_.reset(style().viewport(size, scene_->is_line_art()));
  camera_ = aim(*scene_, canvas_.viewport(), shot);
  scene_->draw(canvas_, *camera_, turned(shot), palette_);
  typesetter_.set(canvas_, frame);
}

}  // namespace cell3d
