#include "games/trek/bots/bots.h"

#include "games/trek/bots/captain.h"
#include "games/trek/bots/piloting.h"

namespace agon::trek {
namespace {

class Random {
 public:
  explicit Random(const Seat<Trek>& seat) : luck_(seat.seed) {}

  Action play(const View& view) {
    if (--ticks_to_turn_ <= 0) {
      heading_ = static_cast<std::uint8_t>(luck_.below(256));
      ticks_to_turn_ = 1 + luck_.below(99);
    }
    const Contact* enemy = nearest_enemy(view, 6000);
    if (enemy == nullptr) return {.heading = heading_, .speed = 5, .shields = true};
    return {.heading = heading_,
            .speed = 5,
            .shields = true,
            .weapon = Weapon::torpedo,
            .aim = heading_of(offset_to(view, enemy->position))};
  }

 private:
  Stream luck_;
  int ticks_to_turn_ = 0;
  std::uint8_t heading_ = 0;
};

class Settler {
 public:
  explicit Settler(const Seat<Trek>& /*seat*/) {}

  static Action play(const View& view) {
    const Planet* planet = nearest_planet_to_take(view);
    return planet != nullptr ? fly_to(view, *planet, 7) : steer(*view.me, view.me->heading, 0);
  }
};

class Gunner {
 public:
  explicit Gunner(const Seat<Trek>& /*seat*/) {}

  static Action play(const View& view) {
    Action action = Settler::play(view);
    const Contact* enemy = nearest_enemy(view, 5000);
    if (enemy == nullptr || view.me->fuel <= 2000) return action;
    const Offset offset = offset_to(view, enemy->position);
    const bool phaser = offset.within(4500) && can_fire_phaser(*view.me);
    action.weapon = phaser ? Weapon::phaser : Weapon::torpedo;
    action.aim = heading_of(offset);
    return action;
  }
};

}  // namespace

void add_bots(BotList<Trek>& bots) {
  bots.add<Random>("random", Ladder::on, "wanders, and fires torpedoes straight at an enemy");
  bots.add<Settler>("settler", Ladder::on, "takes the nearest planet, and never fires");
  bots.add<Gunner>("gunner", Ladder::on, "takes planets, and fires at enemies on the way");
  bots.add<Captain>("captain", Ladder::on,
                    "leads its torpedoes, dodges, picks its fights and withdraws to repair");
}

}  // namespace agon::trek
