#include <gmock/gmock.h>
#include <unistd.h>

#include "games/games.h"
#include "os/files.h"
#include "runtime/json.h"
#include "runtime/json_writer.h"
#include "runtime/table.h"
#include "tests/sim/burger/kitchen.h"

namespace agon::burger {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

Level parsed(std::string_view text) {
  Level level;
  EXPECT_EQ(parse_level(text, level).text(), "");
  return level;
}

std::string problem_in(std::string_view text) {
  Level level;
  return std::string(parse_level(text, level).text());
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

std::string edited(std::string_view from, std::string_view to) {
  return replaced(test_level, from, to);
}

std::string described(const Level& level) {
  std::string text = json_text(Value::of(level));
  for (const auto& [kind, column, at] : level.slices)
    text += fmt::format("{} {} {} {};", name_of(kind), column, at.x, at.y);
  return text;
}

// Cuts off dead ends a tile at a time. Returns how many rounds that took; only loops remain.
int prune_dead_ends(PerNode<Ways>& ways) {
  for (int rounds = 0;; ++rounds) {
    const PerNode<Ways> before = ways;
    for (Node node = 0; node < std::ssize(ways); ++node) {
      if (listed_ways[before[node]].size() != 1) continue;
      const Way way = listed_ways[before[node]][0];
      ways[node] = 0;
      ways[next_node(node, way)] &= ~bit(opposite(way));
    }
    if (ways == before) return rounds;
  }
}

TEST(BuiltInLevels, HaveTheirBurgers) {
  const std::array<std::pair<int, int>, 6> shapes{{{4, 4}, {4, 4}, {6, 3}, {4, 6}, {2, 7}, {4, 4}}};
  for (int index = 0; index < level_count; ++index) {
    const Level level = parsed(built_in_level_files()[index]);
    const auto [burgers, slices] = shapes[index];
    EXPECT_EQ(level.columns.size(), burgers);
    for (int column = 0; column < burgers; ++column)
      EXPECT_EQ(std::ranges::count(level.slices, column, &SliceStart::column), slices);
  }
}

TEST(BuiltInLevels, HaveLoopsShortDeadEndsAndDistantDoors) {
  for (const std::string_view file : built_in_level_files()) {
    Level level = parsed(file);
    SCOPED_TRACE(level.name.text());
    EXPECT_LE(prune_dead_ends(level.ways), 5);
    EXPECT_NE(level.ways, PerNode<Ways>{});
    for (const Tile door : level.doors) EXPECT_GE(manhattan(door, level.chef), 4);
  }
}

TEST(LevelFile, TheManualsExampleIsALevel) {
  const std::string_view manual = burger_game().rules_text;
  const std::string_view example = manual.substr(manual.find("```\nburger-level 1") + 4);
  EXPECT_EQ(parsed(example.substr(0, example.find("```"))).columns.size(), 1);
}

TEST(LevelFile, JoinsFloorsSidewaysAndLaddersUpwards) {
  const Level level = parsed(test_level);
  const auto ways = [&](int x, int y) { return level.ways[node_of(cell_at(x, y))]; };
  EXPECT_EQ(ways(3, 1), bit(Way::left) | bit(Way::right));
  EXPECT_EQ(ways(0, 2), bit(Way::up) | bit(Way::down));
  EXPECT_EQ(ways(6, 3), bit(Way::left) | bit(Way::up) | bit(Way::down));
  EXPECT_EQ(ways(2, 15), 0);
}

TEST(LevelFile, ReadsTheSameHoweverItWasSaved) {
  std::string shouted = test_level;
  for (char& letter : shouted) letter = static_cast<char>(std::toupper(letter));
  for (const std::string& text :
       {"\xEF\xBB\xBF" + test_level, edited("\n", "\r\n"), edited("\n", " \t\n\n"),
        edited("\n", "\n  # a comment\n  "), edited("H", "h"), edited("slice ", "slice \t "),
        replaced(shouted, "TEST KITCHEN", "Test Kitchen"),
        test_level.substr(0, test_level.size() - 1),
        edited("slice top 1 1\n", "") + "slice top 1 1"}) {
    EXPECT_EQ(described(parsed(text)), described(parsed(test_level))) << text;
  }
}

TEST(LevelFile, IsRefusedWithItsLineAndTheReason) {
  const std::string plate_row = ".____.........H........";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "line 1: a level file must begin"},
      {edited("level 1", "level 2"), "line 1: a level file must begin"},
      {edited("name Test Kitchen", "name"), "line 2: expected `name TEXT`"},
      {edited("Test", std::string(40, 'x')), "line 2: the name is too long"},
      {edited("Test", "\x1b[2J"), "line 2: the name has a control character"},
      {edited("grid\n", "\n"), "line 4: expected `grid`"},
      {test_level.substr(0, test_level.find("+=")), "line 4: the file ends after 1 of"},
      {edited(plate_row, ".____"), "line 19: this row has 5 tiles"},
      {edited(".____", ".__x_"), "line 19: character 4 is not a tile"},
      {edited(plate_row + "\n", ""), "line 19: character 1 is not a tile, but this is row 16"},
      {edited("chef 10 13", plate_row), "line 20: expected `chef`"},
      {edited("chef 10 13", "chef 10 12"), "line 20: the chef is not on floor"},
      {edited("chef 10 13", "chef 23 13"), "line 20: the line must end with X"},
      {edited("chef 10 13", "chef 10"), "line 20: the line must end with X"},
      {edited("chef 10 13", "chef 10 13 1"), "line 20: the line must end with X"},
      {edited("chef 10 13", "chef 65546 13"), "line 20: the line must end with X"},
      {edited("treat 18 13", "treat 0 2"), "line 21: the treat is not on floor"},
      {edited("door 22 1", "door 22 0"), "line 22: the door is not on floor"},
      {edited("treat", "chef"), "line 21: a level has one chef"},
      {edited("chef", "#"), "line 27: the file ends with no chef"},
      {edited("treat", "#"), "line 27: the file ends with no treat"},
      {edited("door 22 1\ndoor", "\n#"), "line 27: the file ends with fewer than 2 doors"},
      {edited("slice", "#"), "line 27: the file ends with no slice"},
      {test_level + "door 1 1\ndoor 2 1", "line 29: a level has at most 4 doors"},
      {test_level + replaced(std::string(38, '!'), "!", "slice meat 1 5\n"),
       "line 65: a level has at most 40 slices"},
      {edited("meat", "bacon"), "line 26: a slice's kind is"},
      {edited("meat 1 3", "meat 1 4"), "line 26: the slice is not on a stop"},
      {edited("meat 1 3", "meat 21 1"), "line 26: the slice is not on a stop"},
      {edited("meat 1 3", "meat 1 1"), "line 26: the slice of line 25 is already on this stop"},
      {edited("top", "cheese"), "line 25: this is the highest slice"},
      {edited("bottom", "cheese"), "line 27: this is the lowest slice"},
      {edited(".____", ".___."), "line 25: this column has no plate"},
      {edited("\n..............H", "\n.____.........H"),
       "line 25: this column stops at rows 13 and 14"},
      {edited(".____.", "._____") + "slice top 2 5", "line 28: the column at X 2 overlaps"},
      {edited(plate_row, ".____.........H.....=.."), "line 19: the chef cannot reach tile 20 15"}};
  for (const auto& [text, problem] : cases) EXPECT_THAT(problem_in(text), StartsWith(problem));
}

