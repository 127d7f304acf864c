#include "games/trek/console/client_state.h"

#include <fmt/format.h>

#include <utility>

#include "runtime/scene.h"

namespace agon::shared_trek {

char planet_letter(int index) {
  return static_cast<char>(index < 26 ? 'A' + index : 'a' + index - 26);
}

void ClientState::take(const Roster& newer) {
  if (newer.game != roster.game) {
    view = {};
    news_tick_ = 0;
    if (roster.game != 0) tell(fmt::format("Game {} begins.", newer.game));
  }
  roster = newer;
}

void ClientState::take(const trek::View& newer) {
  const trek::View before = std::exchange(view, newer);
  if (view.me) centre = view.me->position;
  if (before.players.empty()) {
    news_tick_ = view.tick;
  } else {
    report_changes(before);
  }
}

void ClientState::tell(std::string text) {
  news_ = std::move(text);
  news_tick_ = view.tick;
}

// What concerns the player is told last, and so stays.
void ClientState::report_changes(const trek::View& before) {
  for (int index = 0; index < view.planets.size(); ++index) {
    const int owner = view.planets[index].owner;
    if (owner == before.planets[index].owner || owner == trek::neutral) continue;
    tell(fmt::format("{} took planet {}.", side_name(owner), planet_letter(index)));
  }
  for (int ship = 0; ship < view.players.size(); ++ship) {
    const trek::Player& was = before.players[ship];
    const trek::Player& is = view.players[ship];
    if (is.present != was.present) {
      tell(fmt::format("{} {}.", name(ship), is.present ? "joined" : "left"));
    } else if (is.deaths > was.deaths) {
      tell(fmt::format("{} was destroyed.", name(ship)));
    }
  }
  if (player().kills > before.players[view.seat].kills) tell(news_ + " The kill is yours.");
}

std::string_view ClientState::news() const {
  return seconds(view.tick - news_tick_) <= 8 ? news_ : std::string_view();
}

std::string ClientState::side_name(int side) const {
  return settings.teams > 0 ? fmt::format("Team {}", side) : std::string(name(side));
}

render::Colour ClientState::side_colour(int side) const {
  return side == trek::neutral ? render::rgb(0x9E9E9E) : render::seat_colour(side);
}

render::Colour ClientState::colour(int ship) const { return side_colour(view.players[ship].side); }

int ClientState::planets_of(int side) const {
  return static_cast<int>(std::ranges::count(view.planets, side, &trek::Planet::owner));
}

std::vector<int> ClientState::ranking() const {
  std::vector<int> ships;
  for (int ship = 0; ship < view.players.size(); ++ship) {
    if (view.players[ship].present) ships.push_back(ship);
  }
  std::ranges::sort(ships, {}, [&](int ship) {
    return std::array{-view.players[ship].score, -view.players[ship].kills, ship};
  });
  return ships;
}

int ClientState::seconds(int ticks) const { return (ticks * tick_ms_ + 999) / 1000; }

trek::Offset ClientState::offset_to(trek::Point place) const {
  return trek::Torus{view.size}.offset(centre, place);
}

}  // namespace agon::shared_trek
