// Saturn in one window of an ncurses program.
#include <cell3d/app/curses.hpp>
#include <cell3d/scenes/renderer.hpp>
#include <cell3d/scenes/saturn.hpp>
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
  timeout(40);

  cell3d::Saturn saturn;
  cell3d::Renderer renderer(saturn, {.glyphs = saturn.glyphs(), .depth = cell3d::curses_depth()});
  cell3d::Shot shot{.view = saturn.home()};
  for (int key = 0; key != 'q'; key = getch(), shot.time += 0.04) {
    cell3d::steer(shot.view, key);
    WINDOW* inside = derwin(stdscr, LINES - 2, COLS - 2, 1, 1);
    if (inside == nullptr) continue;  // the screen is too small
    cell3d::Frame frame({getmaxx(inside), getmaxy(inside)});
    renderer.render(shot, frame);
    cell3d::draw_frame(inside, frame);
    delwin(inside);
    box(stdscr, 0, 0);
    mvprintw(0, 2, " yaw %.0f, zoom %.2f; q quits ", shot.view.yaw, shot.view.zoom);
    touchwin(stdscr);
  }
  endwin();
}
