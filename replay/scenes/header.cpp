#include "replay/scenes/header.h"

#include "replay/render/text.h"
#include "replay/scenes/props.h"
#include "runtime/utf8.h"

namespace agon {
namespace {

using render::character_width;
using render::rgb;
using scenes::write;

constexpr render::Colour bright = rgb(0xFFFFFF);
constexpr render::Colour faint = rgb(0x9999A8);
constexpr int longest_name = 20;
constexpr int chip_length = 3;
constexpr int score_length = 7;
constexpr int note_length = 21;

}  // namespace

Header::Header(std::vector<std::string> names, int width) : names_(std::move(names)) {
  // A live game has seats in which nobody sat.
  while (names_.size() > 1 && names_.back().empty()) names_.pop_back();
  const int seats = static_cast<int>(names_.size());
  for (const std::string& name : names_) {
    name_length_ = std::clamp(character_count(name), name_length_, longest_name);
  }
  // The largest text that needs few rows. A crowd goes without notes.
  const int needed = chip_length + name_length_ + score_length;
  const int wanted = needed + (seats <= 4 ? note_length : 1);
  for (scale_ = width < 440 ? 1 : std::max(2, width / 560);; --scale_) {
    const int characters = (width - 2 * margin()) / (character_width * scale_);
    columns_ = std::clamp(characters / wanted, 1, seats);
    rows_ = (seats + columns_ - 1) / columns_;
    columns_ = (seats + rows_ - 1) / rows_;
    entry_length_ = characters / columns_;
    if (scale_ == 1 || (rows_ <= 4 && entry_length_ >= needed)) break;
  }
  name_length_ = std::clamp(entry_length_ - chip_length - score_length, 0, name_length_);
}

void Header::draw(const render::FrameBuffer& buffer, const render::Scene& scene,
                  const Simulation& simulation, int tick) const {
  const int step = character_width * scale_;
  FixedString<96> text;
  write(text, "tick {}", tick);
  const int tick_x = buffer.width - margin() - text.size() * step;
  draw_text(buffer, tick_x, margin(), text.text(), faint, scale_);
  write(text, "{}  {}", simulation.game().name, scene.status.text());
  draw_text(buffer, margin(), margin(),
            first_characters(text.text(), (tick_x - margin()) / step - 1), faint, scale_);
  for (int seat = 0; seat < std::ssize(names_); ++seat) {
    draw_seat(buffer, seat, scene.seats[seat], simulation.outcome(seat).score);
  }
}

void Header::draw_seat(const render::FrameBuffer& buffer, int seat,
                       const render::SeatCaption& caption, std::int64_t score) const {
  const int step = character_width * scale_;
  const int left = margin() + seat % columns_ * entry_length_ * step;
  const int y = margin() + (1 + seat / columns_) * line_height();
  const auto put = [&](int column, std::string_view text, int room, render::Colour colour) {
    draw_text(buffer, left + column * step, y, first_characters(text, room), colour, scale_);
  };

  FixedString<24> text;
  write(text, "{}", seat);
  fill(buffer, {left, y - scale_, 2 * step + scale_, 9 * scale_}, caption.colour);
  draw_text(buffer, left + scale_ + (2 - text.size()) * step / 2, y, text.text(), {}, scale_);
  put(chip_length, names_[seat], name_length_, caption.out ? faint : bright);

  const int score_column = chip_length + name_length_ + 1;
  write(text, "{}", score);
  put(score_column, text.text(), text.size(), caption.out ? faint : bright);
  const int note_column = score_column + std::max(score_length - 1, text.size() + 1);
  if (caption.note.size() + 1 < entry_length_ - note_column) {
    put(note_column, caption.note.text(), caption.note.size(), faint);
  }
}

}  // namespace agon
