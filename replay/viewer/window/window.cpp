#include "replay/viewer/window/window.h"

#include <SDL.h>

#include <cstring>
#include <thread>

#include "os/interrupt.h"
#include "replay/render/text.h"
#include "replay/viewer/palette.h"
#include "replay/viewer/scene_renderer.h"
#include "runtime/error.h"
#include "runtime/utf8.h"

namespace agon::viewer {
namespace {

constexpr Size first_size{1280, 720};
constexpr int line_height = render::character_height + 3;
constexpr int text_height = 8 * 2 * line_height;  // two bars and a short panel, in large text
constexpr auto longest_nap = std::chrono::milliseconds(5);

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

template <class T>
Owned<T> own(T* made, void (*destroy)(T*)) {
  if (made == nullptr) throw machine_failed("cannot open a window: {}.", SDL_GetError());
  return {made, destroy};
}

struct Video {
  Video() {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    // The frame is drawn already, and copying it needs no OpenGL.
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    // With no display, SDL falls back on a driver that shows nothing.
    if (SDL_Init(SDL_INIT_VIDEO) == 0 &&
        (SDL_getenv("SDL_VIDEODRIVER") != nullptr ||
         SDL_GetCurrentVideoDriver() != std::string_view("offscreen"))) {
      return;
    }
    SDL_Quit();
    throw bad_input(
        "there is no display for a window. Leave out --window to use the terminal, or set DISPLAY "
        "(over ssh, add -X).");
  }
  Video(const Video&) = delete;
  ~Video() { SDL_Quit(); }
};

std::optional<Key> named_key(const SDL_Keysym& pressed) {
  if (pressed.sym == SDLK_c && (pressed.mod & KMOD_CTRL) != 0) return key::close;
  switch (pressed.sym) {
    case SDLK_LEFT: return key::left;
    case SDLK_UP: return key::up;
    case SDLK_RIGHT: return key::right;
    case SDLK_DOWN: return key::down;
    case SDLK_HOME: return key::home;
    case SDLK_END: return key::end;
    case SDLK_PAGEUP: return key::page_up;
    case SDLK_PAGEDOWN: return key::page_down;
    case SDLK_BACKSPACE: return key::backspace;
    case SDLK_TAB: return key::tab;
    case SDLK_ESCAPE: return key::escape;
    case SDLK_KP_ENTER:
    case SDLK_RETURN: return key::enter;
    default: return std::nullopt;
  }
}

Key first_character(const char* utf8) {
  const auto lead = static_cast<unsigned char>(*utf8);
  const int length = std::countl_one(lead);
  Key character = lead & 0x7F >> length;
  for (int index = 1; index < length; ++index) character = character << 6 | (utf8[index] & 0x3F);
  return character;
}

std::optional<Key> key_of(const SDL_Event& event) {
  switch (event.type) {
    case SDL_QUIT: return key::close;
    case SDL_WINDOWEVENT: return key::redraw;
    case SDL_KEYDOWN: return named_key(event.key.keysym);
    case SDL_TEXTINPUT: return first_character(event.text.text);
    default: return std::nullopt;
  }
}

// Draws each frame in memory and then copies it to the window whole.
class Window final : public Screen {
 public:
  explicit Window(const ScreenOptions& options)
      : renderer_("sdl", options.engine), window_(open(options)) {}

  Size begin_frame() override {
    renderer_.begin_frame();
    Size size;
    SDL_GetWindowSize(window_.get(), &size.width, &size.height);
    // The largest text that leaves 80 by 24 characters, and stays small beside the scene.
    scale_ = std::max({1, std::min(size.width / 600, size.height / 330),
                       size.width >= 960 && size.height >= 528 ? 2 : 1});
    frame_ = render::FrameBuffer::layout(render::Format::chunky24, size.width, size.height, 0);
    pixels_.assign(frame_.size(), 0);
    frame_.pixels = pixels_.data();
    const Size cell = character();
    margin_ = {size.width % cell.width / 2, size.height % cell.height / 2};
    return {size.width / cell.width, size.height / cell.height};
  }

  void show() override {
    if (!coloured_) drain_colour();
    const auto drawn =
        own(SDL_CreateRGBSurfaceWithFormatFrom(frame_.pixels, frame_.width, frame_.height, 24,
                                               frame_.row_bytes, SDL_PIXELFORMAT_RGB24),
            SDL_FreeSurface);
    SDL_BlitSurface(drawn.get(), nullptr, SDL_GetWindowSurface(window_.get()), nullptr);
    SDL_UpdateWindowSurface(window_.get());
  }