TEST(LevelFile, HoldsAtMostSixColumns) {
  std::string text = "burger-level 1\nname Seven\ngrid\n";
  for (int y = 0; y < level_height; ++y) {
    const std::array rows{"+======================\n", "H......................\n",
                          "+======================\n", "H......................\n",
                          "H______________________\n", "H......................\n"};
    text += rows[y % 6];
  }
  text += "chef 0 0\ntreat 0 0\ndoor 0 0\ndoor 0 2\n";
  for (int column = 0; column < 7; ++column) {
    if (column == 6) {
      EXPECT_EQ(problem_in(text), "");
    }
    const int x = 1 + column / 2 * 4;
    const int y = column % 2 * 6;
    text += fmt::format("slice top {0} {1}\nslice bottom {0} {2}\n", x, y, y + 2);
  }
  EXPECT_THAT(problem_in(text), StartsWith("line 36: this slice begins a seventh column"));
}

TEST(LevelFile, AnyDamageIsRefusedOrLeavesAPlayableLevel) {
  const Game game = burger_game();
  Stream luck(1);
  int played = 0;
  for (int round = 0; round < 3000; ++round) {
    std::string text(built_in_level_files()[round % level_count]);
    for (int changes = 1 + luck.below(4); changes > 0 && !text.empty(); --changes) {
      const std::string_view likely = ".=H+_ \n0123456789-";
      const int at = luck.below(static_cast<int>(text.size()));
      switch (luck.below(8)) {
        case 0: text[at] = static_cast<char>(luck.next()); break;
        case 1: text.erase(at, luck.below(40)); break;
        case 2: text.insert(at, text.substr(luck.below(at + 1), luck.below(40))); break;
        default: text[at] = likely[luck.below(luck.below(2) == 0 ? 5 : likely.size())];
      }
    }
    if (const std::string problem = problem_in(text); !problem.empty()) {
      ASSERT_THAT(problem, testing::MatchesRegex("line [0-9]+: [ -~]+\\."));
      continue;
    }
    Config config{.level_file = std::string_view(text), .max_ticks = 1000};
    std::vector<std::unique_ptr<Bot>> bots;
    for (const char* name : {"master", "cook"}) bots.push_back(game.make_bot(name));
    Table table(game.simulate(Value::of(config), 2), std::move(bots));
    table.play(round);
    table.simulation().restore(table.simulation().snapshot());
    ++played;
  }
  EXPECT_GT(played, 50);
}

TEST(LevelFile, TravelsInTheSettingsOnceItIsRead) {
  const Game game = burger_game();
  const Path path = testing::TempDir() + fmt::format("burger-{}.level", getpid());
  write_file(path, "\xEF\xBB\xBF" + edited("\n", "\r\n"), IfExists::replace);
  const std::string settings = json_text(game.configure({{"level_file=" + path.string()}}).value());
  remove(path);
  const auto simulation =
      game.simulate(parse_object(*game.config_type, settings, "settings").value(), 1);
  simulation->reset(1);
  EXPECT_EQ(simulation->plain_view(0)["level"]["name"].text(), "Test Kitchen");
}

TEST(LevelFile, ProblemsStopTheSettingsFromBeingPrepared) {
  Config bad{.level_file = std::string_view("\n\nburger")};
  EXPECT_THAT(Burger::prepare(bad, 1).text(), StartsWith("level_file, line 3: "));
  Config both{.level = 2, .level_file = std::string_view(test_level)};
  EXPECT_THAT(Burger::prepare(both, 1).text(), HasSubstr("Set only one"));
}

}  // namespace
}  // namespace agon::burger
