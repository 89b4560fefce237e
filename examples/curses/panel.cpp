// Saturn in one window of an ncurses program.
#include <cell3d/app/curses.hpp>
#include <cell3d/app/frame_clock.hpp>
#include <cell3d/scenes/renderer.hpp>
#include <cell3d/scenes/saturn.hpp>
#include <cell3d/scenes/timeline.hpp>
#include <clocale>

#define NCURSES_NOMACROS
#include <curses.h>

int main() {
  std::setlocale(LC_ALL, "");
  initscr();
  start_color();
  use_default_colors();
  noecho();
  curs_set(0);
  keypad(stdscr, true);

  cell3d::Saturn saturn;
  cell3d::Renderer renderer(saturn, {.glyphs = saturn.glyphs(), .depth = cell3d::curses_depth()});
  cell3d::Timeline timeline{.view = saturn.home()};
  const cell3d::FrameClock clock(25);
  for (int key = 0; key != 'q'; key = getch()) {
    cell3d::steer(timeline.view, key);
    timeout(clock.milliseconds_to_next());
    WINDOW* inside = derwin(stdscr, LINES - 2, COLS - 2, 1, 1);
    if (inside == nullptr) continue;  // the screen is too small
    cell3d::Frame frame({getmaxx(inside), getmaxy(inside)});
    renderer.render(timeline.at(clock.seconds()), frame);
    cell3d::draw_frame(inside, frame);
    delwin(inside);
    box(stdscr, 0, 0);
    mvprintw(0, 2, " yaw %.0f, zoom %.2f; q quits ", timeline.view.yaw, timeline.view.zoom);
    touchwin(stdscr);
  }
  endwin();
}
