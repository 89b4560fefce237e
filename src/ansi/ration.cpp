// Each wrong cell is left, or sent as whichever of a few likenesses has the least error plus price
// times bytes. Most of a cell's bytes are its colours, so the likenesses borrow those of the cells
// that were sent beside it, above it or in much the same colours: the encoder paints all the cells
// of one pen together.
#include "ansi/ration.hpp"

#include <optional>

#include "ansi/codes.hpp"
#include "cells/look.hpp"

namespace cell3d {
namespace {

using ansi::Pen;

constexpr int hop_cost = 4;          // bytes, to a cell nearby
constexpr int jump_cost = 6;         // and to one further off
constexpr int new_pen_percent = 60;  // of its bytes; later cells that use it bear the rest
constexpr int slot_bits = 10;
constexpr float likeness_weight = 1.3F;  // its error may last for several frames
constexpr float weight_a_frame = 0.08F;  // that an error has stayed
constexpr float speck_weight = 6;        // what is left behind in empty space catches the eye

// A background that is only a guess must not pass for a colour near it.
Background farthest(const Background& background) {
  return background.is_exact     ? background
         : background.is_light() ? Background::light
                                 : Background::dark;
}

class Rationer {
 public:
  Rationer(int columns, const Terms& terms)
      : background_(farthest(terms.background)),
        takes_likenesses_(terms.takes_likenesses),
        pens_(columns + 2) {}

  // The cell to send, if any is worth it. Cells must come in reading order.
  std::optional<Cell> choose(int x, int y, const Cell& shown, const Cell& wanted, float weight,
                             float price) {
    imprint_ = imprint_of(wanted.glyph);
    wanted_ = wanted;
    look_ = Look(wanted, imprint_, background_);
    price_ = price;
    best_.reset();
    const int stale_error = error_between(Look(shown, imprint_of(shown.glyph), background_), look_);
    least_ = weight * static_cast<float>(stale_error + 1);
    stale_error_ = stale_error;

    const int move = y != last_y_ ? 2 * hop_cost : x > last_x_ + 1 ? hop_cost : 0;
    if (least_ <= price * static_cast<float>(std::min(move, hop_cost) + 1)) return std::nullopt;
    try_pen(pen_, move);
    for (const int beside : {0, 1, -1}) {
      const auto& [row, pen] = pens_[x + 1 + beside];
      if (row == y - 1 && pen != pen_) try_pen(pen, hop_cost);
    }
    std::optional<Pen>& similar = used_pens_[slot_of(look_, wanted.glyph == U' ')];
    if (similar && *similar != pen_) try_pen(*similar, jump_cost);
    if (least_ > price * static_cast<float>(move + 3)) try_new_pens(move);
    if (!best_) return std::nullopt;
    pen_ = best_pen_;
    pens_[x + 1] = {y, pen_};
    const bool is_flat = best_->glyph == U' ';
    used_pens_[slot_of(Look(*best_, is_flat ? Imprint() : imprint_, background_), is_flat)] = pen_;
    last_x_ = x;
    last_y_ = y;
    return best_;
  }

 private:
  // Looks whose colours are alike share a slot.
  static std::size_t slot_of(const Look& look, bool is_flat) {
    constexpr Rgb coarse = 0xe0e0e0;
    const Rgb bare = look.bare & coarse, inked = is_flat ? 1 : look.inked & coarse;
    return (std::min(bare, inked) * 31 + std::max(bare, inked)) * 0x9e3779b1U >> (32 - slot_bits);
  }

  // A line must not lose its dots, nor a letter turn into a blank.
  [[nodiscard]] bool may_be_flat() const {
    return wanted_.glyph == U' ' || is_block(wanted_.glyph) || is_wedge(wanted_.glyph);
  }

  void try_cell(const Cell& cell, const Pen& pen, int bytes) {
    const float cost = price_ * static_cast<float>(bytes + ansi::glyph_cost(cell.glyph));
    if (cost >= least_ || (!takes_likenesses_ && cell != wanted_)) return;
    const int error =
        cell == wanted_
            ? 0
            : error_between(Look(cell, cell.glyph == U' ' ? Imprint() : imprint_, background_),
                            look_);
    // A likeness must be a gain, or a picture at rest would never settle.
    const float total =
        cost + likeness_weight * static_cast<float>(error + (cell == wanted_ ? 0 : 1));
    if (total >= least_ || (error >= stale_error_ && cell != wanted_)) return;
    least_ = total;
    best_ = cell;
    best_pen_ = pen;
  }

