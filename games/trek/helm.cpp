#include "games/trek/helm.h"

namespace agon::live {
namespace {

namespace key = viewer::key;
using trek::Offset;
using trek::Weapon;

constexpr int turn_step = 16;

enum class Order : std::uint8_t {
  left,
  right,
  faster,
  slower,
  phaser,
  torpedo,
  shields,
  cloak,
  repair,
  detonate,
  planet,
  self_destruct
};

struct Control {
  std::array<viewer::Key, TrekHelm::layouts> keys;
  std::string_view does;
};

// In the order of Order.
constexpr std::array<Control, 12> controls{{{{key::left, 'j'}, "turn left"},
                                            {{key::right, 'l'}, "turn right"},
                                            {{key::up, 'i'}, "faster"},
                                            {{key::down, 'k'}, "slower"},
                                            {{'p', 'u'}, "phaser"},
                                            {{'t', 'o'}, "torpedo"},
                                            {{'s', 'h'}, "shields"},
                                            {{'c', 'b'}, "cloak"},
                                            {{'r', 'm'}, "repair"},
                                            {{'d', 'y'}, "detonate"},
                                            {{'n', 'g'}, "face planet"},
                                            {{'X', 'Z'}, "self-destruct"}}};

// The heading of the nearest of some places, or else the ship's own.
class Sight {
 public:
  explicit Sight(const trek::View& view)
      : world_{view.size}, from_(view.me->position), heading_(view.me->heading) {}

  void consider(trek::Point place) {
    const Offset offset = world_.offset(from_, place);
    if (offset.squared() >= nearest_) return;
    nearest_ = offset.squared();
    heading_ = trek::heading_of(offset);
  }
  [[nodiscard]] std::uint8_t heading() const { return heading_; }

 private:
  trek::Torus world_;
  trek::Point from_;
  std::uint8_t heading_;
  std::int64_t nearest_ = std::numeric_limits<std::int64_t>::max();
};

std::uint8_t towards_enemy(const trek::View& view) {
  Sight sight(view);
  for (const trek::Contact& enemy : view.enemies) sight.consider(enemy.position);
  for (const trek::Point blur : view.blurs) sight.consider(blur);
  return sight.heading();
}

std::uint8_t towards_planet(const trek::View& view) {
  Sight sight(view);
  for (const trek::Planet& planet : view.planets) {
    if (planet.owner != view.players[view.seat].side) sight.consider(planet.position);
  }
  return sight.heading();
}

void set_speed(trek::Action& orders, int speed) {
  orders.speed = static_cast<std::uint8_t>(std::clamp<int>(speed, 0, trek::top_speed));
  if (orders.speed > 0) orders.repair = false;
}

void obey(Order order, const trek::View& view, trek::Action& orders) {
  const auto fire = [&](Weapon weapon) {
    orders.weapon = weapon;
    orders.aim = towards_enemy(view);
    orders.repair = false;
  };
  switch (order) {
    case Order::left: orders.heading -= turn_step; break;
    case Order::right: orders.heading += turn_step; break;
    case Order::faster: return set_speed(orders, orders.speed + 1);
    case Order::slower: return set_speed(orders, orders.speed - 1);
    case Order::phaser: return fire(Weapon::phaser);
    case Order::torpedo: return fire(Weapon::torpedo);
    case Order::shields: orders.shields = !orders.shields; break;
    case Order::cloak: orders.cloak = !orders.cloak; break;
    case Order::repair: orders.repair = !orders.repair; break;
    case Order::detonate: return fire(Weapon::detonate);
    case Order::planet: orders.heading = towards_planet(view); break;
    case Order::self_destruct: return fire(Weapon::self_destruct);
  }
}

}  // namespace

void TrekHelm::follow_ship(const trek::View& view) {
  if (!view.me) {
    life_ = -1;
  } else if (life_ != view.players[view.seat].deaths) {
    life_ = view.players[view.seat].deaths;
    orders_ = first_orders(*view.me);
  }
}

bool TrekHelm::press(viewer::Key pressed, const trek::View& view) {
  follow_ship(view);
  if (layout_ == 0 && pressed >= '0' && pressed <= '9') {
    set_speed(orders_, pressed - '0');
    return true;
  }
  const auto* control = std::ranges::find_if(
      controls, [&](const Control& each) { return each.keys[layout_] == pressed; });
  if (control == controls.end()) return false;
  if (view.me) obey(static_cast<Order>(control - controls.begin()), view, orders_);
  return true;
}

trek::Action TrekHelm::take_action(const trek::View& view) {
  follow_ship(view);
  const trek::Action action = orders_;
  orders_ = standing_orders(orders_);
  return action;
}

std::vector<KeyHint> TrekHelm::bindings() const {
  std::vector<KeyHint> all;
  for (const Control& control : controls) {
    all.push_back({viewer::key_name(control.keys[layout_]), control.does});
  }
  if (layout_ == 0) all.push_back({"0-9", "speed"});
  return all;
}

}  // namespace agon::live
