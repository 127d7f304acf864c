#pragma once

#include <string>
#include <vector>

#include "games/trek/server/messages.h"
#include "runtime/shape.h"

namespace agon::shared_trek {

// All that a client knows, from what its master has sent.
class ClientState {
 public:
  explicit ClientState(const Welcome& welcome)
      : settings(welcome.settings), tick_ms_(welcome.tick_ms) {}

  void take(const Roster& newer);
  void take(const trek::View& newer);
  void tell(std::string text);

  // Until then, the rest is empty.
  [[nodiscard]] bool has_view() const { return !view.players.empty(); }
  [[nodiscard]] bool over() const { return view.tick >= settings.max_ticks; }
  [[nodiscard]] const trek::Player& player() const { return view.players[view.seat]; }
  [[nodiscard]] std::string_view name(int ship) const { return roster.names[ship].text(); }
  [[nodiscard]] std::string side_name(int side) const;
  [[nodiscard]] render::Colour side_colour(int side) const;
  [[nodiscard]] render::Colour colour(int ship) const;
  [[nodiscard]] int planets_of(int side) const;
  // The ships that are in the game, best first.
  [[nodiscard]] std::vector<int> ranking() const;
  [[nodiscard]] int seconds(int ticks) const;
  // From the player's ship, or from where it was last.
  [[nodiscard]] trek::Offset offset_to(trek::Point place) const;
  // What happened last, while it is fresh.
  [[nodiscard]] std::string_view news() const;

  trek::Config settings;
  Roster roster;
  trek::View view;
  trek::Point centre;

 private:
  void report_changes(const trek::View& before);

  int tick_ms_;
  std::string news_;
  int news_tick_ = 0;
};

// A to Z, then a to f.
char planet_letter(int index);

}  // namespace agon::shared_trek
