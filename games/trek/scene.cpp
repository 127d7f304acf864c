#include "games/trek/parts.h"
#include "replay/render/geometry.h"
#include "replay/render/modeller.h"
#include "replay/scenes/props.h"
#include "replay/scenes/scenes.h"
#include "sim/trek/trek.h"

namespace agon {
namespace {

using namespace scenes;

// Every world is drawn on a map of this size.
constexpr int map_size = 32 * cell_size;

// What can be seen is navy, and the fog is black.
constexpr Colour in_sight = rgb(0x0C1236);

enum TrekLayer : std::uint8_t {
  sensors,
  margins,
  stars,
  shadows,
  rim,
  planets,
  shots = 8,
  ships = 10,
  explosions = 13,
  labels = 16,
};

const Shape* trek_shape(std::string_view name) {
  static const render::Art art = render::load_art(
#include "games/trek/trek.art.inc"
      , "trek.art");
  return &art[name];
}

// Stars and a faint grid over the whole map, as one shape.
Shape make_sky() {
  render::Modeller sky("sky");
  const auto add = [&](int x, int y, int width, int height, Colour colour) {
    sky.paint = {.fixed = colour, .glows = true};
    sky.polygon(std::array<render::Point, 4>{
        {{x, y}, {x + width, y}, {x + width, y + height}, {x, y + height}}});
  };
  constexpr int line = 14;
  for (int at = map_size / 8; at < map_size; at += map_size / 8) {
    add(at, 0, line, map_size, rgb(0x1C2250));
    add(0, at, map_size, line, rgb(0x1C2250));
  }
  Stream luck(1);
  for (int star = 0; star < 140; ++star) {
    const int x = luck.below(map_size);
    const int y = luck.below(map_size);
    const int size = star % 5 == 0 ? 2 * line : line;
    add(x, y, size, size, star % 3 == 0 ? rgb(0x9999CC) : rgb(0x666699));
  }
  return std::move(sky).finish();
}

class Chart {
 public:
  Chart(Scene& scene, const trek::Config& config)
      : scene_(scene),
        config_(config),
        // Symbols are far larger than life, and never so small that a heading is lost.
        symbol_(std::max({length(2000), map_size / 34, 8 * map_size / scene.resolution})),
        roomy_(scene.resolution >= 300) {}

  [[nodiscard]] int length(int distance) const {
    return static_cast<int>(std::int64_t{distance} * map_size / config_.world.size);
  }
  [[nodiscard]] render::Point place(trek::Point at) const { return {length(at.x), length(at.y)}; }
  // Ships and their shots fly above the map, which shows in 3D.
  [[nodiscard]] render::Point aloft(trek::Point at) const {
    return {length(at.x), length(at.y), symbol_};
  }

  void add_map() {
    static const Shape sky = make_sky();
    if (roomy_) scene_.add({.shape = &sky, .layer = stars});
    const int width = std::max(map_size / 128, map_size * 9 / 8 / scene_.resolution);
    for (int side = 0; side < 4; ++side) {
      const int heading = side * 64;
      scene_.add({&basic_shapes()["slab"],
                  render::ahead({map_size / 2, map_size / 2}, heading, (map_size + width) / 2),
                  rgb(0x5A64A0),
                  rim,
                  static_cast<std::uint8_t>(heading),
                  {map_size + 2 * width, width, 2 * width}});
    }
  }

  // What both the whole state and a seat's view hold.
  void add_common(const auto& seen) {
    for (int seat = 0; seat < seen.players.size(); ++seat) {
      const trek::Player& player = seen.players[seat];
      scene_.seats[seat] = {colour_of(seat), {}, !player.alive};
      write(scene_.seats[seat].note, "kills {}", player.kills);
    }
    for (const trek::Planet& planet : seen.planets) add_planet(planet);
    for (const trek::Beam& beam : seen.beams) {
      scene_.add({trek_shape("beam"),
                  aloft(beam.position),
                  colour_of(beam.owner),
                  shots,
                  beam.heading,
                  {symbol_, std::max(1, length(beam.length)), symbol_}});
    }
    for (const trek::Explosion& explosion : seen.explosions) {
      const int size = explosion.kind == trek::ExplosionKind::torpedo ? symbol_ : 3 * symbol_;
      scene_.add({trek_shape("burst"),
                  aloft(explosion.position),
                  {},
                  explosions,
                  static_cast<std::uint8_t>(explosion.age * 10),
                  scaled(size * (explosion.age + 3) / (trek::explosion_ticks + 2))});
    }
  }

