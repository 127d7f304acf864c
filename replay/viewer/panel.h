#pragma once

#include "replay/viewer/pane.h"

namespace agon::viewer {

// The names, scores and notes of a match, in as many columns as there is room for.
class Panel {
 public:
  Panel(const ShownMatch& match, const render::Stage& stage, int chosen_seat, Seats marked);

  [[nodiscard]] int rows_for_seats(int width) const;
  [[nodiscard]] int rows_for_all(int width) const;
  // How much narrower it could be with no more rows.
  [[nodiscard]] int slack(int width) const;

  void draw(Screen& screen, Rectangle area) const;
  // As many names and scores as fit. Returns the x that follows them.
  int draw_in_a_row(Screen& screen, Rectangle row) const;

 private:
  struct Entry {
    int seat;
    std::int64_t score;
    std::string name;
    std::string note;
    Colour colour;
    bool out;
  };

  [[nodiscard]] int entry_width() const;
  [[nodiscard]] std::size_t rows_for_notes() const;
  [[nodiscard]] int rows_for_gauges() const;
  [[nodiscard]] int columns_in(int width) const;
  [[nodiscard]] bool notes_go_below(int width) const;
  // The best, if not all can be shown, and always the chosen seat; in order of seat if all can.
  [[nodiscard]] std::vector<Entry> at_most(int count) const;
  int draw_chip(Screen& screen, int x, int y, const Entry& entry) const;
  void draw_entry(Screen& screen, Rectangle place, const Entry& entry) const;
  void draw_gauges(Screen& screen, Rectangle area) const;
  void draw_notes(Screen& screen, Rectangle area) const;

  const ShownMatch& match_;
  int chosen_seat_;
  Seats marked_;
  std::vector<Entry> entries_;
  int name_width_ = 1;
  int note_width_ = 0;
};

}  // namespace agon::viewer
