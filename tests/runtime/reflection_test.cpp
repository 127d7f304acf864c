#include <gmock/gmock.h>

#include "runtime/actions.h"
#include "runtime/json.h"
#include "runtime/json_writer.h"
#include "runtime/settings.h"
#include "runtime/text.h"
#include "sim/core/cell.h"
#include "sim/core/hash.h"
#include "tests/support/refusal.h"

namespace agon {
namespace {

using testing::HasSubstr;

enum class Mood : std::uint8_t { calm, angry };
constexpr auto names_of(Mood) { return name_list("calm", "angry"); }

struct Creature {
  std::uint8_t health = 100;
  Mood mood = Mood::calm;
  Maybe<std::int8_t> target;
  FixedVector<Cell, 3> body;

  static constexpr void fields(auto&& field) {
    field("health", &Creature::health, {.min = 0, .max = 100});
    field("mood", &Creature::mood, {.shown_if = "mood"});
    field("target", &Creature::target, {.shown_if = "mood"});
    field("body", &Creature::body);
  }
};

struct World {
  std::int64_t gold = 0;
  bool night = false;
  Stream luck;
  FixedString<8> name;
  std::array<Creature, 2> creatures;

  static constexpr void fields(auto&& field) {
    field("gold", &World::gold);
    field("night", &World::night);
    field("luck", &World::luck);
    field("name", &World::name);
    field("creatures", &World::creatures);
  }
};

World random_world(Stream& stream) {
  World world{static_cast<std::int64_t>(stream.next()), stream.below(2) == 1,
              Stream(stream.next())};
  world.name.append(stream.below(2) == 1 ? "é\"\n" : "");
  for (Creature& creature : world.creatures) {
    creature.health = stream.below(101);
    creature.mood = static_cast<Mood>(stream.below(2));
    if (creature.mood == Mood::angry) creature.target = static_cast<std::int8_t>(stream.next());
    for (int left = stream.below(4); left > 0; --left)
      creature.body.push_back(cell_at(left, -stream.below(999)));
  }
  return world;
}

std::string refusal_of_world(std::string_view text) {
  return refusal([&] { parse_object(type_of<World>(), text, "world"); });
}

TEST(Json, LeavesOutFieldsWhoseConditionIsZero) {
  Creature creature;
  creature.body.push_back({1, 2});
  EXPECT_EQ(json_text(Value::of(creature)), R"({"health":100,"body":[[1,2]]})");
  creature.mood = Mood::angry;
  EXPECT_EQ(json_text(Value::of(creature)),
            R"({"health":100,"mood":"angry","target":null,"body":[[1,2]]})");
}

TEST(Json, AnyValueSurvivesARoundTrip) {
  Stream stream(1);
  for (int round = 0; round < 300; ++round) {
    const World world = random_world(stream);
    const std::string text = json_text(Value::of(world));
    EXPECT_EQ(hash_of(parse_object(type_of<World>(), text, "world").value().as<World>()),
              hash_of(world))
        << text;
  }
}

TEST(Json, RefusalsNameThePlaceAndTheFix) {
  EXPECT_THAT(refusal_of_world(R"({"nihgt":true})"), HasSubstr("'nihgt'. The nearest is 'night'"));
  EXPECT_THAT(refusal_of_world(R"({"creatures":[{},{"health":101}]})"),
              HasSubstr("world.creatures[1].health is 101, but must be from 0 to 100"));
  EXPECT_THAT(refusal_of_world(R"({"gold":18446744073709551615})"), HasSubstr("nearest valid"));
  EXPECT_THAT(refusal_of_world(R"({"gold":1.5})"), HasSubstr("whole number"));
  EXPECT_THAT(refusal_of_world(R"({"creatures":[{}]})"), HasSubstr("exactly 2"));
  EXPECT_THAT(refusal_of_world(R"({"name":"123456789"})"), HasSubstr("at most 8"));
  EXPECT_THAT(refusal_of_world(R"({"luck":"12"})"), HasSubstr("16 hex digits"));
  EXPECT_THAT(refusal_of_world(std::string(100'000, '[')), HasSubstr("nests more than 64"));
}

TEST(Json, RefusesTwoSpellingsOfOneKey) {
  EXPECT_EQ(refusal_of_world(R"({"Gold":1,"NIGHT":true})"), "");
  for (const char* keys :
       {R"("health":1,"Health":2)", R"("Health":1,"health":2)", R"("Health":1,"HEALTH":2)"}) {
    EXPECT_THAT(refusal_of_world(fmt::format(R"({{"creatures":[{{}},{{{}}}]}})", keys)),
                HasSubstr("world.creatures[1].health is given twice"));
  }
}

TEST(Differences, NameEachFieldByItsPath) {
  World before;
  World after;
  after.creatures[0].body.push_back({4, 5});
  after.creatures[1].health = 87;
  EXPECT_THAT(differences(Value::of(before), Value::of(after), 9),
              testing::ElementsAre(testing::FieldsAre("creatures[0].body[0]", "null", "[4,5]"),
                                   testing::FieldsAre("creatures[1].health", "100", "87")));
  EXPECT_EQ(differences(Value::of(before), Value::of(after), 1).size(), 1U);
}

TEST(Settings, AreTypedInAnyCaseAndAlwaysInDecimal) {
  Object world(type_of<World>());
  assign(world, " Gold = 010 ", "setting");
  assign(world, "night=TRUE", "setting");
  EXPECT_EQ(world.value().as<World>().gold, 10);
  EXPECT_TRUE(world.value().as<World>().night);
  EXPECT_THAT(refusal([&] { assign(world, "gold", "setting"); }), HasSubstr("Write gold=10"));
}

TEST(ActionRange, AcceptsExactlyTheNamedValues) {
  const ActionRange range(type_of<Mood>());
  EXPECT_TRUE(range.holds(ActionBits{1}));
  EXPECT_FALSE(range.holds(ActionBits{2}));
  EXPECT_FALSE(range.holds(ActionBits{0x100}));
  EXPECT_TRUE(range.holds(Tape("\1\0\1", 3)));
  EXPECT_FALSE(range.holds(Tape("\1\0\xff", 3)));
}

TEST(Text, ControlCharactersNeverReachATerminal) {
  EXPECT_EQ(printable("é \"a\\b\" \x1b[2J\n"), "é \"a\\b\" \\x1b[2J\\n");
  EXPECT_EQ(printable("\u009b\u202e"), "\\x9b\\u202e");
  Stream stream(1);
  for (int round = 0; round < 2000; ++round) {
    std::string bytes;
    for (int left = stream.below(6); left > 0; --left)
      bytes += static_cast<char>(stream.below(2) == 1 ? stream.below(32) : stream.next());
    const std::string shown = printable(bytes);
    EXPECT_TRUE(std::ranges::none_of(shown, [](unsigned char byte) { return byte < ' '; }))
        << shown;
    EXPECT_EQ(json_string(shown).find("\uFFFD"), std::string::npos) << shown;
  }
}

TEST(Text, ShellWordsAreQuotedOnlyWhereNeeded) {
  EXPECT_EQ(shell_word("runs/a.db:3"), "runs/a.db:3");
  EXPECT_EQ(shell_word("it's $HOME"), R"('it'\''s $HOME')");
}

}  // namespace
}  // namespace agon
