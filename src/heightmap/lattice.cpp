#include "heightmap/lattice.hpp"

#include "heightmap/peaks.hpp"
#include "heightmap/survey.hpp"
#include "support/parallel.hpp"

namespace cell3d {
namespace {

constexpr std::size_t patches_per_thread = 30;

float rise(const Summary& before, const Summary& here, const Summary& after) {
  const float from = before.empty() ? here.mean : before.mean;
  const float to = after.empty() ? here.mean : after.mean;
  return (to - from) / (before.empty() || after.empty() ? 1.0F : 2.0F);
}

// `here` points into a grid of blocks that is `width` wide.
Lattice::Vertex make_vertex(const Summary* here, int width) {
  if (here->empty()) return {};
  Lattice::Vertex vertex{here->mean,
                         here->mean,
                         here->mean,
                         rise(here[-1], *here, here[1]),
                         rise(here[-width], *here, here[width]),
                         here->color};
  vertex.is_isolated =
      here[-1].empty() && here[1].empty() && here[-width].empty() && here[width].empty();
  const Surroundings around(here, width);
  vertex.on_rim = around.count < 8;
  std::tie(vertex.low, vertex.high) = lone_extremes(*here, around);
  vertex.height = vertex.high - here->mean >= here->mean - vertex.low ? vertex.high : vertex.low;
  return vertex;
}

void add_faces(Lattice::Patch& patch) {
  const auto height = [&](int index) { return patch.vertices[index].height; };
  for (int j = 0; j + 1 < patch.rows; ++j) {
    for (int a = j * patch.columns; a + 1 < (j + 1) * patch.columns; ++a) {
      const int b = a + 1;
      const int c = a + patch.columns;
      const int d = c + 1;
      if (std::isnan(height(a) + height(b) + height(c) + height(d))) continue;
      // The more level diagonal follows ridges and the edges of plateaus. Rounding must not choose.
      const bool falling =
          std::abs(height(a) - height(d)) <= 1.001F * std::abs(height(b) - height(c));
      for (const int corner : {a, b, c, d}) patch.vertices[corner].has_face = true;
      patch.faces.emplace_back(a, b, falling ? d : c);
      patch.faces.emplace_back(d, c, falling ? a : b);
    }
  }
}

}  // namespace

Lattice::Lattice(const Heightmap& map, const Pyramid& pyramid, int stride, bool wraps)
    : pyramid_(&pyramid),
      stride_(stride),
      wraps_(wraps),
      keeps_noise_(stride > 1 && is_noise(map)),
      points_(map.columns, map.row_count()),
      block_columns_((map.columns - 1) / stride + 1),
      block_rows_((map.row_count() - 1) / stride + 1),
      // A map narrower than a block still has two edges.
      columns_(wraps ? block_columns_ + 1 : std::max(block_columns_, std::min(map.columns, 2))),
      rows_(std::max(block_rows_, std::min(map.row_count(), 2))),
      column_step_((map.columns - (wraps ? 0.0 : 1.0)) / std::max(columns_ - 1, 1)),
      row_step_((map.row_count() - 1.0) / std::max(rows_ - 1, 1)) {}

Region Lattice::block_of(int i, int j) const {
  if (wraps_) i = (i + block_columns_) % block_columns_;
  if (i < columns_) i = std::min(i, block_columns_ - 1);
  if (j < rows_) j = std::min(j, block_rows_ - 1);
  return {i * stride_, j * stride_, (i + 1) * stride_, (j + 1) * stride_};
}

std::vector<const Lattice::Patch*> Lattice::patches(std::span<const glm::ivec2> places,
                                                    std::size_t most_kept) {
  if (patches_.size() > most_kept) patches_.clear();
  std::vector<const Patch*> all;
  std::vector<Patch*> missing;
  for (const glm::ivec2& place : places) {
    const auto [entry, is_new] =
        patches_.try_emplace(place.y * (columns_ / patch_side + 1) + place.x,
                             Patch{place.x * patch_side, place.y * patch_side});
    all.push_back(&entry->second);
    if (is_new) missing.push_back(&entry->second);
  }
  parallel_for(
      static_cast<int>(missing.size()), threads_for(missing.size(), patches_per_thread),
      [&](int i, int /*thread*/) { *missing[i] = make_patch(missing[i]->left, missing[i]->top); });
  return all;
}

Lattice::Patch Lattice::make_patch(int left, int top) const {
  Patch patch{left,
              top,
              std::min(patch_side + 1, columns_ - left),
              std::min(patch_side + 1, rows_ - top),
              {}};
  const int width = patch.columns + 2;
  std::vector<Summary> blocks(1UL * width * (patch.rows + 2));  // with a border of one
  for (int j = 0; j < patch.rows + 2; ++j) {
    const auto block = [&](int i) { return block_of(left + i - 1, top + j - 1); };
    for (int i = 0, end = 1; i < width; i = end++) {
      while (end < width && block(i).left >= 0 && block(end).left == block(end - 1).right) ++end;
      pyramid_->blocks(block(i).left / stride_, block(i).top / stride_, stride_,
                       std::span(blocks).subspan(j * width + i, end - i));
    }
    if (!keeps_noise_) continue;
    for (int i = 0; i < width; ++i) {
      const Summary point = pyramid_->block(block(i).left, block(i).top, 1);
      if (!point.empty()) blocks[j * width + i].mean = point.mean;
    }
  }
  for (int j = 1; j <= patch.rows; ++j) {
    for (int i = 1; i <= patch.columns; ++i) {
      const Region block = block_of(left + i - 1, top + j - 1);
      const double points = 1.0 * (std::min(block.right, points_.x) - block.left) *
                            (std::min(block.bottom, points_.y) - block.top);
      patch.vertices.push_back(make_vertex(&blocks[j * width + i], width));
      patch.vertices.back().has_holes = blocks[j * width + i].count < static_cast<float>(points);
    }
  }
  add_faces(patch);
  return patch;
}

}  // namespace cell3d
