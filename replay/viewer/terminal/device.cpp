#include "replay/viewer/terminal/device.h"

#include <langinfo.h>
#include <poll.h>
#include <unistd.h>

#include <clocale>
#include <csignal>
#include <cwchar>

#include "replay/viewer/palette.h"
#include "runtime/error.h"
#include "runtime/text.h"
#include "runtime/utf8.h"

#define NCURSES_NOMACROS
#include <curses.h>

#include "os/this_process.h"

namespace agon::viewer {
namespace {

constexpr std::array fatal_signals{SIGQUIT, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
pid_t owner = 0;  // forks inherit the handler, but the terminal is not theirs

void restore_and_die(int signal) {
  if (getpid() == owner) endwin();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

bool choose_unicode(std::string_view terminal_type) {
  if (terminal_type.starts_with("vt")) return false;
  // Containers often have no locale, in front of a terminal that speaks UTF-8.
  const char* locale = std::setlocale(LC_CTYPE, "");
  if ((locale == nullptr || locale == std::string_view("C")) &&
      environment_variable("LC_ALL").empty()) {
    std::setlocale(LC_CTYPE, "C.UTF-8");
  }
  return nl_langinfo(CODESET) == std::string_view("UTF-8");
}

std::optional<Key> function_key(wint_t code) {
  switch (code) {
    case KEY_LEFT: return key::left;
    case KEY_UP: return key::up;
    case KEY_RIGHT: return key::right;
    case KEY_DOWN: return key::down;
    case KEY_HOME: return key::home;
    case KEY_END: return key::end;
    case KEY_PPAGE: return key::page_up;
    case KEY_NPAGE: return key::page_down;
    case KEY_BACKSPACE: return key::backspace;
    case KEY_ENTER: return key::enter;
    case KEY_RESIZE: return key::redraw;
    default: return std::nullopt;
  }
}

}  // namespace

TerminalDevice::TerminalDevice(const std::string& terminal_type) {
  if (isatty(STDIN_FILENO) == 0 || isatty(STDOUT_FILENO) == 0) {
    throw bad_input(
        "this needs a terminal for its input and output. Run it in one, with no pipe or "
        "redirection (over ssh, add -t).");
  }
  const std::string type(terminal_type.empty() ? environment_variable("TERM") : terminal_type);
  unicode_ = choose_unicode(type);
  screen_ = newterm(type.c_str(), stdout, stdin);
  if (screen_ == nullptr) {
    throw bad_input(
        "the terminal type '{}' is not in terminfo. Set TERM to one that is, such as "
        "xterm-256color or vt100.",
        excerpt(type));
  }
  if (tigetstr("cup") == nullptr) {
    endwin();
    delscreen(screen_);
    throw bad_input(
        "the terminal type '{}' cannot move the cursor. Set TERM to one that can, such as "
        "xterm-256color or vt100.",
        excerpt(type));
  }
  owner = getpid();
  for (const int signal : fatal_signals) std::signal(signal, restore_and_die);
  cbreak();
  noecho();
  curs_set(0);
  keypad(stdscr, true);
  nodelay(stdscr, true);
  leaveok(stdscr, true);
  typeahead(-1);
  set_escdelay(25);
  coloured_ = has_colours_ = environment_variable("NO_COLOR").empty() && has_colors() &&
                             start_color() == OK && use_default_colors() == OK;
}

TerminalDevice::~TerminalDevice() {
  flushinp();
  endwin();
  delscreen(screen_);
  for (const int signal : fatal_signals) std::signal(signal, SIG_DFL);
}

Size TerminalDevice::begin_frame() {
  const Size size{getmaxx(stdscr), getmaxy(stdscr)};
  const std::string blanks(size.width, ' ');
  for (int y = 0; y < size.height; ++y) put(0, y, blanks, {}, size.width);
  return size;
}

void TerminalDevice::set_style(Style style) const {
  if (!coloured_) {
    wattr_set(stdscr, is_light(style.behind) ? A_REVERSE : A_NORMAL, 0, nullptr);
    return;
  }
  const int behind = palette_index(style.behind, COLORS);
  int front = palette_index(style.colour, COLORS);
  // Few colours can make the two the same.
  if (front == behind) front = palette_index(behind == 0 ? ink::bright : ink::dark, COLORS);
  int pair = alloc_pair(front, behind);
  wattr_set(stdscr, A_NORMAL, 0, &pair);
}

int TerminalDevice::put(int x, int y, char32_t character, Style style) {
  return put(x, y, key_name(static_cast<Key>(character)), style, 1);
}

int TerminalDevice::put(int x, int y, std::string_view line, Style style, int room) {
  room = std::min(room, getmaxx(stdscr) - x);
  std::wstring wide;
  int used = 0;
  while (!line.empty()) {
    auto character = static_cast<wchar_t>(take_character(line));
    // ncurses places characters by the locale's widths, and cannot show one that the locale lacks.
    if (wcwidth(character) < 0 || character == 0) character = L'?';
    if (used + wcwidth(character) > room) break;
    used += wcwidth(character);
    wide += character;
  }
  set_style(style);
  mvwaddnwstr(stdscr, y, x, wide.data(), static_cast<int>(wide.size()));
  return used;
}

void TerminalDevice::show() { wrefresh(stdscr); }

std::optional<Key> TerminalDevice::next_key(Clock::time_point deadline) {
  using namespace std::chrono_literals;
  while (!interrupted()) {
    wint_t code = 0;
    const int kind = wget_wch(stdscr, &code);
    if (kind == OK) return code == '\b' ? key::backspace : static_cast<Key>(code);
    if (kind == KEY_CODE_YES) {
      if (const std::optional<Key> pressed = function_key(code)) return pressed;
      continue;
    }
    // Short naps, since a signal that comes just before one does not end it.
    const Clock::duration nap = std::clamp<Clock::duration>(deadline - Clock::now(), 0ms, 250ms);
    const timespec time{0, std::chrono::nanoseconds(nap).count()};
    pollfd input{STDIN_FILENO, POLLIN};
    const int ready = ppoll(&input, 1, &time, nullptr);
    if ((input.revents & (POLLHUP | POLLERR | POLLNVAL)) != 0) break;
    if (ready == 0 && Clock::now() >= deadline) return std::nullopt;
  }
  return key::close;
}

}  // namespace agon::viewer