  // One's own ship, or a contact.
  void add_ship(const auto& ship, bool cloaked) {
    const auto add = [&](std::string_view name) {
      scene_.add({trek_shape(name), aloft(ship.position), colour_of(ship.number), ships,
                  ship.heading, scaled(symbol_)});
    };
    add(cloaked ? "cloaked" : "ship");
    if (!roomy_) {
      // Too small to cover a pixel, but a terminal writes its glyphs.
      render::Point beside = aloft(ship.position);
      beside.x += symbol_ * 3 / 4;
      return add_number(scene_, ship.number,
                        {nullptr, beside, colour_of(ship.number), labels, 0, scaled(1)});
    }
    scene_.add(
        {trek_shape("shadow"), place(ship.position), {}, shadows, ship.heading, scaled(symbol_)});
    if (ship.speed > trek::orbit_speed && !cloaked) add("exhaust");
    if (ship.shields && ship.shield > 0) add("shield");
    render::Point label = aloft(ship.position);
    label.y += symbol_;
    if (ship.hull < trek::full_hull) add_bar(label, ship.hull / trek::whole);
    label.y -= symbol_ * 17 / 8;
    add_label(ship.number, label, colour_of(ship.number));
  }

  void add_torpedo(const auto& torpedo) {
    scene_.add({trek_shape("torpedo"), aloft(torpedo.position), colour_of(torpedo.owner), shots,
                torpedo.heading, scaled(symbol_)});
  }

  void add_blur(trek::Point at) {
    scene_.add({trek_shape("blur"), aloft(at), {}, ships, 0, scaled(symbol_)});
  }

  // Lightens what is within range of a point, across the world's edges too.
  void add_sensor(trek::Point at, int range) {
    const int radius = std::min(length(range), map_size * 3 / 4);
    for (int copy = 0; copy < 9; ++copy) {
      render::Point centre = place(at);
      centre.x += (copy % 3 - 1) * map_size;
      centre.y += (copy / 3 - 1) * map_size;
      if (std::min(centre.x, centre.y) < -radius) continue;
      if (std::max(centre.x, centre.y) > map_size + radius) continue;
      scene_.add({&basic_shapes()["disc"], centre, in_sight, sensors, 0, scaled(2 * radius)});
    }
  }

  // Hides the parts of the sensors' discs that lie off the map.
  void add_margins() {
    for (const int side : {1, 3, 5, 7}) {
      const int away = 5 * map_size / 2;
      const render::Point centre{map_size / 2 + (side % 3 - 1) * away,
                                 map_size / 2 + (side / 3 - 1) * away};
      scene_.add({&basic_shapes()["square"], centre, {}, margins, 0, scaled(4 * map_size)});
    }
  }

 private:
  [[nodiscard]] Colour colour_of(int ship) const {
    return render::seat_colour(config_.side_of[ship]);
  }

  void add_planet(const trek::Planet& planet) {
    const bool owned = planet.owner != trek::neutral;
    const Colour colour = owned ? render::seat_colour(planet.owner) : rgb(0xB4B4B4);
    render::Point position = place(planet.position);
    if (!roomy_) {
      scene_.add({&basic_shapes()["disc"], position, colour, planets, 0, scaled(symbol_ * 5 / 8)});
      return;
    }
    const int size = std::max(length(2 * trek::orbit_range), symbol_ * 9 / 8);
    scene_.add({trek_shape("planet"), position, colour, planets + 1, 0, scaled(size)});
    if (!owned) return;
    scene_.add({trek_shape("guns"), position, colour, planets, 0,
                scaled(std::max(length(2 * trek::guns_range), size * 3 / 2))});
    // Colours repeat among many sides, so the owner's number is on the planet too.
    position.z = size * 3 / 4;
    add_label(planet.owner, position, rgb(0xFFFFFF), planets + 2);
  }

