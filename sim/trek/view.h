#pragma once

#include "sim/trek/pieces.h"

namespace agon::trek {

// An uncloaked enemy. Its shield and hull are rounded down to tens of points.
struct Contact {
  Point position;
  std::int32_t shield = 0;
  std::int32_t hull = 0;
  std::uint8_t number = 0;
  std::uint8_t heading = 0;
  std::uint8_t speed = 0;
  bool shields = false;

  static constexpr void fields(auto&& field) {
    field("number", &Contact::number);
    field("position", &Contact::position);
    field("heading", &Contact::heading);
    field("speed", &Contact::speed);
    field("shields", &Contact::shields);
    field("shield", &Contact::shield);
    field("hull", &Contact::hull);
  }
};

struct EnemyTorpedo {
  Point position;
  std::uint8_t heading = 0;
  std::uint8_t owner = 0;

  static constexpr void fields(auto&& field) {
    field("position", &EnemyTorpedo::position);
    field("heading", &EnemyTorpedo::heading);
    field("owner", &EnemyTorpedo::owner);
  }
};

struct View {
  std::int32_t tick = 0;
  std::int32_t size = 0;  // of the world
  std::int32_t seat = 0;
  std::int32_t respawn_in = 0;
  Maybe<Ship> me;  // always there for a bot, which is asked only while its ship lives
  FixedVector<Ship, max_ships> allies;
  FixedVector<Contact, max_ships> enemies;
  FixedVector<Point, max_ships> blurs;
  FixedVector<Torpedo, max_torpedoes> torpedoes;  // of one's own side
  FixedVector<EnemyTorpedo, max_torpedoes> enemy_torpedoes;
  Planets planets;
  Players players;
  Beams beams;
  Explosions explosions;
  // Planets and players seldom change, so a view that is filled again keeps them if this matches.
  std::uint64_t public_hash = 0;

  static constexpr void fields(auto&& field) {
    field("tick", &View::tick);
    field("size", &View::size);
    field("seat", &View::seat);
    field("respawn_in", &View::respawn_in);
    field("me", &View::me);
    field("allies", &View::allies);
    field("enemies", &View::enemies);
    field("blurs", &View::blurs);
    field("torpedoes", &View::torpedoes);
    field("enemy_torpedoes", &View::enemy_torpedoes);
    field("planets", &View::planets);
    field("players", &View::players);
    field("beams", &View::beams);
    field("explosions", &View::explosions);
  }
};

}  // namespace agon::trek
