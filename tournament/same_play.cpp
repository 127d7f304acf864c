#include "tournament/same_play.h"

#include <chrono>
#include <cstring>
#include <deque>
#include <numeric>

#include "bots/kinds.h"
#include "os/waiting.h"
#include "replay/verify.h"
#include "runtime/checksum.h"
#include "runtime/clocked_bot.h"
#include "runtime/error.h"
#include "runtime/text.h"
#include "tournament/openings.h"

namespace agon {
namespace {

constexpr std::int64_t sample_limit = 2'000;
// Each built-in bot is asked about this many matches, and about more while there is time.
constexpr int least_matches_per_bot = 4;
constexpr auto sample_time = std::chrono::milliseconds(500);
constexpr int fingerprint_ticks = 100;

// Plays as a built-in bot, and gives up once a fingerprint has seen enough.
class BriefSeat final : public Bot {
 public:
  explicit BriefSeat(std::unique_ptr<Bot> bot) : bot_(std::move(bot)) {}

  void start(const Seating& seating) override { bot_->start(seating); }
  ActionBits play(const void* view, int tick) override {
    if (tick >= fingerprint_ticks) throw Fault();
    return bot_->play(view, tick);
  }

 private:
  std::unique_ptr<Bot> bot_;
};

// Takes a seat's recorded actions, and notes what a built-in bot would have chosen in its place.
class RecordedSeat final : public Bot {
 public:
  RecordedSeat(const Replay& replay, int seat, Bot* built_in)
      : replay_(replay), seat_(seat), built_in_(built_in) {}

  void start(const Seating& seating) override {
    forfeit_if_recorded(0);
    if (built_in_ != nullptr) built_in_->start(seating);
  }

  ActionBits play(const void* view, int tick) override {
    forfeit_if_recorded(tick);
    ActionBits recorded = 0;
    if (tick >= replay_.ticks) return recorded;
    std::memcpy(&recorded, replay_.action(tick, seat_).data(), replay_.game->action_type->size);
    if (built_in_ == nullptr) return recorded;
    choices.push_back(built_in_->play(view, tick));
    if (choices.back() != recorded && !first_other_tick) first_other_tick = tick;
    return recorded;
  }

  BotNotes end(int rank, std::int64_t score) override {
    return built_in_ != nullptr ? built_in_->end(rank, score) : BotNotes{};
  }

  std::vector<ActionBits> choices;
  std::optional<int> first_other_tick;

 private:
  void forfeit_if_recorded(int tick) const {
    for (const Forfeit& forfeit : replay_.forfeits) {
      if (forfeit.seat == seat_ && forfeit.tick == tick) throw Fault(forfeit.fault);
    }
  }

  const Replay& replay_;
  int seat_;
  Bot* built_in_;
};

// Plays stored matches again with this build: their actions must lead to the recorded end, and the
// built-in bots must still choose those actions.
class PlayCheck {
 public:
  PlayCheck(const RunReader& run, const Definition& definition)
      : run_(run), definition_(definition), simulation_(definition_.simulate()) {
    for (int bot = 0; bot < std::ssize(definition_.bots); ++bot)
      matches_owed_.push_back(is_asked(bot) ? least_matches_per_bot : 0);
  }

  void check(const MatchRecord& record, bool has_time) {
    const bool is_owed =
        std::ranges::any_of(record.bots, [&](int bot) { return matches_owed_[bot] > 0; });
    if (!has_time && !is_owed && checked_ >= least_matches_per_bot) return;
    ++checked_;
    unpack_replay(definition_, record, replay_);
    if (const std::optional<Mismatch> mismatch = verify(*simulation_, replay_)) {
      throw bad_input(
          "the game has changed since {} was played: match {} no longer ends as recorded ({}). "
          "Use the build that played it, or start a new run.",
          run_.path().string(), record.number, mismatch->reason);
    }
    check_built_in_bots(record);
  }

 private:
  [[nodiscard]] bool is_asked(int index) const {
    const Entrant& bot = definition_.bots[index];
    return kind_of(*definition_.game, bot).built_in && !definition_.is_retired(index) &&
           clocked_bot_of(*definition_.game, bot.spec) == nullptr;
  }

