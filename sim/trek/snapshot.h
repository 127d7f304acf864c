#pragma once

#include "sim/core/random.h"
#include "sim/trek/pieces.h"

namespace agon::trek {

// A ship that is present and dead.
struct Waiting {
  std::uint8_t ship = 0;
  std::int32_t due = 0;  // the tick in which it returns

  static constexpr void fields(auto&& field) {
    field("ship", &Waiting::ship, ship_number);
    field("due", &Waiting::due, tally);
  }
};

// All the damage that one enemy has done to a ship in this life.
struct Wound {
  std::uint8_t ship = 0;
  std::uint8_t by = 0;
  std::int32_t damage = 1;

  static constexpr void fields(auto&& field) {
    field("ship", &Wound::ship, ship_number);
    field("by", &Wound::by, ship_number);
    field("damage", &Wound::damage, {.min = 1, .max = tally_limit});
  }
};

struct Snapshot {
  std::int32_t tick = 0;
  std::int32_t next_number = 0;
  Players players;
  FixedVector<std::int32_t, max_ships> damage_dealt;
  Planets planets;
  FixedVector<Ship, max_ships> ships;  // the living
  FixedVector<Waiting, max_ships> waiting;
  FixedVector<Torpedo, max_torpedoes> torpedoes;
  FixedVector<Wound, max_ships * max_ships> wounds;
  Wrecks wrecks;
  Beams beams;
  Explosions explosions;
  Stream spawn_luck;
  Stream blur_luck;

  static constexpr void fields(auto&& field) {
    field("tick", &Snapshot::tick, {.min = 0, .max = tick_limit});
    field("next_number", &Snapshot::next_number, ship_number);
    field("players", &Snapshot::players);
    field("damage_dealt", &Snapshot::damage_dealt, tally);
    field("planets", &Snapshot::planets);
    field("ships", &Snapshot::ships);
    field("waiting", &Snapshot::waiting);
    field("torpedoes", &Snapshot::torpedoes);
    field("wounds", &Snapshot::wounds);
    field("wrecks", &Snapshot::wrecks);
    field("beams", &Snapshot::beams);
    field("explosions", &Snapshot::explosions);
    field("spawn_luck", &Snapshot::spawn_luck);
    field("blur_luck", &Snapshot::blur_luck);
  }
};

}  // namespace agon::trek
