#include "tests/support/conformance.h"

#include <gtest/gtest.h>

#include <cmath>

#include "runtime/allocations/count.h"
#include "runtime/json.h"
#include "runtime/json_writer.h"
#include "runtime/table.h"

namespace agon {
namespace {

constexpr Seed sample_seeds = 3;

// Plays another bot's moves up to a tick, and then crashes.
class Quitter final : public Bot {
 public:
  Quitter(Bot& player, int last_tick) : player_(player), last_tick_(last_tick) {}
  void start(const Seating& seating) override { player_.start(seating); }
  ActionBits play(const void* view, int tick) override {
    if (tick >= last_tick_) throw Fault{FaultKind::crash, "quit"};
    return player_.play(view, tick);
  }

 private:
  Bot& player_;
  int last_tick_;
};

// Gives every random stream in a snapshot another position, and counts them.
int scramble_streams(Value value) {
  const Type& type = value.type();
  if (type.kind == Type::Kind::stream) {
    const auto other = Stream(value.integer());
    std::memcpy(const_cast<std::byte*>(value.data()), &other, sizeof other);
    return 1;
  }
  int count = 0;
  for (const Field& field : type.fields) count += scramble_streams(value[field]);
  for (int i = 0; type.item != nullptr && i < value.size(); ++i)
    count += scramble_streams(value[i]);
  return count;
}

bool holds_stream(const Type& type) {
  return type.kind == Type::Kind::stream || (type.item != nullptr && holds_stream(*type.item)) ||
         std::ranges::any_of(type.fields, [](auto& field) { return holds_stream(*field.type); });
}

class Conformance : public testing::Test {
 public:
  using Check = void (Conformance::*)();

  Conformance(Game game, const ConformanceCase& setup, Check check)
      : game_(std::move(game)),
        setup_(setup),
        table_(game_, std::vector<std::string>(setup.seats, "random"), setup.settings),
        simulation_(table_.simulation()),
        check_(check) {}

  void TestBody() override { (this->*check_)(); }

  void same_seed_gives_same_states() {
    const auto other = simulation_.clone();
    for (Seed seed = 0; seed < sample_seeds; ++seed) {
      const std::string actions(table_.play(seed).actions);
      const std::uint64_t hash = simulation_.hash();
      table_.play(seed + sample_seeds);
      EXPECT_NE(simulation_.hash(), hash);
      EXPECT_EQ(table_.play(seed).actions, actions);
      other->reset(seed);
      other->step(actions);
      EXPECT_EQ(other->hash(), hash) << "seed " << seed;
    }
  }

  void copied_state_continues_identically() {
    const auto copy = simulation_.clone();
    at_sampled_ticks([&](Tape rest, std::uint64_t final_hash) {
      copy->set_state(simulation_.state());
      copy->step(rest);
      ASSERT_EQ(copy->hash(), final_hash);
    });
  }

  void listed_fields_rebuild_the_state() {
    const auto rebuilt = simulation_.clone();
    at_sampled_ticks([&](Tape rest, std::uint64_t final_hash) {
      const std::string text = json_text(simulation_.snapshot());
      rebuilt->restore(parse_object(*game_.snapshot_type, text, "state").value());
      ASSERT_EQ(json_text(rebuilt->snapshot()), text);
      rebuilt->step(rest);
      ASSERT_EQ(rebuilt->hash(), final_hash);
    });
  }

  void views_hide_future_luck() {
    EXPECT_FALSE(holds_stream(*game_.view_type));
    const auto other = simulation_.clone();
    at_sampled_ticks([&](Tape, std::uint64_t) {
      const Object scrambled(simulation_.snapshot());
      ASSERT_GT(scramble_streams(scrambled.value()), 0) << "keep randomness in listed Streams";
      other->restore(scrambled.value());
      for (const int seat : simulation_.acting()) {
        ASSERT_EQ(json_text(other->plain_view(seat)), json_text(simulation_.plain_view(seat)));
      }
    });
  }

  void match_always_ends() {
    for (const int limit : {1, 7}) {
      std::vector<std::string> settings = setup_.settings;
      settings.push_back("max_ticks=" + std::to_string(limit));
      Table table(game_, std::vector<std::string>(setup_.seats, "random"), settings);
      EXPECT_LE(table.play(1).ticks, limit);
      EXPECT_TRUE(table.simulation().over());
    }
    // Nobody plays at all: every action is the zero one.
    const std::string tick(setup_.seats * game_.action_type->size, '\0');
    const std::int64_t limit = simulation_.config()["max_ticks"].integer();
    simulation_.reset(1);
    for (std::int64_t ticks = 0; !simulation_.over(); ticks += simulation_.step(tick)) {
      ASSERT_LT(ticks, limit);
    }
  }

