#include <fmt/format.h>

#include "games/trek/console/readouts.h"
#include "games/trek/helm.h"
#include "games/trek/parts.h"
#include "live/hooks.h"
#include "sim/trek/trek.h"

namespace agon::live {
namespace {

class KeyboardPilot final : public Person {
 public:
  explicit KeyboardPilot(int number) : helm_(number) {}

  ActionBits act(const Simulation& simulation, int seat, const KeyQueue& keys) override {
    const auto& view = simulation.view(seat).as<trek::View>();
    for (const Key pressed : keys) helm_.press(pressed, view);
    return bits_of(helm_.take_action(view));
  }

  [[nodiscard]] std::vector<KeyHint> hints() const override { return helm_.bindings(); }

  [[nodiscard]] std::string readouts(const Simulation& simulation, int seat) const override {
    const auto& view = simulation.view(seat).as<trek::View>();
    if (!view.me) return fmt::format("destroyed\nback in {} ticks", view.respawn_in);
    const trek::Ship& me = *view.me;
    return fmt::format("speed {}/{}  heading {}\nshields {}{}{}", me.speed, helm_.orders().speed,
                       me.heading, me.shields ? "up" : "down", me.cloak ? "  cloaked" : "",
                       me.repair ? "  repairing" : "");
  }

  [[nodiscard]] std::vector<viewer::Gauge> gauges(const Simulation& simulation,
                                                  int seat) const override {
    const auto& view = simulation.view(seat).as<trek::View>();
    return shared_trek::supplies_of(view.me ? *view.me : trek::Ship{});
  }

 private:
  TrekHelm helm_;
};

ActionBits hold_course(ActionBits last) {
  return bits_of(standing_orders(std::bit_cast<trek::Action>(last)));
}

}  // namespace
}  // namespace agon::live

namespace agon {

live::Hooks trek_hooks() {
  using namespace live;
  return {.game = Trek::facts.name,
          .make_person = [](int number) -> std::unique_ptr<Person> {
            return std::make_unique<KeyboardPilot>(number);
          },
          .most_people = TrekHelm::layouts,
          .has_fog = true,
          .late_action = hold_course,
          .more_key_help = "Weapons aim at the nearest enemy in sight, or else straight ahead.",
          .takes_late_answers = true};
}

}  // namespace agon
