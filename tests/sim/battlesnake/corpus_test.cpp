#include <gtest/gtest.h>
#include <simdjson.h>

#include <cstdio>

#include "runtime/text.h"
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

}  // namespace
}  // namespace agon::battlesnake
