#include "games/snake/parts.h"
#include "live/live_game.h"
#include "live/steering.h"
#include "runtime/error.h"
#include "runtime/text.h"
#include "sim/snake/snake.h"

namespace agon::live {
namespace {

using snake::EventKind;
using viewer::Arguments;
using viewer::BadSyntax;
using viewer::number_in;

class SnakeDriver final : public Person {
 public:
  explicit SnakeDriver(const DirectionKeys& directions) : steering_(directions) {}

  ActionBits act(const Simulation& /*simulation*/, int /*seat*/, const KeyQueue& keys) override {
    using enum snake::Action;
    const std::optional<int> turn = steering_.turn(keys);
    return bits_of(turn ? std::array{left, up, right, down}[*turn] : keep);
  }
  [[nodiscard]] std::vector<KeyHint> hints() const override { return steering_.hints(); }

 private:
  Steering steering_;
};

const snake::State& state_of(const LiveGame& game) {
  return *reinterpret_cast<const snake::State*>(game.simulation().state().data());
}

void apply(LiveGame& game, const snake::Event& event) { game.apply(Value::of(event)); }

int open_seat(LiveGame& game) {
  const Maybe<int> seat = snake::free_seat(state_of(game).board);
  apply(game, {EventKind::add});
  return *seat;
}

int snake_in(Arguments arguments) {
  return number_in("the snake", arguments.text, 0, snake::max_snakes - 1);
}

std::string add_human(LiveGame& game, Arguments arguments) {
  DirectionKeys directions{};
  std::ranges::transform(arguments.words(4, 4), directions.keys.begin(), viewer::parse_key);
  for (const Key pressed : directions.keys) {
    if (is_reserved(game.hooks(), pressed)) {
      throw bad_input("'{}' has a use already. Choose another key.", viewer::key_name(pressed));
    }
  }
  return game.admit(std::make_unique<SnakeDriver>(directions));
}

std::string add_ai(LiveGame& game, Arguments arguments) {
  const std::vector<std::string_view> weights = arguments.words(0, 7);
  if (weights.size() % 7 != 0) throw BadSyntax{};
  const Type& type = choose_named("bot", "ai", game.simulation().game().bots).parameters.type();
  std::string spec = "ai";
  for (std::size_t index = 0; index < weights.size(); ++index) {
    spec += fmt::format("{}{}={}", index == 0 ? ':' : ',', type.fields[index].name,
                        number_in("a weight", weights[index], -1'000'000, 1'000'000));
  }
  return game.admit(Entrant{.name = "ai", .spec = spec});
}

std::string add_wall(LiveGame& game, Arguments arguments) {
  const auto& config = game.simulation().config().as<snake::Config>();
  const auto coordinate = [&](std::string_view word) {
    if (same_name(word, "W")) return config.width - 1;
    if (same_name(word, "H")) return config.height - 1;
    return number_in("a coordinate", word, -9999, 9999);
  };
  const auto end_at = [&](std::string_view text) {
    const std::vector<std::string_view> words = Arguments{text}.words(2, 2);
    return cell_at(coordinate(words[0]), coordinate(words[1]));
  };
  const std::vector<std::string_view> ends = split(arguments.text, ',');
  if (ends.size() != 2) throw BadSyntax{};
  const Maybe<int> number = snake::free_wall_number(state_of(game));
  apply(game, {.kind = EventKind::wall, .from = end_at(ends[0]), .to = end_at(ends[1])});
  return fmt::format("Built wall {}.", *number);
}

void add_snake_commands(LiveGame& game, viewer::CommandRegistry& commands) {
  const auto add = [&](std::string_view label, std::string_view help, auto handler) {
    commands.add(label, help,
                 [&game, handler](Arguments arguments) { return handler(game, arguments); });
  };
  const auto add_event = [&](EventKind kind, std::string_view help, const char* what, int most) {
    add(name_of(kind), help, [=](LiveGame& live, Arguments arguments) {
      const int number = number_in(what, arguments.text, 0, most);
      apply(live, {kind, number});
      if (kind == EventKind::destroy) live.dismiss(number);
      return "";
    });
  };
  constexpr int last = snake::max_snakes - 1;
  add_event(EventKind::mfprob, "mfprob N: make N per cent of new fruit magic", "mfprob", 100);
  add_event(EventKind::trim, "trim N: cut snake N to its head, for no points", "the snake", last);
  add_event(EventKind::reset, "reset N: bring dead snake N back now", "the snake", last);
  add_event(EventKind::destroy, "destroy N: remove snake N and free its number", "the snake", last);
  add_event(EventKind::dewall, "dewall N: remove wall N", "the wall", snake::max_walls - 1);
  add("kill", "kill N: make snake N commit suicide", [](LiveGame& live, Arguments arguments) {
    live.force(snake_in(arguments), bits_of(snake::Action::suicide));
    return "";
  });
  add("human", "human LEFT UP RIGHT DOWN: add a snake that these keys steer", add_human);
  add("ai", "ai [7 WEIGHTS]: add a weighted bot; weights are thousandths", add_ai);
  add("wall", "wall AX AY, BX BY: build a wall; W and H are the last column and row", add_wall);
}

std::string command_for(Key pressed) {
  return pressed >= '0' && pressed <= '9' ? fmt::format("reset {}", pressed - '0') : "";
}

}  // namespace
}  // namespace agon::live

namespace agon {

live::Hooks snake_hooks() {
  using namespace live;
  return {.game = Snake::facts.name,
          .make_person = [](int number) -> std::unique_ptr<Person> {
            return std::make_unique<SnakeDriver>(direction_keys[number]);
          },
          .most_people = direction_keys.size(),
          .command_for = command_for,
          .more_key_help = "0-9      bring that dead snake back now",
          .add_commands = add_snake_commands,
          .vacancy_setting = "vacant_seats",
          .open_seat = open_seat};
}

}  // namespace agon
