#include "cli/live/play/hooks.h"

#include "runtime/error.h"

namespace agon::live {
namespace {

// The last digit that was pressed is the action's place in the game's list.
class Chooser final : public Person {
 public:
  ActionBits act(const Simulation& simulation, int /*seat*/, const KeyQueue& keys) override {
    const int count = std::min<int>(9, std::ssize(simulation.game().action_type->choices));
    for (const Key pressed : keys) {
      if (pressed >= '1' && pressed < '1' + count) chosen_ = pressed - '1';
    }
    return chosen_;
  }
  [[nodiscard]] std::vector<KeyHint> hints() const override { return {{"1-9", "choose"}}; }

 private:
  ActionBits chosen_ = 0;
};

}  // namespace

std::span<const Hooks> standard_hooks() {
  static const std::array all{snake_hooks(), battlesnake_hooks(), burger_hooks(), trek_hooks()};
  return all;
}

Hooks hooks_for(const Game& game, std::span<const Hooks> known) {
  const auto found = std::ranges::find(known, game.name, &Hooks::game);
  if (found != known.end()) return *found;
  return {.game = game.name,
          .make_person = [](int) -> std::unique_ptr<Person> { return std::make_unique<Chooser>(); },
          .most_people = game.action_type->kind == Type::Kind::choice ? 1 : 0};
}

}  // namespace agon::live
