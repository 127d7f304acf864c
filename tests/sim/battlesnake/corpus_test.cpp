#include <gtest/gtest.h>
#include <simdjson.h>

#include <cmath>
#include <cstdio>
#include <map>
#include <set>

#include "runtime/text.h"
#include "sim/core/hash.h"
#include "tests/sim/battlesnake/map_model.h"
#include "tests/sim/battlesnake/position.h"

// Games recorded from the official engine, replayed turn by turn.
namespace agon::battlesnake {
namespace {

using Element = simdjson::dom::element;

int number(Element value) { return static_cast<int>(std::int64_t(value)); }

int index_in(const auto& names, Element name) {
  return static_cast<int>(std::ranges::find(names, std::string_view(name)) - names.begin());
}

void read_cells(Element list, auto& cells) {
  cells.clear();
  for (const Element cell : list) cells.push_back(cell_at(number(cell.at(0)), number(cell.at(1))));
}

void read_snakes(Element list, Snapshot& snapshot) {
  snapshot.snakes.resize_for_overwrite(static_cast<int>(list.get_array().size()));
  int seat = 0;
  for (const Element from : list) {
    ListedSnake& snake = snapshot.snakes[seat];
    snake.health = number(from["health"]);
    read_cells(from["body"], snake.body);
    const bool at_start = from["by"].error() != simdjson::SUCCESS;
    const Cause before = snake.eliminated;
    snake.eliminated = Cause(at_start ? 0 : index_in(names_of(Cause{}), from["eliminated"]));
    snake.by = at_start || from["by"].is_null() ? Maybe<int>() : Maybe(number(from["by"]));
    if (before == Cause::none) snapshot.survived[seat] = std::max(snapshot.turn - 1, 0);
    ++seat;
  }
}

Words settings_of(Element record) {
  const Element settings = record["settings"];
  return {fmt::format("ruleset={}", std::string_view(record["ruleset"])),
          fmt::format("width={}", number(record["width"])),
          fmt::format("height={}", number(record["height"])),
          fmt::format("map={}",
                      record["map"].is_string() ? std::string_view(record["map"]) : "standard"),
          fmt::format("food_chance={}", std::clamp(number(settings["foodSpawnChance"]), 0, 101)),
          fmt::format("minimum_food={}", number(settings["minimumFood"])),
          fmt::format("shrink_every={}", number(settings["shrinkEveryNTurns"])),
          fmt::format("hazard_damage={}", number(settings["hazardDamagePerTurn"]))};
}

struct Turns {
  std::vector<State> before;
  std::vector<Move> moves;
  std::vector<std::uint64_t> hashes;  // of the recorded results
};

// Steps from each recorded state, and compares with the next as it was before chance had its turn.
void replay_singly(Element record, const Position& position, Turns& turns) {
  const auto snapshot = std::make_unique<Snapshot>();
  snapshot->survived.assign(position->seats(), 0);
  snapshot->safe = Rectangle{};
  read_snakes(record["start"]["snakes"], *snapshot);
  Element last = record["start"];
  for (const Element turn : record["turns"]) {
    read_cells(last["food"], snapshot->food);
    read_cells(last["hazards"], snapshot->hazards);
    position->restore(Value::of(*snapshot));
    ASSERT_FALSE(position->over());
    turns.before.push_back(position.state());
    for (const Element move : turn["moves"]) {
      turns.moves.push_back(Move(move.is_null() ? 0 : index_in(names_of(Move{}), move)));
    }
    position->step_without_chance(tape_of(std::span(turns.moves).last(position->seats())));
    turns.hashes.push_back(position->hash());
    const State stepped = position.state();

    ++snapshot->turn;
    read_snakes(turn["snakes"], *snapshot);
    read_cells(turn["food_after_rules"], snapshot->food);
    position->restore(Value::of(*snapshot));
    if (position->hash() != turns.hashes.back()) {
      const std::string recorded = position.json();
      position.set_state(stepped);
      FAIL() << "stepped to " << position.json() << "\nbut recorded " << recorded;
    }
    last = turn;
  }
  EXPECT_TRUE(position->over());
  const Seats living = position->acting();
  EXPECT_EQ(living.empty() ? -1 : *living.begin(),
            record["winner"].is_null() ? -1 : number(record["winner"]));
}

// Each turn of the game gets a lane.
void replay_in_batches(const Position& position, const Turns& turns) {
  for (const BatchEngine& engine : engines_for(position.config())) {
    std::vector<State> states = turns.before;
    engine.step(states, position.config(), turns.moves, Chance::off);
    for (std::size_t turn = 0; turn < states.size(); ++turn) {
      position.set_state(states[turn]);
      ASSERT_EQ(position->hash(), turns.hashes[turn]) << engine.name << ": " << position.json();
    }
  }
}

std::string unzipped(const std::string& path) {
  const std::unique_ptr<FILE, int (*)(FILE*)> pipe(
      popen(("gzip -dc " + shell_word(path)).c_str(), "r"), pclose);
  std::string text;
  std::array<char, 65536> block{};
  while (const std::size_t size = fread(block.data(), 1, block.size(), pipe.get())) {
    text.append(block.data(), size);
  }
  return text;
}

TEST(Corpus, EveryOfficialTurnAgreesInSingleAndBatchStepping) {
  const char* shared = std::getenv("AGON_SHARED");
  if (shared == nullptr) GTEST_SKIP() << "AGON_SHARED is not set";
  const std::string text = unzipped(std::string(shared) + "/battlesnake/games.jsonl.gz");
  simdjson::dom::parser parser;
  int games = 0;
  std::size_t turn_count = 0;
  for (const std::string_view line : split(trimmed(text), '\n')) {
    SCOPED_TRACE(fmt::format("line {}", ++games));
    const Element record = parser.parse(line.data(), line.size());
    const auto seats = static_cast<int>(record["start"]["snakes"].get_array().size());
    const Position position(seats, settings_of(record));
    Turns turns;
    ASSERT_NO_FATAL_FAILURE(replay_singly(record, position, turns));
    ASSERT_NO_FATAL_FAILURE(replay_in_batches(position, turns));
    turn_count += turns.before.size();
  }
  EXPECT_EQ(games, 2500);
  EXPECT_EQ(turn_count, 38'388U);
}

// How often a thing happened in the official games of one map, and in agon from the same states.
struct Odds {
  double official = 0;
  double ours = 0;  // a mean over several tries
};

// One official game on a map, turn by turn.
class MapGame {
 public:
  explicit MapGame(Element record)
      : position_(static_cast<int>(record["start"]["snakes"].get_array().size()),
                  settings_of(record)),
        map_(position_.config()) {
    recorded_->survived.assign(position_->seats(), 0);
    read_snakes(record["start"]["snakes"], *recorded_);
    adopt_chance(record["start"]);
    plain_.emplace(position_.config(), *recorded_);
  }

  // Each part of the start comes up with some seed.
  void expect_possible_start() const {
    const auto comes_up = [&](auto holds) {
      const auto fresh = position_->clone();
      for (Seed seed = 0; seed < 20'000; ++seed) {
        fresh->reset(seed);
        if (holds(*reinterpret_cast<const State*>(fresh->state().data()))) return true;
      }
      return false;
    };
    const State& start = position_.state();
    EXPECT_TRUE(comes_up([&](const State& state) {
      return state.food_count == start.food_count && same_hazards(state, start);
    }));
    for (int seat = 0; seat < position_->seats(); ++seat) {
      EXPECT_TRUE(comes_up([&](const State& state) {
        return state.snakes[seat].head == start.snakes[seat].head;
      })) << "seat "
          << seat;
    }
    for (const Cell item : recorded_->food) {
      EXPECT_TRUE(comes_up([&](const State& state) { return has_food(state, item); }));
    }
  }

  void expect_possible_turn(Element turn, Odds& food) {
    moves_.clear();
    for (const Element move : turn["moves"]) {
      moves_.push_back(Move(move.is_null() ? 0 : index_in(names_of(Move{}), move)));
    }
    before_ = position_.state();
    position_->step_without_chance(tape_of(moves_));
    const std::uint64_t snakes = hash_of(position_.snapshot().snakes);
    const State stepped = position_.state();

    ++recorded_->turn;
    read_snakes(turn["snakes"], *recorded_);
    adopt_chance(turn);
    const State next = position_.state();
    ASSERT_EQ(snakes, hash_of(position_.snapshot().snakes)) << position_.json();
    ASSERT_EQ(stepped.blocked_points, next.blocked_points) << position_.json();
    ASSERT_EQ(stepped.food_count, turn["food_after_rules"].get_array().size());

    plain_->step(moves_);
    const model::Game reached(plain_->settings, position_.snapshot());
    ASSERT_TRUE(map_.allows_food(*plain_, reached.food)) << position_.json();
    ASSERT_TRUE(map_.allows_hazards(*plain_, reached.hazards_on_board())) << position_.json();
    plain_->adopt_chance(position_.snapshot());

    EXPECT_TRUE(can_follow([&](const State& state) { return same_hazards(state, next); }));
    EXPECT_TRUE(
        can_follow([&](const State& state) { return state.food_count == next.food_count; }));
    for (const Cell item : recorded_->food) {
      if (has_food(stepped, item)) continue;
      EXPECT_TRUE(can_follow([&](const State& state) { return has_food(state, item); }));
    }
    constexpr int tries = 4;
    for (int count = 0; count < tries; ++count) {
      food.ours +=
          static_cast<double>(step_with_new_luck().food_count - stepped.food_count) / tries;
    }
    food.official += next.food_count - stepped.food_count;
    position_.set_state(next);
  }

 private:
  void adopt_chance(Element state) {
    read_cells(state["food"], recorded_->food);
    read_cells(state["hazards"], recorded_->hazards);
    position_->restore(Value::of(*recorded_));
  }

  [[nodiscard]] bool has_food(const State& state, Cell cell) const {
    return (state.cells[spot_of(position_.config(), cell)] & food_bit) != 0;
  }

  [[nodiscard]] bool same_hazards(const State& a, const State& b) const {
    const Depths first = depths_of(a, position_.config());
    const Depths second = depths_of(b, position_.config());
    return std::memcmp(&first, &second, sizeof first) == 0;
  }

  const State& step_with_new_luck() {
    before_.luck = Stream(lucks_.next());
    position_.set_state(before_);
    position_->step(tape_of(moves_));
    return position_.state();
  }

  bool can_follow(auto holds) {
    for (int count = 0; count < 1'000'000; ++count) {
      if (holds(step_with_new_luck())) return true;
    }
    return false;
  }

  Position position_;
  model::MapRules map_;
  std::unique_ptr<Snapshot> recorded_ = std::make_unique<Snapshot>();
  std::optional<model::Game> plain_;
  State before_;
  std::vector<Move> moves_;
  static inline Stream lucks_;
};

TEST(Corpus, EveryOfficialGameOnAMapIsPossibleAndFoodHasItsOdds) {
  const char* shared = std::getenv("AGON_SHARED");
  if (shared == nullptr) GTEST_SKIP() << "AGON_SHARED is not set";
  const std::string text = unzipped(std::string(shared) + "/battlesnake/map-games.jsonl.gz");
  simdjson::dom::parser parser;
  std::map<std::string, Odds> food;
  int line_number = 0;
  for (const std::string_view line : split(trimmed(text), '\n')) {
    const Element record = parser.parse(line.data(), line.size());
    const std::string map{std::string_view(record["map"])};
    SCOPED_TRACE(fmt::format("line {}, {}", ++line_number, map));
    if (map == "solo_maze") continue;
    MapGame game(record);
    game.expect_possible_start();
    int number = 0;
    for (const Element turn : record["turns"]) {
      ++number;
      game.expect_possible_turn(turn, food[map]);
      ASSERT_FALSE(HasFailure()) << "turn " << number;
    }
  }
  EXPECT_EQ(food.size(), names_of(Map{}).size());
  for (const auto& [map, odds] : food) {
    EXPECT_NEAR(odds.official, odds.ours, 3 * std::sqrt(odds.ours)) << map;
  }
}

}  // namespace
}  // namespace agon::battlesnake
