#include "replay/viewer/panel.h"

#include <fmt/format.h>

#include "replay/viewer/palette.h"
#include "runtime/text.h"
#include "runtime/utf8.h"

namespace agon::viewer {
namespace {

constexpr int longest_name = 20;
constexpr int chip_width = 5;  // with a blank on each side
constexpr int score_width = 7;
constexpr int fewest_notes = 12;  // rows that seats leave to them before taking two each
constexpr int note_step = 12;     // so that the layout holds still as notes change

}  // namespace

Panel::Panel(const ShownMatch& match, const render::Stage& stage, int chosen_seat, Seats marked)
    : match_(match), chosen_seat_(chosen_seat), marked_(marked) {
  for (int seat = 0; seat < stage.seats.size(); ++seat) {
    if (match.names[seat].empty()) continue;
    const render::SeatCaption& caption = stage.seats[seat];
    const Forfeit* forfeit = forfeit_of(match.forfeits, seat);
    const bool faulted = forfeit != nullptr;
    entries_.push_back({seat, match.simulation.outcome(seat).score, printable(match.names[seat]),
                        faulted ? fmt::format("fault: {}", name_of(forfeit->fault.kind))
                                : std::string(caption.note.text()),
                        caption.colour, caption.out || faulted});
    const int note_length = static_cast<int>(entries_.back().note.size()) + 2;
    note_width_ = std::max(note_width_, (note_length + note_step - 1) / note_step * note_step);
    name_width_ = std::clamp(width_of(entries_.back().name), name_width_, longest_name);
  }
}

int Panel::entry_width() const { return chip_width + name_width_ + score_width + note_width_; }
int Panel::columns_in(int width) const { return std::max(width / entry_width(), 1); }
bool Panel::notes_go_below(int width) const { return width < entry_width() - 2; }

int Panel::rows_for_seats(int width) const {
  return (static_cast<int>(entries_.size()) + columns_in(width) - 1) / columns_in(width);
}

std::size_t Panel::rows_for_notes() const {
  return match_.notes_rows > 0 ? match_.notes_rows : match_.notes.size();
}

int Panel::rows_for_gauges() const {
  return match_.gauges.empty() ? 0 : static_cast<int>(match_.gauges.size()) + 1;
}

int Panel::rows_for_all(int width) const {
  const int notes = static_cast<int>(rows_for_notes());
  return 1 + rows_for_seats(width) * (notes_go_below(width) ? 2 : 1) + rows_for_gauges() +
         (notes > 0 ? notes + 2 : 0);
}

int Panel::slack(int width) const {
  return width % entry_width() * (width > entry_width() ? 1 : 0);
}

std::vector<Panel::Entry> Panel::at_most(int count) const {
  std::vector<Entry> shown = entries_;
  if (std::ssize(shown) <= count) return shown;
  std::ranges::stable_sort(shown, std::greater{}, [this](const Entry& entry) {
    return std::pair(entry.seat == chosen_seat_, entry.score);
  });
  shown.resize(std::max(count, 0));
  return shown;
}

int Panel::draw_chip(Screen& screen, int x, int y, const Entry& entry) const {
  return screen.text(x, y, fmt::format("{:>2}{}", entry.seat, mark_of(entry.seat, marked_)),
                     {text_on(entry.colour), entry.colour});
}

void Panel::draw_entry(Screen& screen, Rectangle place, const Entry& entry) const {
  const Style style{entry.out ? ink::faint : ink::bright};
  const int name_room = std::clamp(place.width - chip_width - score_width, 0, name_width_);
  const int left = place.x + chip_width;
  const int right = place.x + place.width;
  if (entry.seat == chosen_seat_) screen.text(place.x, place.y, ">");
  draw_chip(screen, place.x + 1, place.y, entry);
  screen.text(left, place.y, entry.name, style, name_room);
  const int x = screen.text(left + name_room, place.y, fmt::format(" {:>6}", entry.score), style,
                            right - left - name_room);
  if (place.height > 1) {
    screen.text(left, place.y + 1, entry.note, {ink::faint}, right - left);
  } else if (x + 2 + std::ssize(entry.note) <= right) {
    screen.text(x + 2, place.y, entry.note, {ink::faint});
  }
}

void Panel::draw(Screen& screen, Rectangle area) const {
  const int columns = columns_in(area.width);
  const int kept =
      rows_for_gauges() +
      (match_.notes_are_needed ? std::min<int>(match_.notes.size(), fewest_notes) + 2 : 0);
  const int rows = std::min(rows_for_seats(area.width), std::max(area.height - kept, 1));
  const int height =
      notes_go_below(area.width) &&
              2 * rows + rows_for_gauges() + std::min<int>(rows_for_notes(), fewest_notes) <=
                  area.height
          ? 2
          : 1;
  const int top = area.y + (rows * height < area.height ? 1 : 0);
  const int width = std::min(area.width, entry_width());
  int index = 0;
  for (const Entry& entry : at_most(columns * rows)) {
    draw_entry(screen,
               {area.x + index % columns * width, top + index / columns * height, width, height},
               entry);
    ++index;
  }
  const auto from_row = [&](int y) {
    return Rectangle{area.x + 1, y, area.width - 1, area.y + area.height - y};
  };
  const int below = top + rows * height + 1;
  draw_gauges(screen, from_row(below));
  draw_notes(screen, from_row(below + rows_for_gauges()));
}

void Panel::draw_gauges(Screen& screen, Rectangle area) const {
  constexpr int label_width = 8;
  const int width = std::clamp(area.width - label_width - 5, 0, 20);
  for (int row = 0; row < std::min<int>(match_.gauges.size(), area.height); ++row) {
    const auto& [label, percent, colour] = match_.gauges[row];
    screen.text(area.x, area.y + row, label, {ink::faint}, label_width - 1);
    screen.gauge(area.x + label_width, area.y + row, width, percent, colour);
    screen.text(area.x + label_width + width, area.y + row, fmt::format("{:>4}", percent));
  }
}

void Panel::draw_notes(Screen& screen, Rectangle area) const {
  if (match_.notes.empty() || area.height < 2) return;
  const int end = area.y + area.height;
  if (!match_.notes_heading.empty()) {
    screen.text(area.x, area.y++, match_.notes_heading, {}, area.width);
  }
  const std::size_t count = std::min<std::size_t>(match_.notes.size(), end - area.y);
  for (const std::string_view line : std::span(match_.notes).last(count)) {
    screen.text(area.x, area.y++, line, {ink::faint}, area.width);
  }
}

int Panel::draw_in_a_row(Screen& screen, Rectangle row) const {
  constexpr int without_name = 10;
  const std::vector<Entry> shown = at_most(row.width / without_name);
  const int name_room = row.width / std::max(static_cast<int>(shown.size()), 1) - without_name;
  const int right = row.x + row.width;
  int x = row.x;
  for (const Entry& entry : shown) {
    const Style style{entry.out ? ink::faint : ink::bright, ink::bar};
    x = draw_chip(screen, x, row.y, entry);
    if (name_room >= 3) x = screen.text(x, row.y, " " + entry.name, style, name_room + 1);
    x = screen.text(x, row.y, fmt::format(" {:<3}  ", entry.score), style, right - x);
  }
  return x;
}

}  // namespace agon::viewer
