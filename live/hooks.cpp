#include "live/hooks.h"

#include "runtime/actions.h"
#include "runtime/error.h"
#include "runtime/settings.h"
#include "runtime/text.h"

namespace agon::live {
namespace {

// A digit chooses the action at that place in the game's list, and a key such as left chooses the
// one of its name. The choice stands until the next.
class ActionKeys final : public Person {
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

// Lists the actions that the seat may take, nine to a page. A digit takes one.
class Menu final : public Person {
 public:
  ActionBits act(const Simulation&, int /*seat*/, const KeyQueue& /*keys*/) override { return 0; }

  std::optional<ActionBits> take_turn(const Simulation& simulation, int seat,
                                      const KeyQueue& keys) override {
    const std::vector<ActionBits> actions = offered(simulation, seat);
    for (const Key pressed : keys) {
      if (pressed == viewer::key::down && first_ + page < actions.size()) first_ += page;
      if (pressed == viewer::key::up && first_ > 0) first_ -= page;
      const std::size_t place = first_ + pressed - '1';
      if (pressed < '1' || pressed > '9' || place >= actions.size()) continue;
      first_ = 0;
      return actions[place];
    }
    return std::nullopt;
  }

  [[nodiscard]] std::vector<KeyHint> hints() const override {
    return {{"1-9", "move"}, {"up/down", "more moves"}};
  }

  [[nodiscard]] std::string readouts(const Simulation& simulation, int seat) const override {
    if (simulation.over() || !simulation.acting().contains(seat)) return {};
    const std::vector<ActionBits> actions = offered(simulation, seat);
    std::string lines = "Your move:";
    for (std::size_t place = first_; place < std::min(first_ + page, actions.size()); ++place) {
      const std::string name =
          typed_text(action_value(*simulation.game().action_type, actions[place]));
      viewer::add_line(lines, fmt::format("  {} {}", place - first_ + 1, name));
    }
    if (actions.size() > page) viewer::add_line(lines, fmt::format("  of {}", actions.size()));
    return lines;
  }

 private:
  static constexpr std::size_t page = 9;

  static std::vector<ActionBits> offered(const Simulation& simulation, int seat) {
    std::vector<ActionBits> actions;
    if (const LegalActions* legal = simulation.legal(seat)) {
      legal->for_each([&](ActionBits action) { actions.push_back(action); });
      return actions;
    }
    const ActionRange valid(*simulation.game().action_type);
    actions.resize(static_cast<std::size_t>(std::min<double>(valid.count(), LegalActions::limit)));
    for (std::size_t index = 0; index < actions.size(); ++index) actions[index] = valid.at(index);
    return actions;
  }

  std::size_t first_ = 0;  // of the page that is shown
};

}  // namespace

Hooks hooks_for(const Game& game) {
  if (const auto* hooks = game.extensions.find<Hooks>()) return *hooks;
  if (waits_for_players(game)) {
    return {.game = game.name,
            .make_person = [](int) -> std::unique_ptr<Person> { return std::make_unique<Menu>(); },
            .most_people = game.takes_turns && !game.hidden_information ? game.max_seats : 1,
            .has_fog = game.hidden_information};
  }
  return {
      .game = game.name,
      .make_person = [](int) -> std::unique_ptr<Person> { return std::make_unique<ActionKeys>(); },
      .most_people = game.action_type->kind == Type::Kind::choice ? 1 : 0};
}

}  // namespace agon::live
