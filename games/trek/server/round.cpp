#include "games/trek/server/round.h"

#include "games/trek/orders.h"
#include "sim/trek/trek.h"

namespace agon::galaxy {

Round::Round(std::unique_ptr<Simulation> simulation, int number, Seed seed, Scoreboard& scoreboard)
    : simulation_(std::move(simulation)),
      recording_(*simulation_, seed),
      scoreboard_(&scoreboard),
      roster_{.game = number} {
  scoreboard.begin_game(number);
}

const trek::View& Round::view(int ship) const { return simulation_->view(ship).as<trek::View>(); }

std::vector<std::string> Round::names() const {
  std::vector<std::string> names;
  for (const Name& name : roster_.names) names.emplace_back(name.text());
  return names;
}

Replay Round::replay() const {
  Replay replay = recording_.replay(names());
  replay.notes = notes_;
  return replay;
}

void Round::apply(trek::EventKind kind, int ship) {
  recording_.apply(Value::of(trek::Event{kind, static_cast<std::uint8_t>(ship)}));
}

int Round::join(std::string_view name, Pilot pilot) {
  const auto& state = simulation_->snapshot().as<trek::Snapshot>();
  const int ship = *trek::joining_number(state.players, state.next_number);
  apply(trek::EventKind::join, ship);
  roster_.names[ship] = name;
  roster_.bots[ship] = pilot == Pilot::bot;
  if (pilot == Pilot::person) people_.add(ship);
  // What a team scored before a player came is not theirs.
  credited_[ship] = {.points = players()[ship].score};
  return ship;
}

void Round::leave(int ship) {
  if (over()) return;
  apply(trek::EventKind::leave, ship);
  if (people_.contains(ship)) credit(ship);
  people_.remove(ship);
}

void Round::order(int ship, trek::Action action) {
  if (action.weapon == trek::Weapon::hold) {
    action.weapon = orders_[ship].weapon;
    action.aim = orders_[ship].aim;
  }
  orders_[ship] = action;
}

void Round::step() {
  const Seats lived = simulation_->acting();
  recording_.step(std::bit_cast<std::array<ActionBits, trek::max_ships>>(orders_));
  for (trek::Action& orders : orders_) orders = live::standing_orders(orders);
  const Seats alive = simulation_->acting();
  for (const int ship : alive.without(lived)) orders_[ship] = live::first_orders(*view(ship).me);
  for (const int ship : lived.without(alive) & people_) credit(ship);
}

void Round::credit_everyone() {
  for (const int ship : people_) credit(ship);
}

void Round::credit(int ship) {
  const trek::Player& player = players()[ship];
  Score& before = credited_[ship];
  const std::int64_t points = player.score - before.points;
  const std::int64_t in_this_game = before.best + points;
  scoreboard_->add({std::string(roster_.names[ship].text()), 1 - before.games, points,
                    player.kills - before.kills, player.deaths - before.deaths, in_this_game});
  before = {{}, 1, player.score, player.kills, player.deaths, in_this_game};
}

}  // namespace agon::galaxy
