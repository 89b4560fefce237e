#include "cell3d/raster/canvas.hpp"

namespace cell3d {

void Canvas::reset(const Viewport& viewport) {
  viewport_ = viewport;
  flags.clear();
  const int size = viewport.width * viewport.height + slack;
  depths_.assign(size, far);
  inks_.assign(size, 0);
  lights_.resize(size);
}

}  // namespace cell3d
