// Painting a frame is a tour of its changed cells, where a move costs 1 to 10 bytes and a change
// of colour 5 to 36. The tour is greedy: it always goes to the cheapest cell next. So it follows
// each band of one colour down the screen before it takes another pen, and where every cell has a
// colour of its own it falls back to reading order.
#include "cell3d/ansi/encoder.hpp"

#include <utility>

#include "ansi/changes.hpp"

namespace cell3d {
namespace {

using namespace ansi;

// Costs are in bytes.
constexpr int dearest_hop = 6;        // beyond this, a jump to anywhere is about as cheap
constexpr int longest_overprint = 3;  // cells; `ESC [ n C` takes 4 bytes
constexpr int erase_line_cost = 3;
constexpr int erase_cells_cost = 9;  // the command, and a move past it
constexpr int other_pens_tried = 4;

struct Hop {
  int right, down, cost;
};

// The cells around the cursor, cheapest first.
std::vector<Hop> hops_in(const Dialect& dialect) {
  std::vector<Hop> near;
  for (const int down : {0, -1, 1, 2, 3}) {
    for (int right = -Changes::margin; right < Changes::margin; ++right) {
      // A short way to the right can often be overprinted, at a byte a cell.
      const int across = right == 1 || right == 2 ? right + 1 : horizontal_cost(right);
      const int cost = vertical_cost(down, dialect) + across;
      if (cost <= dearest_hop) near.push_back({right, down, cost});
    }
  }
  std::ranges::stable_sort(near, {},
                           [](const Hop& hop) { return std::pair(hop.cost, std::abs(hop.right)); });
  return near;
}

// The glyph that shows `cell` when written with `pen`, or 0 if there is none.
inline char32_t glyph_with(const Pen& pen, const Cell& cell) {
  if (pen_for(cell, pen) == pen) return cell.glyph;
  if (Pen{cell.background, cell.foreground} == pen && can_flip(cell)) {
    return complement(cell.glyph);
  }
  return 0;
}

Pen cheapest_pen(const Pen& from, const Cell& cell) {
  const Pen straight = pen_for(cell, from);
  const Pen flipped{cell.background, cell.foreground};
  return can_flip(cell) && pen_cost(from, flipped) < pen_cost(from, straight) ? flipped : straight;
}

}  // namespace

class Encoder::Painter {
 public:
  void encode(const Frame& frame, std::string& out) {
    if (frame.size != screen_.size) {
      out += erase_screen;
      screen_ = Frame(frame.size);
      pen_ = {};
      cursor_ = lost;
    } else if (distrusted_) {
      out += "\x1b[m";
      std::ranges::fill(screen_.cells, Cell{.glyph = 0, .foreground = {}, .background = {}});
      pen_ = {};
      cursor_ = lost;
    }
    distrusted_ = false;

    changes_.collect(screen_, frame);
    start_writing(changes_.count());
    while (const Spot* first = changes_.first()) {
      const Spot spot = changes_.colorful() ? cheapest_spot(*first) : *first;
      if (glyph_at(spot.x, spot.y) == 0) {
        const Pen pen = cheapest_pen(pen_, screen_.at(spot.x, spot.y));
        out_.pen(std::exchange(pen_, pen), pen);
      }
      paint_run(spot);
    }
    out.append(buffer_.data(), out_.end);
  }

  void copy_state(const Painter& other) {
    screen_ = other.screen_;
    distrusted_ = other.distrusted_;
    pen_ = other.pen_;
    cursor_ = other.cursor_;
    set_dialect(other.dialect_);
  }
  [[nodiscard]] const Frame& screen() const { return screen_; }
  void distrust_screen() { distrusted_ = true; }
  void set_dialect(const Dialect& dialect) {
    if (dialect != dialect_ || hops_.empty()) hops_ = hops_in(dialect);
    dialect_ = dialect;
  }

  void park(int row, std::string& out) {
    start_writing(1);
    out_.pen(pen_, {});
    // Each frame ends a line, for `head` and for buffered filters. Going up first keeps that from
    // scrolling, even a terminal that has fewer rows than we think.
    out_.jump(0, row);
    if (row > 0) out_.text("\x1b[A\n");
    out.append(buffer_.data(), out_.end);
    pen_ = {};
    cursor_ = lost;  // a viewer may type between frames
  }

 private:
  static constexpr Spot lost{-1, -1};

  void start_writing(std::size_t cells) {
    if (buffer_.size() < cells * Writer::most_per_cell)
      buffer_.resize(cells * Writer::most_per_cell);
    out_ = {buffer_.data()};
  }

  [[nodiscard]] char32_t glyph_at(int x, int y) const { return glyph_with(pen_, screen_.at(x, y)); }
  [[nodiscard]] bool paintable(int x, int y) const {
    return changes_.pending(x, y) && glyph_at(x, y) != 0;
  }

