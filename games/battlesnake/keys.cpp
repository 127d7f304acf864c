#include "games/battlesnake/parts.h"
#include "live/steering.h"
#include "sim/battlesnake/battlesnake.h"

namespace agon::live {
namespace {

using battlesnake::Move;

// In the order of a directions, so that opposites are two apart.
constexpr std::array moves{Move::left, Move::up, Move::right, Move::down};

class BattlesnakeDriver final : public Person {
 public:
  explicit BattlesnakeDriver(const DirectionKeys& directions) : steering_(directions) {}

  // A snake goes straight on until it is turned, and never back into its own neck.
  ActionBits act(const Simulation& simulation, int seat, const KeyQueue& keys) override {
    const std::optional<int> turn = steering_.turn(keys);
    if (turn && direction_ != (*turn ^ 2)) direction_ = turn;
    if (!direction_) direction_ = towards_the_middle(simulation, seat);
    return bits_of(moves[*direction_]);
  }
  [[nodiscard]] std::vector<KeyHint> hints() const override { return steering_.hints(); }

 private:
  static int towards_the_middle(const Simulation& simulation, int seat) {
    const int height = simulation.config().as<Battlesnake::Config>().height;
    const auto& body = simulation.snapshot().as<Battlesnake::Snapshot>().snakes[seat].body;
    return body.empty() || 2 * body[0].y < height ? 1 : 3;
  }

  Steering steering_;
  std::optional<int> direction_;
};

}  // namespace
}  // namespace agon::live

namespace agon {

live::Hooks battlesnake_hooks() {
  using namespace live;
  return {.game = Battlesnake::facts.name,
          .make_person = [](int number) -> std::unique_ptr<Person> {
            return std::make_unique<BattlesnakeDriver>(direction_keys[number]);
          },
          .most_people = direction_keys.size(),
          .late_action = [](ActionBits last) { return last; }};
}

}  // namespace agon