  void forfeit_ranks_last() {
    for (int seat = 0; seat < setup_.seats; seat += 1 + setup_.seats / 4) {
      std::vector<Bot*> bots(table_.bots().begin(), table_.bots().end());
      Quitter quitter(*bots[seat], /*last_tick=*/seat % 2);
      bots[seat] = &quitter;
      PlayedMatch played;
      play_match(simulation_, bots, 1, played);
      ASSERT_EQ(played.forfeits.size(), 1U);
      EXPECT_EQ(played.placings[seat].rank, setup_.seats);
      EXPECT_TRUE(simulation_.over());
    }
  }

  void no_seat_is_favoured() {
    struct Sums {
      double plain = 0, squares = 0;
    };
    std::vector<Sums> leads(setup_.seats);
    for (int seed = 0; seed < setup_.fairness_seeds; ++seed) {
      const Placings& placings = table_.play(seed).placings;
      double mean = 0;
      for (const Placing& placing : placings)
        mean += placing.rank / static_cast<double>(setup_.seats);
      for (int seat = 0; seat < setup_.seats; ++seat) {
        const double lead = mean - placings[seat].rank;
        leads[seat].plain += lead;
        leads[seat].squares += lead * lead;
      }
    }
    for (int seat = 0; seat < setup_.seats; ++seat) {
      const double four_standard_errors = 4 * std::sqrt(leads[seat].squares) + 1e-6;
      EXPECT_LE(std::abs(leads[seat].plain), four_standard_errors) << "seat " << seat;
    }
  }

  void reset_and_step_allocate_nothing() {
    const std::int64_t at_first = allocation_count();
    table_.play(0);
    ASSERT_GT(allocation_count(), at_first) << "the first match reserves its tape";
    const std::int64_t before = allocation_count();
    for (Seed seed = 1; seed < sample_seeds; ++seed) table_.play(seed);
    EXPECT_EQ(allocation_count(), before);
  }

 private:
  // Puts the simulation in the early states of a few matches and in ever sparser later ones.
  void at_sampled_ticks(auto check) {
    const std::size_t tick_bytes = setup_.seats * game_.action_type->size;
    for (Seed seed = 0; seed < sample_seeds; ++seed) {
      Tape rest = table_.play(seed).actions;
      const std::uint64_t final_hash = simulation_.hash();
      simulation_.reset(seed);
      for (std::size_t tick = 0; !rest.empty() && !HasFatalFailure();) {
        SCOPED_TRACE(fmt::format("seed {}, tick {}", seed, tick));
        check(rest, final_hash);
        const Tape stride = rest.substr(0, (1 + tick / 3) * tick_bytes);
        tick += simulation_.step(stride);
        rest.remove_prefix(stride.size());
      }
    }
  }

  Game game_;
  ConformanceCase setup_;
  Table table_;
  Simulation& simulation_;
  Check check_;
};

}  // namespace

bool add_conformance_tests(Game (*make_game)(), const std::vector<ConformanceCase>& cases) {
  const std::vector<std::pair<const char*, Conformance::Check>> checks{
      {"SameSeedGivesSameStates", &Conformance::same_seed_gives_same_states},
      {"CopiedStateContinuesIdentically", &Conformance::copied_state_continues_identically},
      {"ListedFieldsRebuildTheState", &Conformance::listed_fields_rebuild_the_state},
      {"ViewsHideFutureLuck", &Conformance::views_hide_future_luck},
      {"MatchAlwaysEnds", &Conformance::match_always_ends},
      {"ForfeitRanksLast", &Conformance::forfeit_ranks_last},
      {"NoSeatIsFavoured", &Conformance::no_seat_is_favoured},
      {"ResetAndStepAllocateNothing", &Conformance::reset_and_step_allocate_nothing}};
  for (const ConformanceCase& setup : cases) {
    const std::string suite = fmt::format("Conformance_{}_{}", make_game().name, setup.name);
    for (const auto& check : checks) {
      if (setup.seats == 1 && check.second == &Conformance::no_seat_is_favoured) continue;
      testing::RegisterTest(suite.c_str(), check.first, nullptr, nullptr, __FILE__, __LINE__,
                            [=] { return new Conformance(make_game(), setup, check.second); });
    }
  }
  return true;
}

}  // namespace agon
