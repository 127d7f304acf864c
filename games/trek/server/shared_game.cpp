#include "games/trek/server/shared_game.h"

#include "games/trek/helm.h"
#include "games/trek/server/log.h"
#include "sim/trek/trek.h"

namespace agon::shared_trek {

SharedGame::SharedGame(const Simulation& like, const BotLimits& limits, int number, Seed seed,
                       Scoreboard& scoreboard)
    : live_(like.game(), live::hooks_for(like.game()), Object(like.config()), like.seats(), seed,
            limits),
      scoreboard_(&scoreboard),
      roster_{.game = number} {}

const trek::View& SharedGame::view(int ship) const {
  return simulation().view(ship).as<trek::View>();
}

Replay SharedGame::replay() const {
  Replay replay = live_.replay();
  for (int ship = 0; ship < trek::max_ships; ++ship) replay.bots[ship] = roster_.names[ship].text();
  return replay;
}

void SharedGame::apply(trek::EventKind kind, int ship) {
  live_.apply(Value::of(trek::Event{kind, static_cast<std::uint8_t>(ship)}));
}

int SharedGame::take_ship(std::string_view name, bool bot) {
  const auto& state = simulation().snapshot().as<trek::Snapshot>();
  const int ship = *trek::joining_number(state.players, state.next_number);
  apply(trek::EventKind::join, ship);
  roster_.names[ship] = name;
  roster_.bots[ship] = bot;
  return ship;
}

int SharedGame::join(std::string_view name) {
  const int ship = take_ship(name, /*bot=*/false);
  live_.seat(ship, name, nullptr);
  people_.add(ship);
  // What a team scored before a player came is not theirs.
  credited_[ship] = {.score = players()[ship].score};
  return ship;
}

void SharedGame::join_bot(const Entrant& bot) {
  const int ship = take_ship(name_from(bot.name, "bot"), /*bot=*/true);
  if (!attempt([&] { live_.seat_without_waiting(ship, bot); })) leave(ship);
}

void SharedGame::leave(int ship) {
  if (over()) return;
  apply(trek::EventKind::leave, ship);
  live_.dismiss(ship);
  if (people_.contains(ship)) credit(ship);
  people_.remove(ship);
}

void SharedGame::order(int ship, trek::Action action) {
  // Two orders can come within one tick, and the second must not cancel the shot of the first.
  if (action.weapon == trek::Weapon::hold) {
    action.weapon = orders_[ship].weapon;
    action.aim = orders_[ship].aim;
  }
  orders_[ship] = action;
}

void SharedGame::step() {
  live_.hear_bots();
  for (int ship = 0; ship < trek::max_ships; ++ship) {
    const live::LiveBot* bot = live_.players()[ship].bot.get();
    if (bot == nullptr || !bot->fault()) continue;
    log_line(fmt::format("bot '{}' left ship {}: {}: {}", bot->entrant().name, ship,
                         name_of(bot->fault()->kind), bot->fault()->detail));
    leave(ship);
  }
  const Seats lived = simulation().acting();
  for (const int ship : lived& people_) live_.force(ship, live::bits_of(orders_[ship]));
  live_.step();
  for (trek::Action& orders : orders_) orders = live::standing_orders(orders);
  const Seats alive = simulation().acting();
  for (const int ship : alive.without(lived)) {
    orders_[ship] = live::first_orders(*view(ship).me);
    live_.set_last_action(ship, live::bits_of(orders_[ship]));
  }
  for (const int ship : lived.without(alive) & people_) credit(ship);
  if (!over()) live_.ask_bots(/*last_call=*/true);
}

void SharedGame::credit_everyone() {
  for (const int ship : people_) credit(ship);
}

void SharedGame::credit(int ship) {
  const trek::Player& player = players()[ship];
  Credited& before = credited_[ship];
  const std::int64_t points = player.score - before.score;
  scoreboard_->add({std::string(roster_.names[ship].text()), before.game_counted ? 0 : 1, points,
                    player.kills - before.kills, player.deaths - before.deaths,
                    before.earned + points});
  before = {true, player.score, player.kills, player.deaths, before.earned + points};
}

}  // namespace agon::shared_trek
