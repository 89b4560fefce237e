#pragma once

#include <memory>
#include <optional>

#include "cell3d/heightmap/heightmap.hpp"
#include "cell3d/scenes/scene.hpp"

namespace cell3d {

class Ground;
struct Relief;
struct Survey;

/// A height map: x is the column, y the height and z minus the row.
class Terrain : public Scene {
 public:
  enum class Projection { isometric, parallel, perspective, globe };
  enum class Surface { wire, solid };

  struct Settings {
    Projection projection = Projection::isometric;
    /// By default, wire while the grid can be told apart, and solid where its lines would merge.
    std::optional<Surface> surface;
    double z_scale = 1;  ///< Times the height scale.
    bool show_hidden = false;
    std::optional<double> exaggeration;  ///< Height over ground distance; else it suits the map.
  };
  Settings settings;

  /// The values that colour and relief span, and how tall they are as a share of the map's longer
  /// side. Maps on one scale have the same colours and the same camera.
  struct Scale {
    double low, high, tallness;
  };

  /// It must be given a map before it is drawn.
  Terrain();
  explicit Terrain(Heightmap map);
  ~Terrain() override;
  void show(std::shared_ptr<const Survey> survey, std::optional<Scale> scale = {});

  [[nodiscard]] Camera camera(const Viewport& viewport, const Shot& shot) const override;
  [[nodiscard]] Lens circling_lens(const Viewport& viewport, const Shot& shot) const override;
  void draw(Canvas& canvas, const Camera& camera, const Shot& shot,
            const Palette& palette) override;
  [[nodiscard]] View home() const override;
  [[nodiscard]] std::string palette() const override;
  [[nodiscard]] Glyphs glyphs() const override;
  void suit(const Style& style, Size size) override;
  [[nodiscard]] bool is_line_art() const override;

  /// The colours of evenly spaced heights, from low to high; none if height gives no point's.
  [[nodiscard]] std::vector<Rgb> legend(const Palette& chosen, int count) const;
  [[nodiscard]] const Heightmap& map() const;
  [[nodiscard]] const Relief& relief() const;
  /// Height over ground distance, as it is drawn.
  [[nodiscard]] double exaggeration() const;
  /// Where north was in the last frame, in degrees clockwise from the top of the screen, if the
  /// map knows.
  [[nodiscard]] std::optional<double> north() const { return north_; }

  /// In the last frame, one in so many rows or columns had a line; 1 if none was left out.
  [[nodiscard]] int line_step() const { return line_step_; }

  /// A point to flag. It stays through maps of one size.
  std::optional<MapPoint> pin;
  /// The point that shows nearest to `position` on a canvas just drawn, unless that is off the map.
  std::optional<MapPoint> pick(const Canvas& canvas, const Camera& camera, const Vec2& position);
  /// `view`, changed so that a point is in the middle of a frame like the last.
  [[nodiscard]] View centred_on(const MapPoint& point, View view) const;

 private:
  [[nodiscard]] Lens fit(const Viewport& viewport, const View& view, bool at_every_yaw) const;
  [[nodiscard]] double detail_scale(const Camera& camera, const Shot& shot) const;
  /// Points keep their own colours, unless a palette other than the scene's is chosen.
  [[nodiscard]] bool shows_own_colors(const Palette& chosen) const {
    return map().statistics.colored > 0 && chosen.name() == palette();
  }
  [[nodiscard]] Ground ground() const;
  [[nodiscard]] bool is_closed() const;
  [[nodiscard]] bool has_faces() const { return map().columns > 1 && map().row_count() > 1; }
  void find_patches(const Camera& camera, int stride);

  std::shared_ptr<const Survey> survey_;
  struct State;
  std::unique_ptr<State> state_;
  std::vector<Vec3> outline_;  // (column, row, height) of enough points to fit the screen by
  Surface automatic_surface_ = Surface::wire;
  Viewport last_viewport_{1, 1};
  Shot last_shot_;
  bool needs_every_point_ = false;
  bool is_crowded_ = false;  // the glyphs have no dots, and too little room for the lines
  int line_step_ = 1;
  std::optional<double> north_;
};

}  // namespace cell3d