  void check_built_in_bots(const MatchRecord& record) {
    const std::deque<RecordedSeat> seats = ask_built_in_bots(record);
    for (int seat = 0; seat < record.bots.size(); ++seat) {
      --matches_owed_[record.bots[seat]];
      const std::optional<int> tick = seats[seat].first_other_tick;
      // A bot that does not even repeat itself proves nothing.
      if (!tick || ask_built_in_bots(record)[seat].choices != seats[seat].choices) continue;
      throw bad_input(
          "bot '{}' has changed since {} was played: it now chooses another action at tick {} of "
          "match {}. Use the build that played it, or start a new run.",
          printable(replay_.bots[seat]), run_.path().string(), *tick, record.number);
    }
  }

  std::deque<RecordedSeat> ask_built_in_bots(const MatchRecord& record) {
    const Game& game = *definition_.game;
    std::vector<std::unique_ptr<Bot>> built_ins(record.bots.size());
    std::deque<RecordedSeat> seats;
    std::vector<Bot*> seated;
    for (int seat = 0; seat < record.bots.size(); ++seat) {
      if (is_asked(record.bots[seat]) && record.forfeit_of(seat) == nullptr)
        built_ins[seat] = game.make_bot(spec_at(definition_, record, seat));
      seated.push_back(&seats.emplace_back(replay_, seat, built_ins[seat].get()));
    }
    PlayedMatch played;
    std::string actions;
    const MatchStart start = unpack_start(definition_, record, actions);
    play_match(*simulation_, seated, record.seed, played,
               {.start = start.snapshot(), .opening = start.opening});
    return seats;
  }

  const RunReader& run_;
  const Definition& definition_;
  std::unique_ptr<Simulation> simulation_;
  std::vector<int> matches_owed_;
  std::int64_t checked_ = 0;
  Replay replay_;
};

void require_same_fingerprints(const RunReader& run, const Definition& definition) {
  for (int index = 0; index < std::ssize(definition.bots); ++index) {
    if (definition.is_retired(index)) continue;
    const std::optional<std::string> present = play_fingerprint(definition, definition.bots[index]);
    if (!present || *present == definition.fingerprints[index]) continue;
    throw bad_input(
        "bot '{}' has changed since {} was played: at a fixed budget it now plays another match. "
        "Use the build that played it, or start a new run.",
        printable(definition.bots[index].name), run.path().string());
  }
}

}  // namespace

std::optional<std::string> play_fingerprint(const Definition& definition, const Entrant& bot) {
  const Game& game = *definition.game;
  const ClockedBot* clocked =
      kind_of(game, bot).built_in ? clocked_bot_of(game, bot.spec) : nullptr;
  if (clocked == nullptr) return std::nullopt;
  std::deque<BriefSeat> seats;
  std::vector<Bot*> seated(definition.seats);
  for (Bot*& seat : seated) seat = &seats.emplace_back(game.make_bot(clocked->fixed_spec));
  const std::unique_ptr<Simulation> simulation = definition.simulate();
  PlayedMatch played;
  play_match(*simulation, seated, /*seed=*/1, played);
  return hex(checksum(played.actions));
}

void require_same_play(RunReader& run, const Definition& definition) {
  require_same_fingerprints(run, definition);
  const std::optional<std::int64_t> last = run.last_match();
  if (!last || !run.definition().has_states()) return;
  const Shard shard = run.definition().shard;
  const std::int64_t count = *last / shard.count + 1;
  // Steps of the golden ratio spread a sample of any size evenly over the seeds and tables.
  std::int64_t step = count * 618 / 1000;
  while (std::gcd(step, count) != 1) ++step;

  PlayCheck play(run, definition);
  const auto deadline = Clock::now() + sample_time;
  for (std::int64_t taken = 0; taken < std::min(count, sample_limit); ++taken) {
    run.rewind(Reading::results, taken * step % count * shard.count);
    if (const MatchRecord* record = run.next()) play.check(*record, Clock::now() < deadline);
  }
}

}  // namespace agon
