// Each GIF frame holds the cells that changed, with a palette of its own. The rest is transparent.
#include <cgif.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <stdexcept>

#include "ansi/ration.hpp"
#include "record/cell_artist.hpp"
#include "record/formats.hpp"

namespace cell3d {
namespace {

constexpr std::uint8_t transparent = 0;
constexpr std::size_t most_entries = 255;
// What a viewer does not notice: the error given up for a byte, and the colours that are merged.
constexpr double unseen_price = 1100;
constexpr int unseen_difference = difference(black, 0x060606);

struct Use {
  long pixels = 0;
  std::uint8_t entry = 0;
};
using Uses = std::unordered_map<Rgb, Use>;

// Gives each colour a palette entry. Rare ones share the entry of a
// common one nearby, and "nearby" widens until they all fit.
std::vector<Rgb> choose_palette(Uses& uses, Rgb paper, int least_tolerance) {
  std::vector<std::pair<long, Rgb>> by_use;
  for (const auto& [color, use] : uses) by_use.emplace_back(use.pixels, color);
  std::ranges::sort(by_use, std::greater());

  std::vector<Rgb> palette;
  for (int tolerance = least_tolerance; palette.empty() || palette.size() > most_entries;
       tolerance = 2 * tolerance + 64) {
    palette = {paper};  // the transparent entry, and in the first frame the margin
    for (const auto& [pixels, color] : by_use) {
      const auto near = std::find_if(palette.begin() + 1, palette.end(), [&, c = color](Rgb entry) {
        return difference(entry, c) <= tolerance;
      });
      uses[color].entry = static_cast<std::uint8_t>(near - palette.begin());
      if (near == palette.end()) palette.push_back(color);
      if (palette.size() > most_entries) break;
    }
  }
  return palette;
}

class GifRecorder : public Recorder {
 public:
  GifRecorder(const Recording& recording, OutputFile& file)
      : recording_(recording), artist_(recording), file_(file) {
    CGIF_Config config{};
    config.attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE;
    config.width = static_cast<std::uint16_t>(artist_.image_width());
    config.height = static_cast<std::uint16_t>(artist_.image_height());
    config.numLoops = CGIF_INFINITE_LOOP;
    // Bytes wait in a string, since an exception from the file must not unwind through C.
    config.pContext = &bytes_;
    config.pWriteFn = [](void* bytes, const std::uint8_t* data, std::size_t size) {
      try {
        static_cast<std::string*>(bytes)->append(data, data + size);
      } catch (const std::bad_alloc&) {
        return -1;
      }
      return 0;
    };
    hold_reserve();
    reserve_.reset();
    gif_.reset(cgif_newgif(&config));
    if (!gif_) throw std::bad_alloc();
    hold_reserve();
  }

  void add(const Frame& frame) override {
    const std::vector<Rgb> palette = draw_changes(worth_sending(frame));
    std::vector<std::uint8_t> channels;
    for (const Rgb color : palette) {
      for (const int channel : {red(color), green(color), blue(color)}) {
        channels.push_back(static_cast<std::uint8_t>(channel));
      }
    }
    CGIF_FrameConfig config{};
    config.pLocalPalette = channels.data();
    config.numLocalPaletteEntries = static_cast<std::uint16_t>(palette.size());
    config.pImageData = pixels_.data();
    config.attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE;
    if (index_ > 0) config.attrFlags |= CGIF_FRAME_ATTR_HAS_SET_TRANS;
    config.transIndex = transparent;
    config.genFlags = CGIF_FRAME_GEN_USE_DIFF_WINDOW;
    // Rounding the times, not the delays, keeps the whole length exact at any frame rate.
    config.delay = static_cast<std::uint16_t>(centiseconds(index_ + 1) - centiseconds(index_));

    reserve_.reset();
    if (cgif_addframe(gif_.get(), &config) != CGIF_OK ||
        (++index_ == recording_.frames && cgif_close(gif_.release()) != CGIF_OK)) {
      throw std::runtime_error("cgif could not encode a frame");
    }
    hold_reserve();
    file_.write(bytes_);
    bytes_.clear();
  }

 private:
  // cgif does not check its allocations. So what it may need is held, untouched, between its
  // calls: running out of memory then throws here, and does not crash there.
  void hold_reserve() {
    reserve_ = std::make_unique_for_overwrite<char[]>(
        10UL * artist_.image_width() * artist_.image_height() + (4 << 20));
  }

  [[nodiscard]] long centiseconds(long frame) const {
    return std::lround(100 * static_cast<double>(frame) / recording_.fps);
  }

  // A cell that is left as it was is nearly free, and one in its neighbour's colours is cheap.
  Frame worth_sending(const Frame& wanted) {
    if (index_ == 0) return wanted;
    ages_.resize(wanted.cells.size());
    Frame sent = ration(shown_, wanted, unseen_price, {ages_, recording_.background});
    age_cells(ages_, shown_, sent, wanted);
    return sent;
  }

  // Fills `pixels_` and returns its palette.
  std::vector<Rgb> draw_changes(const Frame& frame) {
    std::vector<int> changed;
    Uses uses;
    for (int i = 0; i < std::ssize(frame.cells); ++i) {
      const Cell& cell = frame.cells[i];
      if (index_ > 0 && cell == shown_.cells[i]) continue;
      changed.push_back(i);
      const auto& counts = artist_.stencil(cell.glyph).counts;
      for (int level = 0; const Rgb color : artist_.colors(cell)) {
        if (const int count = counts[level++]; count > 0) uses[color].pixels += count;
      }
    }
    std::vector<Rgb> palette =
        choose_palette(uses, artist_.paper(), index_ == 0 ? 0 : unseen_difference);

    pixels_.assign(static_cast<std::size_t>(artist_.image_width()) * artist_.image_height(),
                   transparent);
    for (const int i : changed) {
      artist_.draw(pixels_, i % frame.size.columns, i / frame.size.columns, frame.cells[i],
                   [&](Rgb color) { return uses[color].entry; });
    }
    shown_ = frame;
    // With transparency, cgif 0.3 writes a bad file for a palette whose size is a power of two.
    while (palette.size() < 3 || std::has_single_bit(palette.size())) palette.push_back(black);
    return palette;
  }

  Recording recording_;
  CellArtist artist_;
  OutputFile& file_;
  Frame shown_;
  std::vector<std::uint8_t> ages_;
  long index_ = 0;
  std::vector<std::uint8_t> pixels_;
  std::string bytes_;
  std::unique_ptr<CGIF, decltype(&cgif_close)> gif_{nullptr, cgif_close};
  std::unique_ptr<char[]> reserve_;  // last, so that it is free when `gif_` closes
};

}  // namespace

std::unique_ptr<Recorder> make_gif_recorder(const Recording& recording, OutputFile& file) {
  if (recording.fps > 50) {
    throw std::invalid_argument("browsers slow down a GIF of over 50 frames a second; lower --fps");
  }
  return std::make_unique<GifRecorder>(recording, file);
}

}  // namespace cell3d