  void add_bar(render::Point middle, int percent) {
    const Shape* square = &basic_shapes()["square"];
    const int width = std::max(1, symbol_ * percent / 100);
    scene_.add({square, middle, rgb(0x666666), labels, 0, {symbol_, symbol_ / 8, 1}});
    middle.x -= (symbol_ - width) / 2;
    scene_.add({square, middle, rgb(0xFFFFFF), labels + 1, 0, {width, symbol_ / 8, 1}});
  }

  void add_label(int number, render::Point position, Colour colour, std::uint8_t layer = labels) {
    // A whole number of the frame's pixels for each of the font's.
    const int pixels = 1 + symbol_ * scene_.resolution / map_size / 23;
    const int scale = 16 * pixels * scene_.overhead.width / scene_.resolution;
    add_number(scene_, number, {nullptr, position, colour, layer, 0, scaled(scale)});
  }

  Scene& scene_;
  const trek::Config& config_;
  int symbol_;  // the length of a ship
  bool roomy_;  // there are pixels to spare for details
};

void add_everything(Chart& chart, const trek::Snapshot& state) {
  chart.add_common(state);
  for (const trek::Torpedo& torpedo : state.torpedoes) chart.add_torpedo(torpedo);
  for (const trek::Ship& ship : state.ships) chart.add_ship(ship, ship.cloak);
}

void add_view(Chart& chart, const trek::View& view, const trek::Config& config) {
  chart.add_common(view);
  const auto add_friend = [&](const trek::Ship& ship) {
    chart.add_ship(ship, ship.cloak);
    chart.add_sensor(ship.position, config.ship_sensors);
  };
  if (view.me) add_friend(*view.me);
  std::ranges::for_each(view.allies, add_friend);
  for (const trek::Planet& planet : view.planets) {
    if (planet.owner != config.side_of[view.seat]) continue;
    chart.add_sensor(planet.position, config.planet_sensors);
  }
  chart.add_margins();
  for (const trek::Contact& enemy : view.enemies) chart.add_ship(enemy, /*cloaked=*/false);
  for (const trek::Point blur : view.blurs) chart.add_blur(blur);
  for (const trek::Torpedo& torpedo : view.torpedoes) chart.add_torpedo(torpedo);
  for (const trek::EnemyTorpedo& torpedo : view.enemy_torpedoes) chart.add_torpedo(torpedo);
}

}  // namespace

void trek_scene(const Simulation& simulation, int seat, Scene& scene) {
  const auto& config = simulation.config().as<Trek::Config>();
  const int side = simulation.seats() > 8 ? 900 : 680;
  const int framed = map_size * 17 / 16;
  scene.overhead = {{map_size / 2, map_size / 2}, framed, framed, {side, side}};
  scene.tilted = scene.overhead.leaning();
  scene.tilted.natural_size = {side * 3 / 2, side};
  scene.ambient = 90;

  Chart chart(scene, config);
  chart.add_map();
  if (seat < 0) {
    scene.add(
        {&basic_shapes()["square"], scene.overhead.target, in_sight, sensors, 0, scaled(map_size)});
    return add_everything(chart, simulation.snapshot().as<trek::Snapshot>());
  }
  const auto& view = simulation.view(seat).as<trek::View>();
  add_view(chart, view, config);
  if (!view.me) return;
  // The 3D camera chases the seat's ship.
  scene.tilted.target = chart.place(view.me->position);
  scene.tilted.width = scene.tilted.height = chart.length(22000);
}

}  // namespace agon
