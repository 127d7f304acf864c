#include "games/burger/parts.h"
#include "live/live_game.h"
#include "live/steering.h"
#include "runtime/text.h"
#include "sim/burger/burger.h"

namespace agon::live {
namespace {

using burger::Way;

struct Buttons {
  Key pepper;
  Key stop;
};
constexpr std::array<Buttons, 2> buttons{{{viewer::key::enter, '.'}, {'f', 'e'}}};

// A terminal does not tell when a key is let go, so a walker keeps walking until it is stopped.
class Walker final : public Person {
 public:
  explicit Walker(int number) : directions_(direction_keys[number]), buttons_(buttons[number]) {}

  ActionBits act(const Simulation& simulation, int seat, const KeyQueue& keys) override {
    const auto& view = simulation.view(seat).as<burger::View>();
    const std::array<int, 3> round{view.level_number, view.lives_lost, view.chef_seat};
    if (round != round_) way_ = Way::none;
    round_ = round;
    bool pepper = false;
    for (const Key pressed : keys) {
      if (const auto turn = directions_.direction_of(pressed)) way_ = burger::four_ways[*turn];
      if (pressed == buttons_.stop) way_ = Way::none;
      pepper = pepper || pressed == buttons_.pepper;
    }
    return bits_of(burger::Action{way_, pepper});
  }

  [[nodiscard]] std::vector<KeyHint> hints() const override {
    return {{directions_.name(), "walk"},
            {viewer::key_name(buttons_.pepper), "pepper"},
            {viewer::key_name(buttons_.stop), "stop"}};
  }

 private:
  DirectionKeys directions_;
  Buttons buttons_;
  std::array<int, 3> round_{};  // when it changes, everyone is back at the start
  Way way_ = Way::none;
};

std::optional<Interlude> end_of_round(const Simulation& before, const Simulation& after) {
  const auto& was = before.view(0).as<burger::View>();
  const auto& now = after.view(0).as<burger::View>();
  const Seats chef{1U << was.chef_seat};
  // In a duel the other seat takes over as chef, with a tally of its own.
  const bool swapped = now.chef_seat != was.chef_seat;
  const burger::Tally& tally = swapped ? *now.first_leg : now;
  if (tally.lives_lost > was.lives_lost) {
    return Interlude{fmt::format("{} {} left.", was.ticks_left <= 1 ? "Out of time!" : "Caught!",
                                 counted(was.lives - 1, "life", "lives")),
                     chef};
  }
  if (swapped) return Interlude{"The other seat is the chef now."};
  if (now.level_number == was.level_number) return std::nullopt;
  return Interlude{fmt::format("Level {} is done.", was.level_number)};
}

void add_burger_commands(LiveGame& game, viewer::CommandRegistry& commands) {
  commands.add("resign", "resign N: make seat N give up", [&game](viewer::Arguments seat) {
    game.force(viewer::number_in("the seat", seat.text, 0, game.simulation().seats() - 1),
               bits_of(burger::Action{.resign = true}));
    return "";
  });
}

}  // namespace
}  // namespace agon::live

namespace agon {

live::Hooks burger_hooks() {
  using namespace live;
  return {.game = burger::Burger::facts.name,
          .make_person = [](int number) -> std::unique_ptr<Person> {
            return std::make_unique<Walker>(number);
          },
          .most_people = buttons.size(),
          .pause_key = 'p',
          .more_key_help = "p        pause, as space does",
          .add_commands = add_burger_commands,
          .interlude = end_of_round};
}

}  // namespace agon
