#include "bots/process/protocol.h"

#include <gtest/gtest.h>

#include "games/games.h"
#include "sim/core/random.h"

namespace agon {
namespace {

OutputLine with_other_key(std::string_view value) {
  return parse_output_line(fmt::format(R"({{"other":{},"action":"left"}})", value),
                           *find_game(standard_games(), "battlesnake").action_type);
}

TEST(Protocol, AnyValidStringInAnotherKeyLeavesTheActionAlone) {
  constexpr std::array pieces{R"(\ud83d)", R"(\uDE00)", R"(\\)", R"(\")", "ud83d", "1e999", "é"};
  Stream luck(1);
  for (int round = 0; round < 2000; ++round) {
    std::string text;
    for (int count = luck.below(6); count > 0; --count) text += pieces[luck.below(pieces.size())];
    const OutputLine line = with_other_key('"' + text + '"');
    ASSERT_TRUE(line.has_action && line.action == with_other_key("0").action) << text;
  }
}

TEST(Protocol, AnyValidNumberInAnotherKeyLeavesTheActionAlone) {
  for (const char* number : {"18446744073709551616", "-9223372036854775809", "1e999", "-1.5E+999",
                             "1e-999", "[true,false,123456789012345678901234567890]"}) {
    EXPECT_TRUE(with_other_key(number).has_action) << number;
  }
}

TEST(Protocol, InvalidJsonStaysInvalid) {
  for (const char* value : {"018446744073709551616", "1e999e", "1.e999", "+1e999", "--1e999", "NaN",
                            R"("\ud83")", R"("\ud83d)", R"(\ud83d)"}) {
    EXPECT_FALSE(with_other_key(value).is_object) << value;
  }
}

TEST(Protocol, AHugeNumberIsNoPartOfAnAction) {
  const OutputLine line = parse_output_line(R"({"action":{"speed":18446744073709551616}})",
                                            *find_game(standard_games(), "trek").action_type);
  EXPECT_NE(line.action_error, "");
}

}  // namespace
}  // namespace agon