  // The wanted glyph in a pen's colours, either way round, or a blank.
  void try_pen(const Pen& pen, int bytes) {
    if (pen.background != cut_out && may_be_flat())
      try_cell({U' ', {}, pen.background}, pen, bytes);
    if (wanted_.glyph == U' ' || pen.foreground.is_default() != wanted_.foreground.is_default())
      return;
    if ((pen.background == cut_out) != (wanted_.background == cut_out)) return;
    const Cell cell{wanted_.glyph, pen.foreground, pen.background};
    try_cell(cell, pen, bytes);
    if (ansi::can_flip(cell)) try_cell({cell.glyph, pen.background, pen.foreground}, pen, bytes);
  }

  // The cell itself, and likenesses that change only one of the pen's colours.
  void try_new_pens(int move) {
    const auto try_own = [&](const Cell& cell) {
      const Pen pen = ansi::pen_for(cell, pen_);
      try_cell(cell, pen, move + ansi::pen_cost(pen_, pen) * new_pen_percent / 100);
    };
    try_own(wanted_);
    if (wanted_.glyph == U' ' || wanted_.background.depth() == ColorDepth::none) return;
    const bool is_truecolor = wanted_.background.depth() == ColorDepth::truecolor;
    const Color most = std::popcount(imprint_.shape) * imprint_.cover > 16 * 256
                           ? wanted_.foreground
                           : wanted_.background;
    if (may_be_flat())
      try_own({U' ', {}, is_truecolor ? Color(ColorDepth::truecolor, look_.mean()) : most});
    if (pen_.background != cut_out) try_own({wanted_.glyph, wanted_.foreground, pen_.background});
    if (!pen_.foreground.is_default())
      try_own({wanted_.glyph, pen_.foreground, wanted_.background});
  }

  Background background_;
  bool takes_likenesses_;
  Pen pen_;
  int last_x_ = 0, last_y_ = -1;
  struct Sent {
    int row = -2;
    Pen pen;
  };
  std::vector<Sent> pens_;  // the last cell sent in each column, from column -1

  std::array<std::optional<Pen>, 1 << slot_bits> used_pens_;

  // The choice in hand.
  Cell wanted_;
  Imprint imprint_;
  Look look_;
  float price_ = 0, least_ = 0;
  int stale_error_ = 0;
  std::optional<Cell> best_;
  Pen best_pen_;
};

}  // namespace

Frame ration(const Frame& shown, const Frame& wanted, double price, const Terms& terms) {
  Frame sent = shown;
  sent.is_text = wanted.is_text;
  Rationer rationer(wanted.size.columns, terms);
  for (int y = 0, i = 0; y < wanted.size.rows; ++y) {
    for (int x = 0; x < wanted.size.columns; ++x, ++i) {
      if (shown.cells[i] == wanted.cells[i]) continue;
      if (shown.is_text[i] || wanted.is_text[i]) {
        sent.cells[i] = wanted.cells[i];
        continue;
      }
      const float weight = (wanted.cells[i] == Cell() ? speck_weight : 1) *
                           (1 + weight_a_frame * static_cast<float>(terms.ages[i]));
      // Prices differ a little, so that equal cells are not all sent or all left.
      const float dither = 0.9F + 0.2F * static_cast<float>(i * 0x9e37U & 0xffff) / 0x10000;
      const auto cell = rationer.choose(x, y, shown.cells[i], wanted.cells[i], weight,
                                        static_cast<float>(price) * dither);
      sent.cells[i] = cell.value_or(shown.cells[i]);
    }
  }
  return sent;
}

bool age_cells(std::span<std::uint8_t> ages, const Frame& shown, const Frame& sent,
               const Frame& wanted) {
  bool is_exact = true;
  for (std::size_t i = 0; i < ages.size(); ++i) {
    const bool is_right = sent.cells[i] == wanted.cells[i];
    is_exact &= is_right;
    ages[i] = is_right || sent.cells[i] != shown.cells[i] ? 0 : std::min(ages[i] + 1, 255);
  }
  return is_exact;
}

}  // namespace cell3d
