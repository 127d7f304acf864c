#include "sumo.h"

#include "replay/scenes/props.h"
#include "runtime/make_game.h"

namespace {

struct Charger {
  int seat;
  float ring;

  explicit Charger(const agon::Seat<Sumo>& mine) : seat(mine.index), ring(mine.config.ring) {}

  [[nodiscard]] Sumo::Action play(const Sumo::View& view) const {
    using enum Sumo::Action;
    const Sumo::Wrestler& me = view.wrestlers[seat];
    const b2Vec2 soon(me.x + 0.4F * me.speed_x, me.y + 0.4F * me.speed_y);
    b2Vec2 goal(0, 0);
    for (const Sumo::Wrestler& other : view.wrestlers) {
      if (&other != &me && !other.out && soon.Length() < ring - 0.5F) goal = {other.x, other.y};
    }
    const b2Vec2 way = goal - soon;
    if (std::abs(way.x) > std::abs(way.y)) return way.x > 0 ? east : west;
    return way.y > 0 ? south : north;
  }
};

void add_bots(agon::BotList<Sumo>& bots) {
  bots.add<Charger>("charger", agon::Ladder::on,
                    "runs at another wrestler, and brakes at the edge");
}

// A cell of the board is a metre.
void draw(const agon::Simulation& simulation, int /*seat*/, agon::render::Scene& scene) {
  using namespace agon::scenes;
  const float ring = simulation.config().as<Sumo::Config>().ring;
  const int half = static_cast<int>(ring) + 1;
  add_board(scene, 2 * half, 2 * half);
  const auto add = [&](std::string_view shape, b2Vec2 place, Colour colour, int size) {
    const auto units = [&](float metres) {
      return static_cast<int>((metres + static_cast<float>(half)) * cell_size);
    };
    scene.add({.shape = &basic_shapes()[shape],
               .position = {units(place.x), units(place.y)},
               .colour = colour,
               .layer = above_floor,
               .scale = scaled(size)});
  };
  for (int post = 0; post < 40; ++post) {
    const b2Rot angle(static_cast<float>(post) * std::numbers::pi_v<float> / 20);
    add("coin", ring * angle.GetXAxis(), rgb(0xC8B080), full_scale / 3);
  }
  for (const int seat : simulation.acting()) {
    const Sumo::Wrestler& wrestler = simulation.snapshot().as<Sumo::State>().wrestlers[seat];
    add("pawn", {wrestler.x, wrestler.y}, scene.seats[seat].colour, full_scale);
  }
}

}  // namespace

agon::Game sumo_game() {
  auto game = agon::make_game<Sumo>(
      "Push north, east, south or west. The last wrestler in the ring wins.\n", add_bots);
  game.build_scene = draw;
  return game;
}
