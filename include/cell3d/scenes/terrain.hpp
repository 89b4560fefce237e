#pragma once

#include <optional>

#include "cell3d/heightmap/lattice.hpp"
#include "cell3d/heightmap/relief.hpp"
#include "cell3d/raster/mesh.hpp"
#include "cell3d/scenes/scene.hpp"

namespace cell3d {

class Ground;

/// A height map: x is the column, y the height and z minus the row. It turns once in a loop.
class Terrain : public Scene {
 public:
  enum class Projection { isometric, parallel, perspective, globe };
  enum class Surface { wire, solid };

  struct Settings {
    Projection projection = Projection::isometric;
    /// By default, wire while the grid can be told apart, and solid where its lines would merge.
    std::optional<Surface> surface;
    double z_scale = 1;  ///< Times the automatic height scale.
    bool show_hidden = false;
  };
  Settings settings;

  /// It must be given a map before it is drawn.
  Terrain() = default;
  explicit Terrain(Heightmap map) { show(std::move(map)); }
  Terrain(const Terrain&) = delete;
  Terrain& operator=(const Terrain&) = delete;

  /// `map` must have at least one height.
  void show(Heightmap map);

  [[nodiscard]] Camera camera(const Viewport& viewport, const Shot& shot) const override;
  void draw(Canvas& canvas, const Camera& camera, const Shot& shot,
            const Palette& palette) override;
  [[nodiscard]] View home() const override;
  [[nodiscard]] std::string palette() const override;
  [[nodiscard]] Glyphs glyphs() const override {
    return is_line_art() ? Glyphs::braille : Glyphs::blocks;
  }
  [[nodiscard]] bool is_line_art() const override;

  /// Points keep their own colours, unless a palette other than the scene's is chosen.
  [[nodiscard]] bool shows_own_colors(const Palette& chosen) const {
    return map_.statistics.colored > 0 && chosen.name() == palette();
  }
  /// The colours of evenly spaced heights, from low to high; none if height gives no point's.
  [[nodiscard]] std::vector<Rgb> legend(const Palette& chosen, int count) const;
  [[nodiscard]] const Heightmap& map() const { return map_; }
  [[nodiscard]] const Relief& relief() const { return relief_; }

  struct Point {
    int column, row;  ///< From 0.
    float height;
  };
  /// The point that shows nearest to `position` on a canvas just drawn, unless that is off the map.
  std::optional<Point> pick(const Canvas& canvas, const Camera& camera, const Vec2& position);

 private:
  [[nodiscard]] Ground ground() const;
  [[nodiscard]] bool is_closed() const;
  std::vector<const Lattice::Patch*> patches_in_view(const Camera& camera, int stride);

  Heightmap map_;
  std::optional<Pyramid> pyramid_;
  Relief relief_;
  std::vector<Vec3> outline_;  // (column, row, height) of enough points to fit the screen by
  std::optional<Lattice> lattice_;
  Surface automatic_surface_ = Surface::wire;
  Mesh mesh_;
  MeshRaster raster_;
};

}  // namespace cell3d
