#include "replay/viewer/terminal/terminal.h"

#include "replay/render/braille.h"
#include "replay/render/cells.h"
#include "replay/viewer/projector.h"
#include "replay/viewer/terminal/device.h"
#include "replay/viewer/terminal/palette.h"

namespace agon::viewer {
namespace {

constexpr Size dots_per_character{render::braille_width, render::braille_height};

bool shows_cells(const render::Stage& stage, const Look& look) {
  return stage.grid.columns > 0 && !look.tilted && !look.dots;
}

Size board_size(const render::Grid& grid) { return {grid.columns * grid.characters, grid.rows}; }

// Where a board begins along one axis of its room.
int board_offset(int board, int room, int focus, int scroll, bool centred) {
  if (centred) return room / 2 - focus;
  if (board <= room) return (room - board) / 2;
  return std::clamp(room / 2 - focus - scroll, room - board - 1, 1);
}

// For a terminal without Unicode: a character with its weight where the dots are.
char32_t ascii_for(char32_t braille) {
  const bool upper = (braille & 0x1B) != 0;
  const bool lower = (braille & 0xE4) != 0;
  const int dots = std::popcount(braille & 0xFFU);
  if (upper && lower) return dots > 5 ? '#' : dots > 3 ? '+' : ':';
  return upper ? (dots > 2 ? '"' : '\'') : (dots > 2 ? 'o' : '.');
}

class Terminal final : public Screen {
 public:
  explicit Terminal(const ScreenOptions& options)
      : projector_("term", options.engine), device_(options.terminal_type) {}

  Size begin_frame() override {
    projector_.begin_frame();
    return device_.begin_frame();
  }
  void show() override { device_.show(); }
  std::string take_repair_notice() override { return projector_.take_repair_notice(); }
  std::optional<Key> next_key(Clock::time_point deadline) override {
    return device_.next_key(deadline);
  }
  void use_colour(bool on) override { device_.use_colour(on); }
  [[nodiscard]] bool has_unicode() const override { return device_.has_unicode(); }

  [[nodiscard]] Fit fit(const render::Stage& stage, Size room, const Look& look) const override {
    if (!shows_cells(stage, look)) return {fit_camera(stage, look, room, dots_per_character)};
    const Size board = board_size(stage.grid);
    return {{std::min(board.width + 2, room.width), std::min(board.height + 2, room.height)},
            board.width > room.width || board.height > room.height};
  }

  void draw_scene(Rectangle area, const Look& look, const SceneBuilder& build) override {
    scene_.clear();
    build(scene_);
    if (shows_cells(scene_, look)) return draw_cells(area, look);
    projector_.project({area.width * render::braille_width, area.height * render::braille_height},
                       look, build,
                       [&](const render::FrameBuffer& buffer) { draw_dots(area, buffer); });
  }

 private:
  int put(int x, int y, std::string_view safe_line, Style style, int room) override {
    return x + device_.put(x, y, safe_line, style, room);
  }

  void draw_dots(Rectangle area, const render::FrameBuffer& buffer) {
    for (int y = 0; y < area.height; ++y) {
      for (int x = 0; x < area.width; ++x) {
        const auto [character, colour] = render::braille_cell(buffer, x, y);
        if (colour == 0) continue;
        device_.put(area.x + x, area.y + y,
                    device_.has_unicode() ? character : ascii_for(character),
                    {render::vga_colours[colour]});
      }
    }
  }

  void draw_cells(Rectangle area, const Look& look) {
    const render::CharacterCells board = render::character_cells(scene_);
    const std::optional<render::Point> seat = find_seat(scene_, look.follow);
    // A seat that is out for a while leaves the view where it was.
    if (seat || look.follow < 0) focus_ = seat;
    const render::Point focus = focus_.value_or(scene_.overhead.target);
    const int left = board_offset(board.columns, area.width,
                                  focus.x * scene_.grid.characters / render::cell_size,
                                  look.scroll.width, look.centred);
    const int top = board_offset(board.rows, area.height, focus.y / render::cell_size,
                                 look.scroll.height, look.centred);
    for (int y = std::max(-1, -top); y <= board.rows && top + y < area.height; ++y) {
      for (int x = std::max(-1, -left); x <= board.columns && left + x < area.width; ++x) {
        draw_cell(area.x + left + x, area.y + top + y, board, x, y);
      }
    }
  }

  // The cells just outside the board are its frame.
  void draw_cell(int x, int y, const render::CharacterCells& board, int column, int row) {
    const int across = column < 0 ? 0 : column < board.columns ? 1 : 2;
    const int down = row < 0 ? 0 : row < board.rows ? 1 : 2;
    if (across != 1 || down != 1) {
      const std::u32string_view frame = device_.has_unicode() ? U"┌─┐│ │└─┘" : U"+-+| |+-+";
      device_.put(x, y, frame[3 * down + across], {ink::accent});
      return;
    }
    const auto [character, colour, filled] = board.at(column, row);
    const Style on_colour{is_light(colour) ? ink::dark : ink::bright, colour};
    device_.put(x, y, character,
                filled ? on_colour : Style{character == ' ' ? ink::bright : colour});
  }

  Projector projector_;
  TerminalDevice device_;
  std::vector<render::Object> objects_{render::default_max_objects};
  render::Scene scene_{objects_};
  std::optional<render::Point> focus_;
};

}  // namespace

std::unique_ptr<Screen> open_terminal(const ScreenOptions& options) {
  return std::make_unique<Terminal>(options);
}

}  // namespace agon::viewer
