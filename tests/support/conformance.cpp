#include "tests/support/conformance.h"

#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "os/allocations/count.h"
#include "runtime/actions.h"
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
    const auto other = another();
    for (Seed seed = 0; seed < sample_seeds; ++seed) {
      const std::string actions(table_.play(seed).actions);
      const std::uint64_t hash = simulation_.hash();
      table_.play(seed + sample_seeds);
      EXPECT_EQ(table_.play(seed).actions, actions)
          << "Seed " << seed
          << " was played differently after another match. Make `reset` set all of "
          << "the State, and draw chance only from the seed.";
      other->reset(seed);
      other->step(actions);
      EXPECT_EQ(other->hash(), hash)
          << "Seed " << seed << " and the same actions ended in another state. "
          << "Keep all that changes in the State, and use no clock or global.";
    }
  }

  // The bots' own seeds stay the same here, so only the game's can make a difference.
  void seed_matters_only_with_chance() {
    std::set<std::uint64_t> endings;
    for (Seed seed = 0; seed < 20 && endings.size() < 2; ++seed) {
      simulation_.reset(seed);
      for (int tick = 0; tick < 200 && !simulation_.over(); ++tick) take_first_actions();
      endings.insert(simulation_.hash());
    }
    EXPECT_EQ(endings.size() > 1, game_.has_chance)
        << (game_.has_chance ? "The seed changes nothing. Use it in `reset`, or set `.has_chance = "
                               "false` in the game's facts."
                             : "The seed changes the match. Take `.has_chance = false` out of the "
                               "game's facts.");
  }

  void copied_state_continues_identically() {
    at_sampled_ticks([&](Tape rest, std::uint64_t final_hash) {
      const std::uint64_t before = simulation_.hash();
      const auto copy = simulation_.clone();
      copy->step(rest);
      ASSERT_EQ(copy->hash(), final_hash)
          << "A copy played on differently. Keep all that changes in the State.";
      ASSERT_EQ(simulation_.hash(), before) << "A copy shares something with its original. Hold it "
                                               "by std::unique_ptr, or copy it too.";
    });
  }

  void listed_fields_rebuild_the_state() {
    const auto rebuilt = another();
    at_sampled_ticks([&](Tape rest, std::uint64_t final_hash) {
      const std::string text = json_text(simulation_.snapshot());
      rebuilt->restore(parse_object(*game_.snapshot_type, text, "state").value());
      ASSERT_EQ(json_text(rebuilt->snapshot()), text);
      rebuilt->step(rest);
      ASSERT_EQ(rebuilt->hash(), final_hash)
          << "A state that was rebuilt from its fields played on differently. Add the missing "
             "member to `fields`.";
    });
  }

  void views_hide_future_luck() {
    ASSERT_FALSE(game_.view_type->holds(Type::Kind::stream))
        << "The View holds a Stream. Move it to the State.";
    if (!game_.can_restore) return;
    const auto other = another();
    at_sampled_ticks([&](Tape, std::uint64_t) {
      Object redrawn(simulation_.snapshot());
      redraw_streams(redrawn, 1);
      other->restore(redrawn.value());
      for (const int seat : simulation_.acting()) {
        ASSERT_EQ(seen_by(*other, seat), seen_by(simulation_, seat))
            << "The view depends on draws that have not been made. Let only `reset` and `step` use "
               "a Stream.";
      }
    });
  }

  void views_hide_what_is_hidden() {
    ASSERT_NE(game_.redraw_hidden, nullptr)
        << "A game with hidden information must say what is hidden. Add: static void "
        << "redraw_hidden(State&, const Config&, int seat, agon::Stream& luck)";
    const auto other = another();
    Stream luck(1);
    bool changed = false;
    at_sampled_ticks([&](Tape, std::uint64_t) {
      for (const int seat : simulation_.acting()) {
        other->reset(seed_);
        if (!taken_.empty()) other->step(taken_);
        game_.redraw_hidden(*other, seat, luck);
        changed = changed || other->hash() != simulation_.hash();
        ASSERT_EQ(seen_by(*other, seat), seen_by(simulation_, seat))
            << "Seat " << seat
            << " is shown something that is hidden from it. Leave that out of its View, "
            << "or out of `redraw_hidden` if the seat may know it.";
      }
    });
    EXPECT_TRUE(changed || setup_.seats == 1 || HasFatalFailure())
        << "`redraw_hidden` never changed a listed field. Let it draw all that the seat may not "
           "know.";
  }

  void acting_seats_can_act() {
    const ActionRange valid(*game_.action_type);
    at_sampled_ticks([&](Tape, std::uint64_t) {
      ASSERT_TRUE(!game_.takes_turns || simulation_.acting().size() <= 1)
          << "Several seats act at once. Mend `acting`, or take `.takes_turns` out of the game's "
             "facts.";
      for (const int seat : simulation_.acting()) {
        const LegalActions* legal = simulation_.legal(seat);
        if (legal == nullptr) return;
        legal->for_each([&](ActionBits action) {
          ASSERT_TRUE(valid.holds(action)) << "`legal` gave " << action << ", which is no Action.";
        });
      }
    });
  }

  void match_always_ends() {
    for (const int limit : {1, 7}) {
      std::vector<std::string> settings = setup_.settings;
      settings.push_back("max_ticks=" + std::to_string(limit));
      Table table(game_, std::vector<std::string>(setup_.seats, "random"), settings);
      EXPECT_LE(table.play(1).ticks, limit) << "Make `over` true after max_ticks steps.";
    }
    // Nobody tries to win, which can be the slowest way to an end.
    const std::int64_t limit = simulation_.config()["max_ticks"].integer();
    simulation_.reset(1);
    for (std::int64_t ticks = 0; !simulation_.over(); ++ticks) {
      ASSERT_LT(ticks, limit) << "Make `over` true after max_ticks steps.";
      take_first_actions();
    }
  }

  void forfeit_ranks_last() {
    for (int seat = 0; seat < setup_.seats; seat += 1 + setup_.seats / 4) {
      std::vector<Bot*> bots(table_.bots().begin(), table_.bots().end());
      Quitter quitter(*bots[seat], /*last_tick=*/game_.takes_turns ? 0 : seat % 2);
      bots[seat] = &quitter;
      PlayedMatch played;
      play_match(simulation_, bots, 1, played);
      // A match can end before this seat's turn comes.
      if (played.forfeits.empty() && game_.takes_turns) continue;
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
      EXPECT_LE(std::abs(leads[seat].plain), four_standard_errors)
          << "Seat " << seat
          << " does better or worse than the others. If the game is like that, set `.equal_seats = "
             "false` in its facts.";
    }
  }

  void reset_and_step_allocate_nothing() {
    const std::int64_t at_first = allocation_count();
    table_.play(0);
    ASSERT_GT(allocation_count(), at_first) << "the first match reserves its tape";
    const std::int64_t before = allocation_count();
    for (Seed seed = 1; seed < sample_seeds; ++seed) table_.play(seed);
    EXPECT_EQ(allocation_count(), before)
        << "The rules or `random` allocate. Use FixedVector; `profile` names the phase.";
  }

 private:
  [[nodiscard]] std::unique_ptr<Simulation> another() const {
    return game_.simulate(simulation_.config(), simulation_.seats());
  }

  // All that a program in the seat is sent.
  static std::string seen_by(const Simulation& simulation, int seat) {
    std::string text = json_text(simulation.plain_view(seat));
    if (const LegalActions* legal = simulation.legal(seat))
      legal->for_each([&](int action) { text += fmt::format(" {}", action); });
    return text;
  }

  // Each seat takes its first legal action, which is all zeros if that is legal.
  void take_first_actions() {
    const std::size_t size = game_.action_type->size;
    std::string actions(setup_.seats * size, '\0');
    for (const int seat : simulation_.acting()) {
      const LegalActions* legal = simulation_.legal(seat);
      const ActionBits first = legal == nullptr || legal->size() == 0 ? 0 : legal->at(0);
      std::memcpy(&actions[seat * size], &first, size);
    }
    simulation_.step(actions);
  }

  // Puts the simulation in the early states of a few matches and in ever sparser later ones.
  void at_sampled_ticks(auto check) {
    const std::size_t tick_bytes = setup_.seats * game_.action_type->size;
    for (Seed seed = 0; seed < sample_seeds; ++seed) {
      const Tape all = table_.play(seed_ = seed).actions;
      Tape rest = all;
      const std::uint64_t final_hash = simulation_.hash();
      simulation_.reset(seed);
      for (std::size_t tick = 0; !rest.empty() && !HasFatalFailure();) {
        SCOPED_TRACE(fmt::format("seed {}, tick {}", seed, tick));
        taken_ = all.substr(0, all.size() - rest.size());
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
  Seed seed_ = 0;  // these two lead to the sampled state
  Tape taken_;
};

}  // namespace

bool add_conformance_tests(Game (*make_game)(), const std::vector<ConformanceCase>& cases) {
  struct Test {
    const char* name;
    Conformance::Check check;
    bool applies = true;
  };
  const Game game = make_game();
  for (const ConformanceCase& setup : cases) {
    const std::vector<Test> tests{
        {"SameSeedGivesSameStates", &Conformance::same_seed_gives_same_states},
        {"SeedMattersOnlyWithChance", &Conformance::seed_matters_only_with_chance},
        {"CopiedStateContinuesIdentically", &Conformance::copied_state_continues_identically,
         game.can_copy},
        {"ListedFieldsRebuildTheState", &Conformance::listed_fields_rebuild_the_state,
         game.can_restore},
        {"ViewsHideFutureLuck", &Conformance::views_hide_future_luck, game.has_chance},
        {"ViewsHideWhatIsHidden", &Conformance::views_hide_what_is_hidden, game.hidden_information},
        {"ActingSeatsCanAct", &Conformance::acting_seats_can_act,
         game.takes_turns || game.has_illegal_actions},
        {"MatchAlwaysEnds", &Conformance::match_always_ends},
        {"ForfeitRanksLast", &Conformance::forfeit_ranks_last},
        {"NoSeatIsFavoured", &Conformance::no_seat_is_favoured,
         game.equal_seats && setup.seats > 1},
        {"ResetAndStepAllocateNothing", &Conformance::reset_and_step_allocate_nothing,
         game.has_plain_state}};
    const std::string suite = fmt::format("Conformance_{}_{}", game.name, setup.name);
    for (const Test& test : tests) {
      if (!test.applies) continue;
      testing::RegisterTest(suite.c_str(), test.name, nullptr, nullptr, __FILE__, __LINE__,
                            [=] { return new Conformance(make_game(), setup, test.check); });
    }
  }
  return true;
}

}  // namespace agon