  Spot cheapest_spot(const Spot& first) {
    const auto change_cost = [this](const Spot& spot) {
      return pen_cost(pen_, cheapest_pen(pen_, screen_.at(spot.x, spot.y)));
    };
    if (cursor_.x < 0) {
      const Spot* same = changes_.first_with(pen_);
      return same != nullptr ? *same : first;
    }
    const std::uint8_t same_pair = Changes::tag_of(pen_);
    const std::uint8_t blank = Changes::tag_of({{}, pen_.background});
    for (const Hop& hop : hops_) {
      const Spot spot{cursor_.x + hop.right, cursor_.y + hop.down};
      const std::uint8_t tag = changes_.tag(spot.x, spot.y);
      if ((tag == same_pair || tag == blank) && glyph_at(spot.x, spot.y) != 0) return spot;
    }
    const Spot* same = changes_.first_with(pen_);
    const int cheapest_change = 2 + std::max(color_cost(pen_.foreground) - 3, 3);
    Spot best = same != nullptr ? *same : first;
    int least = jump_cost(best.x, best.y) + change_cost(best);
    int tries = other_pens_tried;
    for (const Hop& hop : hops_) {
      if (hop.cost + cheapest_change >= least || tries == 0) break;
      const Spot spot{cursor_.x + hop.right, cursor_.y + hop.down};
      if (!changes_.pending(spot.x, spot.y)) continue;
      --tries;
      if (const int cost = hop.cost + change_cost(spot); cost < least) {
        least = cost;
        best = spot;
      }
    }
    return best;
  }

  // Paints the run of pending cells around `spot` that the pen can paint.
  void paint_run(Spot spot) {
    while (paintable(spot.x - 1, spot.y)) --spot.x;
    move_to(spot);
    for (char32_t glyph = 0;
         changes_.pending(cursor_.x, spot.y) && (glyph = glyph_at(cursor_.x, spot.y)) != 0;) {
      if (glyph == U' ' && erase_blanks()) return;
      put(glyph);
    }
    // After the last column, terminals disagree about where the cursor is.
    if (cursor_.x == screen_.size.columns) cursor_ = lost;
  }

  void put(char32_t glyph) {
    out_.glyph(glyph);
    changes_.settle(cursor_.x++, cursor_.y);
  }

  // Erases the blanks at the cursor by a command, if that is shorter than spaces. Only to the
  // default background: GNU screen does not erase in colour.
  bool erase_blanks() {
    const auto [start, y] = cursor_;
    int end = start;
    int pending_end = start;
    for (; end < screen_.size.columns && screen_.at(end, y) == Cell(); ++end) {
      if (changes_.pending(end, y)) pending_end = end + 1;
      if (end - pending_end > longest_overprint && pending_end - start <= erase_line_cost)
        return false;
    }
    const bool to_edge = end == screen_.size.columns;
    if (pending_end - start <= (to_edge ? erase_line_cost : erase_cells_cost)) return false;
    if (!to_edge && !dialect_.erases) return false;
    out_.command(to_edge ? 1 : pending_end - start, to_edge ? 'K' : 'X');
    for (int x = start; x < pending_end; ++x) changes_.settle(x, y);
    return true;
  }

  // What it costs to go right by writing the cells on the way again.
  [[nodiscard]] int overprint_cost(int from, const Spot& to) const {
    if (to.x <= from || to.x - from > longest_overprint) return impossible;
    int cost = 0;
    for (int x = from; x < to.x; ++x) {
      const char32_t glyph = glyph_at(x, to.y);
      cost += glyph == 0 ? impossible : glyph_cost(glyph);
    }
    return cost;
  }

  void move_to(const Spot& to) {
    const int down = to.y - cursor_.y;
    const int right = to.x - cursor_.x;
    const int by_command = horizontal_cost(right);
    const int by_overprint = cursor_.x < 0 ? by_command : overprint_cost(cursor_.x, to);
    const int relative = vertical_cost(down, dialect_) + std::min(by_command, by_overprint);
    if (cursor_.x < 0 || jump_cost(to.x, to.y) < relative) {
      out_.jump(to.x, to.y);
    } else {
      out_.vertical(down, dialect_);
      cursor_.y = to.y;
      if (by_overprint > by_command) out_.horizontal(right);
      while (by_overprint <= by_command && cursor_.x < to.x) put(glyph_at(cursor_.x, to.y));
    }
    cursor_ = to;
  }

  Frame screen_;  // what the terminal shows, once the pending cells are painted
  bool distrusted_ = false;
  Dialect dialect_;
  std::vector<Hop> hops_;
  Pen pen_;
  Spot cursor_ = lost;
  Changes changes_;
  std::vector<char> buffer_;
  Writer out_{};
};

Encoder::Encoder(const Dialect& dialect) : painter_(std::make_unique<Painter>()) {
  set_dialect(dialect);
}
Encoder::Encoder(Encoder&&) noexcept = default;
Encoder& Encoder::operator=(Encoder&&) noexcept = default;
Encoder::~Encoder() = default;

void Encoder::encode(const Frame& frame, std::string& out) { painter_->encode(frame, out); }
void Encoder::copy_state(const Encoder& other) { painter_->copy_state(*other.painter_); }
const Frame& Encoder::screen() const { return painter_->screen(); }
void Encoder::distrust_screen() { painter_->distrust_screen(); }
void Encoder::set_dialect(const Dialect& dialect) { painter_->set_dialect(dialect); }
void Encoder::park(int row, std::string& out) { painter_->park(row, out); }

}  // namespace cell3d
