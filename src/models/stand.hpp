#pragma once

#include <memory>

#include "cell3d/scenes/scene.hpp"
#include "models/figure.hpp"

namespace cell3d {

/// A model on show.
class Stand : public Scene {
 public:
  enum class Look { solid, wire, points };
  struct Settings {
    Look look = Look::solid;
    bool is_flat = false;
    bool show_hidden = false;
  };
  Settings settings;
  std::shared_ptr<Figure> figure;

  [[nodiscard]] Camera camera(const Viewport& viewport, const Shot& shot) const override;
  [[nodiscard]] Lens circling_lens(const Viewport& viewport, const Shot& shot) const override;
  void draw(Canvas& canvas, const Camera& camera, const Shot& shot,
            const Palette& palette) override;
  [[nodiscard]] View home() const override { return {.yaw = 35, .pitch = 22}; }
  [[nodiscard]] std::string palette() const override { return "sand"; }
  [[nodiscard]] Glyphs glyphs() const override;
  [[nodiscard]] bool is_line_art() const override {
    return settings.look == Look::wire && figure->triangle_count() > 0;
  }

 private:
  [[nodiscard]] bool is_cloud() const {
    return figure->triangle_count() == 0 || settings.look == Look::points;
  }
  void draw_facets(Canvas& canvas, const Camera& camera, const Part& part, const Palette& palette,
                   bool own_colors);
  void draw_glass(Canvas& canvas, const Camera& camera, const Palette& palette, bool own_colors);
  void draw_wire(Canvas& canvas, const Camera& camera, const Figure::Level& level,
                 const Palette& palette, bool own_colors, double least_room);
  void draw_loose(Canvas& canvas, const Camera& camera, const Palette& palette, bool own_colors,
                  double zoom) const;

  MeshRaster raster_;
};

}  // namespace cell3d
