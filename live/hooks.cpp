#include "live/hooks.h"

#include "runtime/error.h"
#include "runtime/text.h"

namespace agon::live {
namespace {

// A digit chooses the action at that place in the game's list, and a key such as left chooses the
// one of its name. The choice stands until the next.
class Chooser final : public Person {
 public:
  ActionBits act(const Simulation& simulation, int /*seat*/, const KeyQueue& keys) override {
    const auto& actions = simulation.game().action_type->choices;
    for (const Key pressed : keys) {
      const bool is_digit = pressed >= '0' && pressed <= '9';
      const std::string name = viewer::key_name(pressed);
      for (int index = 0; index < std::ssize(actions); ++index) {
        if (is_digit ? pressed == '1' + index : same_name(name, actions[index])) chosen_ = index;
      }
    }
    return chosen_;
  }
  [[nodiscard]] std::vector<KeyHint> hints() const override { return {{"1-9", "choose"}}; }

  [[nodiscard]] std::string readouts(const Simulation& simulation, int /*seat*/) const override {
    const auto& actions = simulation.game().action_type->choices;
    std::string lines;
    for (std::size_t index = 0; index < std::min<std::size_t>(9, actions.size()); ++index) {
      viewer::add_line(
          lines, fmt::format("{} {} {}", index == chosen_ ? '>' : ' ', index + 1, actions[index]));
    }
    return lines;
  }

 private:
  ActionBits chosen_ = 0;
};

}  // namespace

Hooks hooks_for(const Game& game) {
  if (const auto* hooks = game.extensions.find<Hooks>()) return *hooks;
  return {.game = game.name,
          .make_person = [](int) -> std::unique_ptr<Person> { return std::make_unique<Chooser>(); },
          .most_people = game.action_type->kind == Type::Kind::choice ? 1 : 0};
}

}  // namespace agon::live
