#include "replay/viewer/terminal/terminal.h"

#include <cmath>

#include "replay/render/braille.h"
#include "replay/render/cells.h"
#include "replay/viewer/palette.h"
#include "replay/viewer/scene_renderer.h"
#include "replay/viewer/terminal/device.h"

namespace agon::viewer {
namespace {

using Palette = std::array<Colour, render::vga_colours.size()>;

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

// The engine draws dots in VGA colours. Unshaded, each that stands for a seat can be its own.
Palette palette_for(const render::Stage& stage) {
  Palette palette = render::vga_colours;
  for (int seat = stage.seats.size() - 1; seat >= 0; --seat) {
    const Colour colour = stage.seats[seat].colour;
    const int index = render::nearest_vga_colour(colour);
    const Colour vga = render::vga_colours[index];
    // Greys and white are also the colours of rims and of what is neutral.
    if (vga.r != vga.g || vga.g != vga.b) palette[index] = colour;
  }
  return palette;
}

// Writes a mark on the blocks of a colour. A head that has no body yet keeps its arrow, and the
// mark goes next to it.
void add_marks(render::CharacterCells& board, Colour colour, char mark) {
  std::optional<int> head;
  bool has_body = false;
  for (int place = 0; place < std::ssize(board.cells); ++place) {
    render::CharacterCell& cell = board.cells[place];
    if (!cell.filled || cell.colour != colour) continue;
    if (cell.character == ' ') {
      cell.character = mark;
      has_body = true;
    } else {
      head = place;
    }
  }
  if (has_body || !head || board.rows < 2) return;
  render::CharacterCell& next =
      board.cells[*head + (*head < board.columns ? 1 : -1) * board.columns];
  if (next.character == ' ' && !next.filled) next = {mark, colour};
}

class Terminal final : public Screen {
 public:
  explicit Terminal(const ScreenOptions& options)
      : renderer_("term", options.engine), device_(options.terminal_type) {}

  Size begin_frame() override {
    renderer_.begin_frame();
    return device_.begin_frame();
  }
  void show() override { device_.show(); }
  std::string take_repair_notice() override { return renderer_.take_repair_notice(); }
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

  [[nodiscard]] bool shows_marks(const render::Stage& stage, const Look& look) const override {
    return shows_cells(stage, look);
  }

  void draw_scene(Rectangle area, const Look& look, const SceneBuilder& build) override {
    scene_.clear();
    build(scene_);
    if (shows_cells(scene_, look)) return draw_cells(area, look);
    const auto build_for_dots = [&](render::Scene& scene) {
      build(scene);
      // From above, shading only scatters a piece over several of the sixteen colours.
      if (!look.tilted) scene.ambient = 255;
      drawn_ = &scene;
    };
    renderer_.draw({area.width * render::braille_width, area.height * render::braille_height}, look,
                   build_for_dots, [&](const render::FrameBuffer& buffer) {
                     draw_dots(area, buffer,
                               look.tilted ? render::vga_colours : palette_for(*drawn_));
                     if (!look.tilted) draw_labels(area, buffer);
                   });
  }

 private:
  int put(int x, int y, std::string_view safe_line, Style style, int room) override {
    return x + device_.put(x, y, safe_line, style, room);
  }

  void draw_dots(Rectangle area, const render::FrameBuffer& buffer, const Palette& palette) {
    for (int y = 0; y < area.height; ++y) {
      for (int x = 0; x < area.width; ++x) {
        const auto [character, colour] = render::braille_cell(buffer, x, y);
        if (colour == 0) continue;
        device_.put(area.x + x, area.y + y,
                    device_.has_unicode() ? character : ascii_for(character), {palette[colour]});
      }
    }
  }

  // On a map that has no grid, the glyphs of objects that are too small for a dot.
  void draw_labels(Rectangle area, const render::FrameBuffer& buffer) {
    const render::Camera& camera = drawn_->overhead;
    if (drawn_->grid.columns > 0 || camera.heading != 0) return;
    const double zoom =
        std::min(1.0 * buffer.width / camera.width, 1.0 * buffer.height / camera.height);
    const render::Object* last = nullptr;
    int x = 0;
    for (const render::Object& object : drawn_->objects()) {
      if (object.scale.x > 1 || object.shape->glyphs[0].text.empty()) continue;
      const auto place = [&](int offset, int pixels, int per_character) {
        return static_cast<int>(std::floor((pixels / 2.0 + offset * zoom) / per_character));
      };
      // Glyphs in one place follow each other, as the digits of a number do.
      if (last == nullptr || last->position != object.position) {
        x = place(object.position.x - camera.target.x, buffer.width, render::braille_width);
      }
      last = &object;
      const int y =
          place(object.position.y - camera.target.y, buffer.height, render::braille_height);
      if (x < 0 || y < 0 || y >= area.height) continue;
      x += device_.put(area.x + x, area.y + y, object.shape->glyphs[0].text, {object.colour},
                       area.width - x);
    }
  }

  void draw_cells(Rectangle area, const Look& look) {
    render::CharacterCells board = render::character_cells(scene_);
    for (const int marked : look.marked)
      add_marks(board, scene_.seats[marked].colour, mark_of(marked, look.marked));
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
    const Style on_colour{text_on(colour), colour};
    device_.put(x, y, character,
                filled ? on_colour : Style{character == ' ' ? ink::bright : colour});
  }

  SceneRenderer renderer_;
  TerminalDevice device_;
  std::vector<render::Object> objects_{render::default_max_objects};
  render::Scene scene_{objects_};
  const render::Scene* drawn_ = nullptr;  // the renderer's
  std::optional<render::Point> focus_;
};

}  // namespace

std::unique_ptr<Screen> open_terminal(const ScreenOptions& options) {
  return std::make_unique<Terminal>(options);
}

}  // namespace agon::viewer
