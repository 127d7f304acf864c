#include <gtest/gtest.h>

#include "stats/relative_scores.h"
#include "tournament/referees/engine_log.h"

namespace agon::referees {
namespace {

std::vector<int> ranks_of(const RefereeResult& result, bool lower_is_better = false) {
  std::vector<int> ranks;
  for (const Placing& placing : placings_of(result, lower_is_better)) ranks.push_back(placing.rank);
  return ranks;
}

TEST(RefereeResult, WarningsAroundItAreSkipped) {
  const RefereeResult lines = read_result(
      "\xEF\xBB\xBF[0.020s][warning][cds] x=1\r\n3 warnings\r\n20\r\n21\r\nseed=7\r\n\r\n", "", 2);
  EXPECT_EQ(ranks_of(lines), (std::vector{2, 1}));
  EXPECT_EQ(ranks_of(lines, true), (std::vector{1, 2}));
  EXPECT_EQ(lines.data, (Data{{"seed", "7"}}));
  EXPECT_EQ(ranks_of(read_result("[warning] x\n{\n \"ranks\": [\"5\", 0]\n}\nbye\n", "", 2)),
            (std::vector{2, 1}));
}

TEST(RefereeResult, TooFewOrTooManyScoresAreNoResult) {
  for (const char* output : {"", "null\nnull\n", "1\n", "1\n2\n3\n", "usage: -p1 -p2", "1e30 1"})
    EXPECT_THROW(read_result(output, "", 2), RefereeFailure) << output;
}

TEST(RefereeResult, SeveralGamesAddUp) {
  const RefereeResult result =
      read_result(R"([{"ranks":[0,1],"errors":[0,0]},{"ranks":[1,0],"errors":[0,0]}])", "", 2);
  EXPECT_EQ(ranks_of(result), (std::vector{1, 1}));
}

TEST(RefereeResult, TheFirstOfRepeatedAttributesCounts) {
  const RefereeResult result = read_result(
      R"({"ranks":[0,1],"attributes":[{"name":"w","player":null,"turn":null,"value":"24"},)"
      R"({"name":"w","value":"25"},{"name":"sims","player":1,"turn":3,"value":7}]})",
      "", 2);
  EXPECT_EQ(result.data, (Data{{"w", "24"}}));
  EXPECT_EQ(result.seats[1].data, (Data{{"sims", "7"}, {"sims@3", "7"}}));
}

TEST(RefereeResult, ATestersLastScoreCountsAndKeepsEveryDigit) {
  const RefereeResult result = read_result("Score = 9007199254740993\n", "Score = 5\n", 1);
  EXPECT_EQ(placings_of(result, false)[0].score, 9'007'199'254'740'993);
}

TEST(EngineLog, AWarningIsNoFaultIfTheBotPlaysOn) {
  RefereeResult result = read_result("1\n0\n", "", 2);
  result.log = R"({"outputs":{"0":[null,"a",null,"b",null],"1":[null,null,"a",null,"b"]},)"
               R"("tooltips":[{"text":"Invalid move","event":0,"turn":1}]})";
  ASSERT_TRUE(read_engine_log(result));
  EXPECT_FALSE(result.seats[0].fault);
}

TEST(EngineLog, ASeatsLinesKeepTheTicksOfItsOwnReplies) {
  RefereeResult result = read_result("1\n0\n", "", 2);
  result.log = R"({"outputs":{"0":[null,"a",null,"b",null],"1":[null,null,"a",null,"b"]},)"
               R"("errors":{"0":[null,null,null,"late",null],"1":[null,null,"x",null,"y"]}})";
  ASSERT_TRUE(read_engine_log(result));
  EXPECT_EQ(result.seats[0].notes.log_parts, (std::vector<LogPart>{{1, 0}}));
  EXPECT_EQ(result.seats[1].notes.log_parts, (std::vector<LogPart>{{0, 0}, {1, 1}}));
}

TEST(EngineLog, ARoundWithoutAReplyIsAFaultEvenWithNoTooltip) {
  RefereeResult result = read_result("1\n-1\n", "", 2);
  result.log = R"({"outputs":{"0":[null,"a",null],"1":[null,null,null]},"tooltips":[]})";
  ASSERT_TRUE(read_engine_log(result));
  EXPECT_FALSE(result.seats[0].fault);
  EXPECT_TRUE(result.seats[1].fault);
}

TEST(DataReader, ItDoesNotMatterWhereTheLogIsCut) {
  const std::string_view log = "x\n[tdata] map = big one\r\n[PDATA+] n = 1\n[PDATA+] n = 2.5";
  for (std::size_t cut = 0; cut <= log.size(); ++cut) {
    Data match;
    Data seat;
    DataReader reader(match, seat);
    reader.add(log.substr(0, cut));
    reader.add(log.substr(cut));
    reader.finish();
    EXPECT_EQ(match, (Data{{"map", "big one"}})) << cut;
    EXPECT_EQ(seat, (Data{{"n", "3.5"}})) << cut;
  }
}

TEST(Condition, NumbersCompareAsNumbers) {
  const Data data{{"w", "9"}, {"map", "big"}};
  for (const char* text : {"w<10", "w <= 9", "w=9.0", "w>=9", "w!=8", "map==big", "map!=small"})
    EXPECT_TRUE(Condition(text).holds_for(data)) << text;
  for (const char* text : {"w>10", "w<9", "w=8", "w!=9", "map=small", "map>1", "h!=1"})
    EXPECT_FALSE(Condition(text).holds_for(data)) << text;
}

TEST(RelativeScores, TheBestIsWorthOneAndAFailureNothing) {
  const std::vector<std::optional<double>> scores{20, std::nullopt, 80, 20};
  EXPECT_EQ(relative_scores(scores, false), (std::vector<double>{0.25, 0, 1, 0.25}));
  EXPECT_EQ(relative_scores(scores, true), (std::vector<double>{1, 0, 0.25, 1}));
}

}  // namespace
}  // namespace agon::referees
