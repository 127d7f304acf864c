#include "report/report.h"

#include <gtest/gtest.h>
#include <unistd.h>

#include "games/games.h"
#include "report/redactor.h"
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

TEST(Redactor, LeavesTextThatOnlyLooksLikeAFolderOrASecret) {
  const std::vector<Entrant> bots{
      {.spec = "cmd:bot --token a --keys --depth 3", .folder = "/srv/b/"},
      {.spec = "random", .folder = "/"}};
  const Redactor redact(bots);
  const std::string innocent = "a /srv/bots /x/srv/b /x/home/ann --keys --depth 3";
  EXPECT_EQ(redact(innocent), innocent);
  EXPECT_EQ(redact("/srv/b/a:/srv/b '/Users/ann/x' --token a"), "./a:. '~/x' --token HIDDEN");
  EXPECT_EQ(redact("-I/home/ann/x in /srv/b."), "-I~/x in ..");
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
    EXPECT_EQ(make_report(run, compute_standings(run), {}, {}).recorded, 3);
  }
  remove(path);
}

}  // namespace
}  // namespace agon::report