  [[nodiscard]] Fit fit(const render::Stage& stage, Size room, const Look& look) const override {
    return {fit_camera(stage, look, room, character())};
  }

  void draw_scene(Rectangle area, const Look& look, const SceneBuilder& build) override {
    const Rectangle place = in_pixels(area);
    const Size size{std::min(place.width, frame_.width - place.x),
                    std::min(place.height, frame_.height - place.y)};
    renderer_.draw(size, look, build, [&](const render::FrameBuffer& picture) {
      for (int y = 0; y < picture.height; ++y) {
        std::memcpy(frame_.row(place.y + y) + std::ptrdiff_t{3} * place.x, picture.row(y),
                    std::size_t{3} * picture.width);
      }
    });
  }

  std::string take_repair_notice() override { return renderer_.take_repair_notice(); }

  // SDL's own waiting sends the window a message over a second connection. If the X server reads it
  // only after the window has closed, Xlib ends the program.
  std::optional<Key> next_key(Clock::time_point deadline) override {
    while (!interrupted()) {
      for (SDL_Event event; SDL_PollEvent(&event) == 1;) {
        if (const std::optional<Key> pressed = key_of(event)) return pressed;
      }
      if (Clock::now() >= deadline) return std::nullopt;
      std::this_thread::sleep_until(std::min(deadline, Clock::now() + longest_nap));
    }
    return key::close;
  }

  void use_colour(bool on) override { coloured_ = on; }

 private:
  static Owned<SDL_Window> open(const ScreenOptions& options) {
    SDL_Rect desktop{0, 0, first_size.width, first_size.height};
    SDL_GetDisplayUsableBounds(0, &desktop);
    const int width = std::min(first_size.width, desktop.w);
    int height = std::min(first_size.height, desktop.h);
    // A wide scene would leave much of the usual window empty.
    if (const std::optional<Size> shape = options.scene_shape) {
      const std::int64_t wanted = std::int64_t{width} * shape->height / shape->width + text_height;
      height = static_cast<int>(std::min<std::int64_t>(height, wanted));
    }
    return own(SDL_CreateWindow(options.title.c_str(), SDL_WINDOWPOS_CENTERED,
                                SDL_WINDOWPOS_CENTERED, width, height, SDL_WINDOW_RESIZABLE),
               SDL_DestroyWindow);
  }

  [[nodiscard]] Size character() const {
    return {render::character_width * scale_, line_height * scale_};
  }

  [[nodiscard]] Rectangle in_pixels(Rectangle area) const {
    const auto [width, height] = character();
    return {margin_.width + area.x * width, margin_.height + area.y * height, area.width * width,
            area.height * height};
  }

  void bar(int x, int y, double share, Style style) override {
    Rectangle place = in_pixels({x, y, 1, 1});
    render::fill(frame_, place, style.behind);
    const auto height = static_cast<int>(std::lround(share * place.height));
    render::fill(frame_, {place.x, place.y + place.height - height, place.width, height},
                 style.colour);
  }

  void gauge(int x, int y, int width, int percent, Colour colour) override {
    Rectangle place = in_pixels({x, y, width, 1});
    place.y += 2 * scale_;
    place.height -= 4 * scale_;
    render::fill(frame_, place, ink::bar);
    place.width = place.width * std::clamp(percent, 0, 100) / 100;
    render::fill(frame_, place, colour);
  }

  int put(int x, int y, std::string_view safe_line, Style style, int room) override {
    const std::string_view line = first_characters(safe_line, room);
    const int length = character_count(line);
    const Rectangle place = in_pixels({x, y, length, 1});
    render::fill(frame_, place, style.behind);
    render::draw_text(frame_, place.x + scale_ / 2, place.y + 2 * scale_, line, style.colour,
                      scale_);
    return x + length;
  }

  void drain_colour() {
    for (int y = 0; y < frame_.height; ++y) {
      std::uint8_t* pixel = frame_.row(y);
      for (int x = 0; x < frame_.width; ++x, pixel += 3) {
        std::memset(pixel, brightness({pixel[0], pixel[1], pixel[2]}), 3);
      }
    }
  }

  InterruptGuard guard_;
  SceneRenderer renderer_;
  Video video_;
  Owned<SDL_Window> window_;
  std::vector<std::uint8_t> pixels_;
  render::FrameBuffer frame_;
  Size margin_;
  int scale_ = 1;
  bool coloured_ = true;
};

}  // namespace

std::unique_ptr<Screen> open_window(const ScreenOptions& options) {
  return std::make_unique<Window>(options);
}

}  // namespace agon::viewer
