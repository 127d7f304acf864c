#pragma once

#include <span>

#include "sim/trek/inputs.h"
#include "sim/trek/state.h"

namespace agon::trek {

// The fighting of one tick. Damage is only summed until `take_damage`, so that ship numbers make
// no difference.
class Combat {
 public:
  Combat(State& state, const Config& config) : state_(state), config_(config) {}

  void use_weapons(Seats shooting, std::span<const Action> actions);
  void move_torpedoes();
  void blast_wrecks();
  void fire_planet_guns();
  [[nodiscard]] bool has_casualties() const { return !(hurt_ | self_destructing_).empty(); }
  void take_damage();

 private:
  [[nodiscard]] Offset offset_to(int ship, Point from) const;
  void hurt(int victim, int damage, Cause cause);
  void attack(int victim, int damage, int attacker, Cause cause);
  void blast(Blast power, Point centre, int owner, Seats ships, Cause cause);
  void fire_phaser(Ship& ship, std::uint8_t aim);
  void launch_torpedo(Ship& ship, std::uint8_t aim);
  void detonate(Ship& ship);
  void explode(const Torpedo& torpedo);

  State& state_;
  const Config& config_;
  Seats hurt_;
  Seats self_destructing_;
  std::array<std::uint8_t, seat_limit> marked_{};  // by owner, a bit for each torpedo
  ByShip<int> damage_;                             // of the hurt, in whole points
  ByShip<Cause> last_blow_;                        // of the hurt
};

}  // namespace agon::trek
