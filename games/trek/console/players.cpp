#include "games/trek/console/players.h"

#include <fmt/format.h>

namespace agon::shared_trek {
namespace {

void draw_player(Screen& screen, Rectangle row, const ClientState& now, int ship,
                 std::string_view figures) {
  const bool own = ship == now.view.seat;
  const Colour colour = now.colour(ship);
  const Colour text = !now.view.players[ship].alive ? dim : own ? ink::bright : ink::faint;
  screen.text(row.x, row.y, fmt::format("{:2}", ship),
              own ? Style{ink::dark, colour} : Style{colour});
  const int end = row.x + row.width - static_cast<int>(figures.size()) - 1;
  const int x = screen.text(row.x + 3, row.y, now.name(ship), {text}, end - row.x - 3);
  if (now.roster.bots[ship] && x + 4 <= end) screen.text(x + 1, row.y, "bot", {dim});
  draw_right(screen, row.x + row.width, row.y, figures, {text});
}

}  // namespace

void draw_leaders(Screen& screen, Rectangle area, const ClientState& now) {
  std::vector<int> ships = now.ranking();
  if (std::ssize(ships) > area.height) {
    ships.resize(area.height);
    if (std::ranges::count(ships, now.view.seat) == 0) ships.back() = now.view.seat;
  }
  for (const int ship : ships) {
    draw_player(screen, area, now, ship, std::to_string(now.view.players[ship].score));
    ++area.y;
  }
}

void draw_all_players(Screen& screen, Rectangle area, const ClientState& now) {
  constexpr int width = 38;
  constexpr int gap = 2;
  const std::vector<int> ships = now.ranking();
  const int count = static_cast<int>(ships.size());
  const int columns = count > area.height - 3 ? 2 : 1;
  const int rows = (count + columns - 1) / columns;
  const int left = area.x + (area.width - columns * (width + gap) + gap) / 2;
  for (int place = 0; place < count; ++place) {
    const Rectangle row{left + place / rows * (width + gap), area.y + 2 + place % rows, width, 1};
    if (place % rows == 0)
      draw_right(screen, row.x + width, row.y - 1, "planets kills deaths score");
    const trek::Player& player = now.view.players[ships[place]];
    draw_player(screen, row, now, ships[place],
                fmt::format("{} {:5} {:6} {:5}", now.planets_of(player.side), player.kills,
                            player.deaths, player.score));
  }
}

}  // namespace agon::shared_trek
