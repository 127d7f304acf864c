#include "report/report.h"

#include <gtest/gtest.h>
#include <unistd.h>

#include "bots/redactor.h"
#include "games/games.h"
#include "report/folders.h"
#include "report/row_writer.h"
#include "tournament/choices.h"
#include "tournament/run.h"

namespace agon::report {
namespace {

TEST(RowWriter, StillRowsAreCopiedAndASteadyMoveCostsOneByte) {
  std::vector<Row> rows(500, Row{7, 8, 9});
  RowWriter writer;
  for (int frame = 0; frame < 5; ++frame) {
    rows[200] = {1000 + 30 * frame, 1000 - 20 * frame, 1, 2, 3};
    const std::size_t before = writer.bytes().size();
    writer.write(rows);
    if (frame < 3) continue;
    EXPECT_EQ(writer.bytes().substr(before), std::string("\x90\x03\x01\xD6\x04\x00", 6));
  }
}

TEST(Folders, TextThatOnlyLooksLikeAFolderStays) {
  const std::vector<Entrant> bots{{.folder = "/srv/b/"}, {.folder = "/"}};
  const std::string innocent = "a /srv/bots /x/srv/b /x/home/ann";
  EXPECT_EQ(without_folders(innocent, bots), innocent);
  EXPECT_EQ(without_folders("/srv/b/a:/srv/b '/Users/ann/x'", bots), "./a:. '~/x'");
  EXPECT_EQ(without_folders("-I/home/ann/x in /srv/b.", bots), "-I~/x in ..");
}

TEST(Redactor, ASpecKeepsOnlyWhatSaysWhichProgramOrServerItIs) {
  const Game& game = find_game(standard_games(), "battlesnake");
  const Redactor redactor(game, {});
  for (const auto& [spec, shared] : std::initializer_list<std::pair<std::string, std::string>>{
           {"cmd:python3  'bot.py'", "cmd:python3  'bot.py'"},
           {"cmd:./bot x.py -m a", "cmd:./bot HIDDEN"},
           {"cmd:bot -m a", "cmd:bot HIDDEN"},
           {"cmd:python3 ~/bot.py a", "cmd:python3 ~/bot.py HIDDEN"},
           {"cmd:env K=a python3 -u -m pkg.bot -m a",
            "cmd:env HIDDEN python3 -u -m pkg.bot HIDDEN"},
           {"cmd:java -Dk=a -cp classes Bot a", "cmd:java HIDDEN -cp HIDDEN Bot HIDDEN"},
           {"cmd:sh -c 'K=a python3 bot.py'", "cmd:sh HIDDEN"},
           {"cmd:bot 'a", "cmd:HIDDEN"},
           {"https://a:b@host/path?c#d", "https://HIDDEN@host/path?HIDDEN"},
           {"monte-carlo:playouts=3", "monte-carlo:playouts=3"}}) {
    EXPECT_EQ(redactor.spec({.spec = spec}), shared);
  }
}

TEST(Redactor, EveryTellingPartOfAnArgumentIsHiddenAndEverydayWordsStay) {
  const std::string key = "q7Zx-41vKw+9mT/p0";
  const std::vector<Entrant> bots{{.spec = "cmd:bot --move-time 3 --pin 4711 --env=K=" + key}};
  const Redactor redactor(standard_games()[0], bots);
  for (std::size_t start = 0; start < key.size(); ++start) {
    for (std::size_t size = 6; start + size <= key.size(); ++size)
      EXPECT_EQ(redactor.log("<" + key.substr(start, size) + ">"), "<HIDDEN>");
  }
  EXPECT_EQ(redactor.log("move 3 in time, 47110 4711"), "move 3 in time, 47110 HIDDEN");
}

TEST(Report, AGameWithoutASceneStillListsItsMatches) {
  std::vector<Game> games{find_game(standard_games(), "battlesnake")};
  games[0].build_scene = nullptr;
  const Path path = Path(testing::TempDir()) / ("sceneless-" + std::to_string(getpid()) + ".db");
  const Choices choices{
      .game = "battlesnake", .bots = std::vector<Entrant>(3, {.spec = "random"}), .seeds = 1};
  agon::Run(path, define(choices, games), games).play({.jobs = 1});
  {
    RunReader run(path, games);
    // One for each pair, and one more so that every bot has its typical loss.
    EXPECT_EQ(make_report(run, compute_standings(run), {}, {}).recorded, 4);
  }
  remove(path);
}

}  // namespace
}  // namespace agon::report
