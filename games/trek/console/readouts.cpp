#include "games/trek/console/readouts.h"

#include <fmt/format.h>

#include "games/trek/bots/piloting.h"

namespace agon::shared_trek {
namespace {

constexpr int value_column = 8;
constexpr int enemy_row = 14;

viewer::Gauge supply(std::string_view label, int percent, Colour colour) {
  return {label, percent, percent <= 25 ? danger : colour};
}

class Readouts {
 public:
  Readouts(Screen& screen, Rectangle area, const ClientState& now)
      : screen_(screen), area_(area), y_(area.y), state_(now), me_(*now.view.me) {}

  void draw(const trek::Action& orders) {
    for (const viewer::Gauge& each : supplies_of(me_)) gauge(each);
    ++y_;
    order("Speed", me_.speed, orders.repair ? 0 : orders.speed);
    order("Course", degrees(me_.heading), degrees(orders.heading));
    row("Shields", me_.shields ? "up" : "DOWN", me_.shields ? ink::bright : ink::warning);
    weapons();
    if (me_.cloak) screen_.text(area_.x, y_, "CLOAKED", {ink::dark, ink::faint});
    if (me_.repair) screen_.text(area_.x + value_column, y_, "REPAIRING", {ink::dark, good});
    ++y_;
    planet();
    y_ = area_.y + enemy_row;
    enemy();
  }

 private:
  static int degrees(int heading) { return (heading * 360 + 128) / 256; }

  void row(std::string_view label, std::string_view value, Colour colour = ink::bright) {
    screen_.text(area_.x, y_, label, {ink::faint});
    screen_.text(area_.x + value_column, y_++, value, {colour}, area_.width - value_column);
  }

  void note(std::string_view text, Colour colour) {
    screen_.text(area_.x, y_++, text, {colour}, area_.width);
  }

  void gauge(const viewer::Gauge& shown) {
    screen_.gauge(area_.x + value_column, y_, area_.width - value_column - 4, shown.percent,
                  shown.colour);
    draw_right(screen_, area_.x + area_.width, y_, std::to_string(shown.percent));
    row(shown.label, "");
  }

  void order(std::string_view label, int present, int wanted) {
    row(label, present == wanted ? std::to_string(present)
                                 : fmt::format("{} {} {}", present, arrow(screen_, 64), wanted));
  }

  void weapons() {
    const bool cloak_holds = me_.cloak || me_.decloak > 0;
    const std::string_view hindrance = cloak_holds                    ? "masked"
                                       : me_.reload > 0               ? "charging"
                                       : me_.fuel < trek::phaser_fuel ? "no fuel"
                                                                      : "";
    row("Phaser", hindrance.empty() ? "ready" : hindrance, hindrance.empty() ? good : ink::warning);
    const auto flying =
        std::ranges::count(state_.view.torpedoes, me_.number, &trek::Torpedo::owner);
    const int left = trek::torpedoes_per_ship - static_cast<int>(flying);
    screen_.gauge(area_.x + value_column, y_, trek::torpedoes_per_ship,
                  left * 100 / trek::torpedoes_per_ship, cloak_holds ? dim : ink::bright);
    row("Torpedo", "");
  }

  void bearing(std::string_view what, trek::Point place, Colour colour) {
    const trek::Offset offset = state_.offset_to(place);
    screen_.text(area_.x, y_, what, {colour});
    draw_right(screen_, area_.x + area_.width, y_++,
               fmt::format("{} {}", offset.length(), arrow(screen_, trek::heading_of(offset))));
  }

  [[nodiscard]] bool would_stop_at(trek::Offset planet) const {
    const int ticks_per_speed = trek::whole / trek::speed_loss;
    const int run = ticks_per_speed * trek::distance_per_speed * me_.speed * (me_.speed + 1) / 2;
    return (planet + trek::Offset::towards(me_.heading, -run)).within(trek::orbit_range);
  }

  void planet() {
    const trek::Planet* planet =
        trek::nearest(state_.view, state_.view.planets, [](const trek::Planet&) { return true; });
    if (planet == nullptr) return;
    const char letter = planet_letter(static_cast<int>(planet - state_.view.planets.begin()));
    const Colour colour = state_.side_colour(planet->owner);
    const trek::Offset offset = state_.offset_to(planet->position);
    const bool ours = planet->owner == state_.player().side;
    bearing(fmt::format("Planet {}", letter), planet->position, ink::bright);
    note(ours                             ? "yours"
         : planet->owner == trek::neutral ? "neutral"
                                          : state_.side_name(planet->owner),
         colour);
    if (me_.capture > 0) {
      gauge({"Taking", me_.capture * 100 / state_.settings.capture_ticks, good});
    } else if (!offset.within(trek::orbit_range)) {
      if (would_stop_at(offset)) note("0 stops you on it", ink::warning);
    } else if (me_.speed > trek::orbit_speed) {
      note(fmt::format("slow to {} to orbit", trek::orbit_speed), ink::warning);
    } else {
      note(ours ? "in orbit" : "cannot take it now", ours ? good : ink::warning);
    }
  }

  void enemy() {
    const trek::Contact* enemy = trek::nearest_enemy(state_.view, trek::max_world);
    if (enemy == nullptr) return note("No enemy in sight", dim);
    const bool near = state_.offset_to(enemy->position).within(trek::phaser_range);
    bearing(fmt::format("Enemy {}", enemy->number), enemy->position, near ? danger : ink::bright);
    note(state_.name(enemy->number), state_.colour(enemy->number));
    gauge(supply("Shield", enemy->shield / trek::whole, enemy->shields ? ink::faint : dim));
    gauge(supply("Hull", enemy->hull / trek::whole, ink::faint));
  }

  Screen& screen_;
  Rectangle area_;
  int y_;
  const ClientState& state_;
  const trek::Ship& me_;
};

}  // namespace

std::vector<viewer::Gauge> supplies_of(const trek::Ship& ship) {
  return {supply("Shield", ship.shield / trek::whole, ship.shields ? render::rgb(0x5FAFFF) : dim),
          supply("Hull", ship.hull / trek::whole, good),
          supply("Fuel", ship.fuel * 100 / trek::full_fuel, ink::warning)};
}

void draw_readouts(Screen& screen, Rectangle area, const ClientState& now,
                   const trek::Action& orders) {
  Readouts(screen, area, now).draw(orders);
}

}  // namespace agon::shared_trek
