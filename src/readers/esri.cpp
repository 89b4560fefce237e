// The ESRI ASCII grid: a header of named numbers, then ncols × nrows values on any number of lines.
#include <fmt/format.h>

#include <filesystem>
#include <glm/common.hpp>
#include <map>

#include "readers/axes.hpp"
#include "readers/cells.hpp"
#include "readers/formats.hpp"
#include "support/text.hpp"

namespace cell3d {
namespace {

class EsriReader {
 public:
  EsriReader(Input& input, MapBuilder& builder)
      : input_(input), reader_(input), builder_(builder) {}

  void read() {
    for (auto lines = reader_.next(); !lines.empty(); lines = reader_.next()) {
      for (const Line& line : lines) {
        if (columns_ > 0 || !take_header(line)) take_values(line);
      }
    }
    if (builder_.row_count() < rows_ || columns_ == 0) {
      input_.fail(fmt::format("it has {} values, fewer than ncols x nrows",
                              columns_ * builder_.row_count() + row_.size()));
    }
  }

 private:
  bool take_header(const Line& line) {
    const auto cells = split_cells(line.text, blanks, 3);
    if (cells.size() != 2 || cell_value(cells[0])) return start_grid(), false;
    const auto value = cell_value(cells[1]);
    if (!value && lower_case(cells[0]) != "byteorder")
      reader_.fail(line, cells[1].data(), quoted_token(cells[1]) + " is not a number");
    if (header_.size() > 20) reader_.fail(line, line.text.data(), "the header goes on too long");
    header_[lower_case(cells[0])] = value.value_or(0);
    return true;
  }

  [[nodiscard]] double field(const std::string& name, double otherwise) const {
    const auto found = header_.find(name);
    return found == header_.end() ? otherwise : found->second;
  }

  void start_grid() {
    const Vec2 size(field("ncols", 0), field("nrows", 0));
    if (!(std::min(size.x, size.y) >= 1) || size != glm::floor(size))
      input_.fail("ncols and nrows must be whole numbers above 0");
    if (const std::string fault = size_fault(size.x, size.y); !fault.empty()) input_.fail(fault);
    columns_ = static_cast<std::size_t>(size.x);
    rows_ = static_cast<int>(size.y);

    const Vec2 step(field("dx", field("cellsize", 1)), field("dy", field("cellsize", 1)));
    const Vec2 south_west(field("xllcenter", field("xllcorner", 0) + step.x / 2),
                          field("yllcenter", field("yllcorner", 0) + step.y / 2));
    const std::string extras = input_.sibling(input_.file_name + ".aux.xml");
    std::string system =
        input_.sibling(std::filesystem::path(input_.file_name).replace_extension(".prj"));
    if (system.empty()) system = text_between(text_between(extras, "<SRS", "<"), ">", "<");
    Placement& placement = builder_.map.placement.emplace(
        even_axis(south_west.x, step.x, columns_),
        even_axis(south_west.y + step.y * (size.y - 1), -step.y, rows_));
    placement.knows_north = true;
    apply_system(system, placement);
    // A corner at 0, 0 is what a grid that lies nowhere is given.
    const Vec2 corner = south_west - step / 2.0, far_corner = corner + step * size;
    builder_.may_be_in_degrees = system.empty() && corner != Vec2(0) && corner.x >= -181 &&
                                 far_corner.x <= 361 && corner.y >= -91 && far_corner.y <= 91;

    const auto extra = [&](const std::string& tag, double otherwise) {
      const double value = cell_value(text_between(extras, "<" + tag + ">", "<")).value_or(hole);
      return std::isnan(value) ? otherwise : value;
    };
    builder_.declare_no_data(field("nodata_value", extra("NoDataValue", hole)));
    builder_.scale = extra("Scale", 1);
    builder_.offset = extra("Offset", 0);
  }

  // A line may hold the whole grid, so it is read a row at a time.
  void take_values(const Line& line) {
    for (std::size_t done = 0; done < line.text.size();) {
      const ParsedCells cells = parse_cells(reader_, line, {.most = columns_ - row_.size()}, done);
      done = cells.length;
      if (!cells.values.empty() && builder_.row_count() == rows_) {
        reader_.fail(line, line.text.data(), "there are more values than ncols x nrows");
      }
      row_.insert(row_.end(), cells.values.begin(), cells.values.end());
      if (row_.size() < columns_) return;
      builder_.add(row_);
      row_.clear();
    }
  }

  Input& input_;
  LineReader reader_;
  MapBuilder& builder_;
  std::map<std::string, double> header_;
  std::size_t columns_ = 0;
  int rows_ = 0;
  std::vector<double> row_;
};

}  // namespace

void read_esri_grid(Input& input, MapBuilder& builder) { EsriReader(input, builder).read(); }

}  // namespace cell3d
