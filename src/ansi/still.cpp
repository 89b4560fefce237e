#include <utility>

#include "ansi/codes.hpp"
#include "cell3d/ansi/encoder.hpp"

namespace cell3d {

std::string encode_still(const Frame& frame) {
  std::string text;
  std::vector<char> line((frame.size.columns + 1UL) * ansi::Writer::most_per_cell);
  for (int y = 0; y < frame.size.rows; ++y) {
    int length = frame.size.columns;
    while (length > 0 && frame.at(length - 1, y) == Cell()) --length;

    ansi::Writer out{line.data()};
    ansi::Pen pen;
    for (int x = 0; x < length; ++x) {
      // Some viewers, fzf among them, end reverse video only on a full reset.
      if (pen.background == cut_out && frame.at(x, y).background != cut_out)
        out.pen(std::exchange(pen, {}), {});
      const ansi::Pen wanted = ansi::pen_for(frame.at(x, y), pen);
      out.pen(pen, wanted);
      out.glyph(frame.at(x, y).glyph);
      pen = wanted;
    }
    out.pen(pen, {});  // each line stands alone, for pagers and for `head`
    out.text("\n");
    text.append(line.data(), out.end);
  }
  return text;
}

}  // namespace cell3d
