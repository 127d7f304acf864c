#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "os/pace.h"
#include "replay/render/renderer.h"
#include "replay/viewer/keys.h"

namespace agon::viewer {

using render::Colour;
using render::Rectangle;
using render::Size;

namespace ink {
inline constexpr Colour bright = render::rgb(0xFFFFFF);
inline constexpr Colour faint = render::rgb(0xA8A8B4);
inline constexpr Colour warning = render::rgb(0xFFD75F);
inline constexpr Colour dim = render::rgb(0x585870);
inline constexpr Colour dark = render::rgb(0x000000);
inline constexpr Colour bar = render::rgb(0x262630);
inline constexpr Colour accent = render::rgb(0x5A64A0);
}  // namespace ink

struct Style {
  Colour colour = ink::bright;
  Colour behind = ink::dark;  // without colours, a light one shows as reverse video
};

// How a scene is shown.
struct Look {
  bool tilted = false;  // through the 3D camera
  bool paused = false;  // for the `dim` modules
  bool dots = false;    // in a terminal, braille even if the scene has a grid
  // A board that is too large for a terminal scrolls to keep this seat in sight, if there is one,
  // and then by `scroll` characters.
  int follow = -1;
  Size scroll;
  bool centred = false;  // keeps `follow` in the middle, on any screen
  Seats marked;  // where pieces are only blocks of colour, these seats' bear their `mark_of`
};

// The character of one of the marked seats, or else a blank.
inline char mark_of(int seat, Seats marked) {
  constexpr std::string_view marks = "@%&$";
  if (!marked.contains(seat)) return ' ';
  return marks[(marked & Seats::first(seat)).size() % marks.size()];
}

// The room that a scene would take.
struct Fit {
  Size size;
  bool scrolls = false;
};

// Fills an empty scene.
using SceneBuilder = std::function<void(render::Scene&)>;

// A terminal or a window. Places and sizes count characters, and all drawing is clipped.
//
//   const Size size = screen->begin_frame();
//   screen->draw_scene({0, 1, size.width, size.height - 1}, {}, build);
//   screen->text(0, 0, "tick 12");
//   screen->show();
//   if (const auto pressed = screen->next_key(pace.next())) ...
class Screen {
 public:
  virtual ~Screen() = default;

  // Starts a blank frame, and returns its size.
  virtual Size begin_frame() = 0;
  virtual void show() = 0;

  // One line of UTF-8, cut to `room` columns. Control characters become escapes. Returns the x
  // that follows it.
  int text(int x, int y, std::string_view line, Style style = {}, int room = 10'000);
  void fill(Rectangle area, Colour colour);
  // Fills this share of one character's place, from the bottom up.
  virtual void bar(int x, int y, double share, Style style);
  // Fills this much of `width` places, from the left.
  virtual void gauge(int x, int y, int width, int percent, Colour colour);

  // In the middle of `area`, as large as it allows. Throws bad input if the modules that the user
  // chose cannot be made to work.
  virtual void draw_scene(Rectangle area, const Look& look, const SceneBuilder& build) = 0;
  [[nodiscard]] virtual Fit fit(const render::Stage& stage, Size room, const Look& look) const = 0;
  [[nodiscard]] virtual bool shows_marks(const render::Stage& /*stage*/,
                                         const Look& /*look*/) const {
    return false;
  }
  // Tells once of a repair to the modules that the user chose; otherwise empty.
  virtual std::string take_repair_notice() = 0;

  // Nothing if no key comes by then. To wait for other things too, poll standard input with them
  // and pass a time that has gone.
  virtual std::optional<Key> next_key(Clock::time_point deadline) = 0;

  virtual void use_colour(bool on) = 0;
  // Whether text may hold lines, arrows and braille.
  [[nodiscard]] virtual bool has_unicode() const { return false; }

 protected:
  virtual int put(int x, int y, std::string_view safe_line, Style style, int room) = 0;
};

struct ScreenOptions;

// Throws an Error that says what to do if there is no usable terminal or display. Destroying the
// screen restores the terminal, as does a crash. Only one can be open at a time.
using ScreenOpener = std::unique_ptr<Screen> (*)(const ScreenOptions& options);

struct ScreenOptions {
  ScreenOpener opener = nullptr;  // only the program that links ncurses and SDL has one
  bool window = false;
  std::string title = "agon";       // of a window
  std::optional<Size> scene_shape;  // in any unit, if a window should open to fit it
  std::string terminal_type;        // a name from terminfo; empty for $TERM
  render::EngineOptions engine;

  [[nodiscard]] std::unique_ptr<Screen> open() const { return opener(*this); }
};

}  // namespace agon::viewer
