#include "games/trek/observations.h"

#include "runtime/env/observations.h"
#include "runtime/env/search_match.h"
#include "sim/trek/trek.h"

namespace agon::trek {
namespace {

// Rows of eight numbers: two about the seat's ship, and then the nearest things of each kind. The
// count of rows is fixed, so that a policy can play with any number of seats.
class FeaturesObservation {
 public:
  static constexpr std::string_view name = "features";
  using Number = float;

  static ArrayShape shape(const Config& /*config*/) { return {rows, columns}; }

  static void write(const View& view, const Config& config, int /*seat*/, std::span<float> out) {
    if (!view.me) return;
    const Ship& me = *view.me;
    FeaturesObservation table(config.world, me.position, out.data());
    table.put({east(me.heading), south(me.heading), share(me.speed, top_speed),
               share(me.shield, full_shield), share(me.hull, full_hull), share(me.fuel, full_fuel),
               share(me.reload, phaser_reload), share(me.capture, config.capture_ticks)});
    table.put({flag(me.shields), flag(me.cloak), flag(me.repair), share(me.decloak, decloak_ticks),
               share(config.max_ticks - view.tick, config.max_ticks)});
    const auto ship = [](const auto& other) {
      return Details{east(other.heading), south(other.heading), share(other.speed, top_speed),
                     share(other.hull + other.shield, full_hull + full_shield)};
    };
    table.put_nearest(view.enemies, enemy_rows, ship);
    table.put_nearest(view.allies, ally_rows, ship);
    table.put_nearest(view.blurs, blur_rows, [](Point /*blur*/) { return Details{}; });
    table.put_nearest(view.enemy_torpedoes, torpedo_rows, [](const EnemyTorpedo& torpedo) {
      return Details{east(torpedo.heading), south(torpedo.heading)};
    });
    const int side = config.side_of[std::min<int>(me.number, max_ships - 1)];
    table.put_nearest(view.planets, planet_rows, [&](const Planet& planet) {
      return Details{flag(planet.owner == side),
                     flag(planet.owner != side && planet.owner != neutral)};
    });
  }

 private:
  static constexpr int columns = 8;
  static constexpr int enemy_rows = 4;
  static constexpr int ally_rows = 3;
  static constexpr int blur_rows = 2;
  static constexpr int torpedo_rows = 8;
  static constexpr int planet_rows = 5;
  static constexpr int rows = 2 + enemy_rows + ally_rows + blur_rows + torpedo_rows + planet_rows;
  static constexpr int farthest = 16384;  // offsets are cut to this

  using Row = std::array<float, columns>;
  using Details = std::array<float, 4>;

  static float flag(bool holds) { return holds ? 1 : 0; }
  static float share(int part, int all) {
    return static_cast<float>(std::clamp(part, -all, all)) / static_cast<float>(all);
  }
  static float east(int heading) { return share(sine(heading), trig_one); }
  static float south(int heading) { return share(-cosine(heading), trig_one); }
  static Point position_of(Point point) { return point; }
  static Point position_of(const auto& thing) { return thing.position; }

  FeaturesObservation(Torus world, Point origin, float* out)
      : world_(world), origin_(origin), next_(out) {}

  void put(const Row& row) { std::memcpy(std::exchange(next_, next_ + columns), &row, sizeof row); }

  // A thing's row is the count of those that are nearer, which takes no branch to find.
  template <class Things>
  void put_nearest(const Things& things, int room, auto details_of) {
    std::array<std::int64_t, Things::capacity> keys;
    for (int index = 0; index < things.size(); ++index) {
      keys[index] =
          world_.gap(origin_, position_of(things[index])).squared() * Things::capacity + index;
    }
    for (int index = 0; index < things.size(); ++index) {
      const auto nearer = std::count_if(keys.begin(), keys.begin() + things.size(),
                                        [&](std::int64_t key) { return key < keys[index]; });
      if (nearer >= room) continue;
      const Offset offset = world_.offset(origin_, position_of(things[index]));
      const auto [first, second, third, fourth] = details_of(things[index]);
      const Row row{1,
                    share(offset.x, farthest),
                    share(offset.y, farthest),
                    share(heading_of(offset), 256),
                    first,
                    second,
                    third,
                    fourth};
      std::memcpy(next_ + nearer * columns, &row, sizeof row);
    }
    next_ += std::ptrdiff_t{room} * columns;
  }

  Torus world_;
  Point origin_;
  float* next_;
};

// An enemy in sight gets full fuel. One out of sight is taken to be dead, and returns in due time.
void complete_view(const SentView& sent, Object& listed) {
  const auto& view = sent.view.as<View>();
  auto& snapshot = *reinterpret_cast<Snapshot*>(listed.data());
  Seats seen;
  snapshot.ships.clear();
  const auto add = [&](const Ship& ship) {
    if (ship.number >= max_ships || seen.contains(ship.number)) return;
    snapshot.ships.push_back(ship);
    seen.add(ship.number);
  };
  if (view.me) add(*view.me);
  for (const Ship& ally : view.allies) add(ally);
  for (const Contact& enemy : view.enemies) {
    add({.position = enemy.position,
         .shield = enemy.shield,
         .hull = std::max(enemy.hull, 1),
         .number = enemy.number,
         .heading = enemy.heading,
         .speed = enemy.speed,
         .shields = enemy.shields});
  }
  for (const EnemyTorpedo& torpedo : view.enemy_torpedoes) {
    if (snapshot.torpedoes.full()) break;
    snapshot.torpedoes.push_back({torpedo.position, torpedo.heading, torpedo.owner});
  }
  snapshot.waiting.clear();
  for (int seat = 0; seat < snapshot.players.size(); ++seat) {
    Player& player = snapshot.players[seat];
    player.alive = seen.contains(seat);
    if (!player.present || player.alive) continue;
    const int wait = seat == view.seat ? view.respawn_in : sent.config.as<Config>().respawn_ticks;
    snapshot.waiting.push_back({static_cast<std::uint8_t>(seat), view.tick + wait});
  }
}

}  // namespace

void add_learning(Game& game) {
  add_observations<Trek, NoHints, FeaturesObservation>(game);
  game.extensions.add(ViewCompletion{complete_view});
}

}  // namespace agon::trek
