#include "games/trek/console/charts.h"

#include <fmt/format.h>

#include "sim/core/random.h"

namespace agon::shared_trek {
namespace {

using trek::Offset;

constexpr Colour starlight = render::rgb(0x6C6C80);
constexpr Colour range_ring = render::rgb(0x3A4080);
constexpr Colour fire = render::rgb(0xFFAF5F);

// They stand still, and so show that the ship moves.
void plot_stars(Plot& plot, const ClientState& now) {
  Stream luck(1);
  const int squares = now.view.size / 1000 * (now.view.size / 1000);
  for (int star = 0; star < squares / (plot.fine() ? 14 : 30); ++star) {
    const int x = luck.below(now.view.size);
    const int y = luck.below(now.view.size);
    plot.dot(now.offset_to({x, y}), starlight);
  }
}

void plot_planets(Plot& plot, const ClientState& now) {
  for (int index = 0; index < now.view.planets.size(); ++index) {
    const trek::Planet& planet = now.view.planets[index];
    const Offset place = now.offset_to(planet.position);
    const Colour colour = now.side_colour(planet.owner);
    plot.disc(place, trek::orbit_range, colour);
    plot.label(place, std::string(1, planet_letter(index)), {ink::bright});
  }
}

void plot_shots(Plot& plot, const ClientState& now) {
  for (const trek::Beam& beam : now.view.beams) {
    const char stroke = "|/-\\"[(beam.heading + 16) / 32 % 4];
    plot.line(now.offset_to(beam.position), beam.heading, beam.length, plot.grain(),
              now.colour(beam.owner), stroke);
  }
  for (const trek::Explosion& explosion : now.view.explosions) {
    const int size = explosion.kind == trek::ExplosionKind::torpedo ? 150 : 450;
    plot.ring(now.offset_to(explosion.position), size * (explosion.age + 1), 24,
              explosion.age < 3 ? ink::warning : fire, '#');
  }
  for (const trek::Torpedo& torpedo : now.view.torpedoes) {
    plot.label(now.offset_to(torpedo.position), plot.fine() ? "•" : "o",
               {now.colour(torpedo.owner)});
  }
  for (const trek::EnemyTorpedo& torpedo : now.view.enemy_torpedoes) {
    plot.label(now.offset_to(torpedo.position), "*", {danger});
  }
}

Style own_style(const ClientState& now) {
  return {ink::dark, now.view.me->cloak ? ink::faint : ink::bright};
}

}  // namespace

void draw_local_view(Screen& screen, Rectangle area, const ClientState& now, int range,
                     int course) {
  // A character is twice as high as it is wide, and the ship is in the middle of one.
  area.width -= 1 - area.width % 2;
  area.height -= 1 - area.height % 2;
  const int shorter = std::min(area.width, 2 * area.height);
  Plot plot(screen, area, {range * area.width / shorter, range * 2 * area.height / shorter});
  plot_stars(plot, now);
  if (now.view.me) plot.ring({}, trek::phaser_range, plot.fine() ? 64 : 16, range_ring, '\'');
  if (now.view.me) plot.line({}, course, range * 2 / 5, 2 * plot.grain(), good, '+');
  plot_planets(plot, now);
  plot_shots(plot, now);
  for (const trek::Point blur : now.view.blurs) plot.label(now.offset_to(blur), "?", {danger});
  const auto plot_ship = [&](const auto& ship) {
    plot.label(now.offset_to(ship.position),
               fmt::format("{}{}", arrow(screen, ship.heading), ship.number),
               {ink::dark, now.colour(ship.number)});
  };
  std::ranges::for_each(now.view.allies, plot_ship);
  std::ranges::for_each(now.view.enemies, plot_ship);
  if (now.view.me) plot.label({}, arrow(screen, now.view.me->heading), own_style(now));
}

void draw_map(Screen& screen, Rectangle area, const ClientState& now) {
  const int half = now.view.size / 2;
  Plot plot(screen, area, {half, half});
  const auto place = [&](trek::Point point) { return Offset{point.x - half, point.y - half}; };
  const trek::Torus world{now.view.size};
  for (int heading = 0; heading < 256 && plot.fine() && now.view.me; heading += 8) {
    const Offset sight = Offset::towards(heading, std::min(now.settings.ship_sensors, half));
    plot.dot(place(world.moved(now.centre, sight)), range_ring);
  }
  for (int index = 0; index < now.view.planets.size(); ++index) {
    const trek::Planet& planet = now.view.planets[index];
    const Colour colour = now.side_colour(planet.owner);
    // Without colours too, one's own stand out.
    plot.label(place(planet.position), std::string(1, planet_letter(index)),
               planet.owner == now.player().side ? Style{ink::dark, colour} : Style{colour});
  }
  const auto plot_ship = [&](const auto& ship) {
    plot.label(place(ship.position), std::to_string(ship.number), {now.colour(ship.number)});
  };
  std::ranges::for_each(now.view.allies, plot_ship);
  std::ranges::for_each(now.view.enemies, plot_ship);
  if (now.view.me)
    plot.label(place(now.centre), arrow(screen, now.view.me->heading), own_style(now));
}

}  // namespace agon::shared_trek
