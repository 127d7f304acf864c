#include "replay/viewer/viewer.h"

#include <fmt/format.h>

#include <cassert>

#include "os/interrupt.h"
#include "runtime/utf8.h"

namespace agon::viewer {
namespace {

void draw_status_bar(Screen& screen, Size size, const StatusBar& status) {
  const int room = size.width - width_of(status.state) - 4;
  std::string_view hints = status.hints;
  while (!hints.empty() && width_of(hints) > room) {
    const std::size_t gap = hints.rfind("  ");
    hints = hints.substr(0, gap == std::string_view::npos ? 0 : gap);
  }
  const std::string line = fmt::format(" {}  {:>{}} ", status.state, hints, std::max(room, 0));
  const auto filled =
      static_cast<int>(std::int64_t{size.width} * status.progress / std::max(status.whole, 1));
  screen.text(0, size.height - 1, line, {.behind = ink::bar});
  screen.text(0, size.height - 1, line, {.behind = ink::accent}, filled);
}

}  // namespace

std::string Viewer::run(std::string_view name, ScreenOptions screen, const ConsoleOptions& commands,
                        std::string said, const std::function<void()>& loop) {
  viewpoint.look.tilted = screen.engine.tilted();
  add_line(said, console.start(name, commands));
  if (console.quitting || interrupted()) return said;
  screen.scene_shape = scene_shape_;
  const std::unique_ptr<Screen> opened = screen.open();
  add_line(said, opened->take_repair_notice());
  console.overlay.say(said);
  screen_ = opened.get();
  loop();
  screen_ = nullptr;
  return {};
}

// Side by side, unless one above the other shows more.
void Viewer::draw_pair(Size size, std::span<const ShownMatch> matches) {
  const Size beside{(size.width - 1) / 2, size.height};
  const Size stacked{size.width, size.height / 2};
  const auto worth = [&](Size room) {
    const Fit fit = pane_.fit(*screen_, room, matches[0].simulation, viewpoint);
    return fit.scrolls ? 0 : fit.size.width;
  };
  const auto [width, height] = worth(stacked) > worth(beside) + 2 ? stacked : beside;
  pane_.draw(*screen_, {0, 0, width, height}, matches[0], viewpoint);
  pane_.draw(*screen_, {size.width - width, size.height - height, width, height}, matches[1],
             viewpoint);
}

void Viewer::draw(std::span<const ShownMatch> matches, const StatusBar& status,
                  const Dialog& dialog) {
  assert(screen_ != nullptr && (matches.size() == 1 || matches.size() == 2));
  screen_->use_colour(viewpoint.coloured);
  const Size size = screen_->begin_frame();
  if (matches.size() == 1) {
    pane_.draw(*screen_, {0, 0, size.width, size.height - 1}, matches[0], viewpoint);
  } else {
    draw_pair({size.width, size.height - 1}, matches);
  }
  draw_status_bar(*screen_, size, status);
  if (!dialog.text.empty() && !(dialog.repeats_the_panel && viewpoint.panel_shown)) {
    draw_box(*screen_, size, dialog.text, dialog.footer);
  }
  console.draw(*screen_, size);
  screen_->show();
}

}  // namespace agon::viewer
