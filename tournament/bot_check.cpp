#include "tournament/bot_check.h"

#include <chrono>

#include "bots/kinds.h"
#include "bots/process/spec.h"
#include "os/interrupt.h"
#include "os/shared_memory.h"
#include "runtime/json_writer.h"
#include "runtime/text.h"
#include "tournament/workers/pool.h"

namespace agon {
namespace {

using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::duration<double, std::milli>;

// A match is broken off once it has had both, so that a thoughtful bot is checked in seconds too.
constexpr auto match_time = std::chrono::seconds(2);
constexpr int match_moves = 8;
const Fault broken_off{FaultKind::timeout, "the check has seen enough of this match."};

struct MoveTimes : SharedWithForks<MoveTimes> {
  std::int64_t moves = 0;
  Milliseconds total{};
  Milliseconds slowest{};
};

class TimedBot final : public Bot {
 public:
  TimedBot(std::unique_ptr<Bot> bot, MoveTimes& times) : bot_(std::move(bot)), times_(times) {}

  void start(const Seating& seating) override {
    // A bot may look for itself and its kind at the table.
    table_.assign(seating.bots.begin(), seating.bots.end());
    table_[seating.seat] = bot_.get();
    Seating unwrapped = seating;
    unwrapped.bots = table_;
    bot_->start(unwrapped);
    started_ = Clock::now();
    moves_ = 0;
  }
  ActionBits play(const void* view, int tick) override {
    asked_ = Clock::now();
    if (++moves_ > match_moves && asked_ - started_ > match_time) throw Fault(broken_off);
    const ActionBits action = bot_->play(view, tick);
    return remote() ? action : timed(action);
  }
  [[nodiscard]] bool remote() const override { return bot_->remote(); }
  ActionBits await() override { return timed(bot_->await()); }
  BotNotes end(int rank, std::int64_t score) override { return bot_->end(rank, score); }

 private:
  ActionBits timed(ActionBits action) {
    const Milliseconds time = Clock::now() - asked_;
    ++times_.moves;
    times_.total += time;
    times_.slowest = std::max(times_.slowest, time);
    return action;
  }

  std::unique_ptr<Bot> bot_;
  std::vector<Bot*> table_;
  MoveTimes& times_;
  Clock::time_point started_;
  Clock::time_point asked_;
  int moves_ = 0;
};

// A match as the checked bot saw it.
struct Audition {
  Replay replay;
  int seat = 0;
  std::optional<Forfeit> forfeit;
  BotNotes notes;

  [[nodiscard]] int ticks_played() const { return forfeit ? forfeit->tick : replay.ticks; }
};

// One worker, and so one process of the bot, plays them all in order.
std::vector<Audition> hold_auditions(const Definition& definition,
                                     const std::vector<Fixture>& fixtures, MoveTimes& times) {
  struct Collector final : MatchListener {
    std::vector<MatchRecord> records;
    bool on_match(const MatchRecord& record) override {
      records.push_back(record);
      const auto is_real = [](const Forfeit& forfeit) { return forfeit.fault != broken_off; };
      return std::ranges::none_of(record.forfeits, is_real);
    }
  } collector;
  const auto fixture_at = [&](std::int64_t position) {
    Fixture fixture = fixtures[position];
    fixture.number = position;
    return fixture;
  };
  const auto time_first = [&](std::vector<std::unique_ptr<Bot>>& bots) {
    bots[0] = std::make_unique<TimedBot>(std::move(bots[0]), times);
  };
  play_matches({.definition = definition,
                .size = std::ssize(fixtures),
                .fixture_at = fixture_at,
                .jobs = 1,
                .wrap_bots = time_first},
               collector);
  if (interrupted()) throw Error(ExitCode::interrupted, "interrupted.");

  std::ranges::sort(collector.records, {}, &MatchRecord::number);
  std::vector<Audition> auditions;
  for (const MatchRecord& record : collector.records) {
    Audition& audition = auditions.emplace_back();
    unpack_replay(definition, record, audition.replay);
    audition.seat = static_cast<int>(std::ranges::find(record.bots, 0) - record.bots.begin());
    if (const Forfeit* forfeit = record.forfeit_of(audition.seat)) audition.forfeit = *forfeit;
    const auto notes = std::ranges::find(record.notes, audition.seat, &SeatNotes::seat);
    if (notes != record.notes.end()) audition.notes = *notes;
  }
  return auditions;
}

std::optional<Finding> first_breach(const std::vector<Audition>& auditions) {
  for (const Audition& audition : auditions) {
    if (audition.forfeit && audition.forfeit->fault != broken_off) {
      const auto& [kind, detail] = audition.forfeit->fault;
      return Finding{std::string(name_of(kind)),
                     fmt::format("It forfeited in seat {} at tick {}: {}", audition.seat,
                                 audition.forfeit->tick, detail),
                     audition.notes.log};
    }
    if (audition.notes.missed_moves > 0) {
      return Finding{"missed-moves",
                     fmt::format("{} late or invalid, and replaced by the default move.",
                                 counted(audition.notes.missed_moves, "move was", "moves were")),
                     audition.notes.log};
    }
  }
  return std::nullopt;
}

// Such as `at tick 3 it chose "up" once and "left" once`.
std::optional<std::string> first_difference(const Audition& first, const Audition& second) {
  for (int tick = 0; tick < std::min(first.ticks_played(), second.ticks_played()); ++tick) {
    const std::string one = json_text(first.replay.action(tick, first.seat));
    const std::string other = json_text(second.replay.action(tick, second.seat));
    if (one != other)
      return fmt::format("at tick {} it chose {} once and {} once", tick, one, other);
  }
  return std::nullopt;
}

std::optional<Finding> first_problem(const Definition& definition, MoveTimes& times) {
  try {
    const std::unique_ptr<Simulation> simulation = definition.simulate();
    simulation->reset(0);
    BotContext context(*definition.game, definition.limits);
    open_bot(context, definition.bots[0])->try_out(*simulation);
  } catch (const CannotStart& error) {
    return Finding{"start", error.what()};
  }
  const InterruptGuard guard;
  Fixture first{.seed = definition.seed};
  Fixture other{.seed = match_seed(definition.seed, 0)};
  for (int seat = 0; seat < definition.seats; ++seat) {
    first.bots.push_back(seat);
    other.bots.push_back(definition.seats - 1 - seat);
  }

  std::vector<Audition> auditions = hold_auditions(definition, {first, other, first}, times);
  if (auto breach = first_breach(auditions)) return breach;
  const std::vector<Audition> afresh = hold_auditions(definition, {first}, times);
  if (auto breach = first_breach(afresh)) return breach;
  if (const auto difference = first_difference(auditions[0], afresh[0])) {
    return Finding{
        "not-repeatable",
        fmt::format("Its moves differ between two runs of one seed: {}. Take all randomness "
                    "from the seed that it is given, and let neither the clock nor the order "
                    "of a hash table decide a move.",
                    *difference)};
  }
  if (const auto difference = first_difference(auditions[0], auditions[2])) {
    return Finding{
        "remembers",
        fmt::format("Its moves on one seed differ once it has played other matches: {}. Reset "
                    "its state and random numbers at each start, or play with --fresh.",
                    *difference)};
  }
  return std::nullopt;
}

}  // namespace

BotCheck check_bot(const Definition& definition) {
  const auto times = std::make_unique<MoveTimes>();
  BotCheck check;
  if (auto problem = first_problem(definition, *times)) check.problems.push_back(*problem);
  check.moves = times->moves;
  check.mean_ms = check.moves > 0 ? times->total.count() / static_cast<double>(check.moves) : 0;
  check.slowest_ms = times->slowest.count();
  if (check.mean_ms > definition.limits.move_ms) {
    check.problems.push_back(
        {"slow",
         fmt::format("It takes {:.0f} ms for a move on average, and has {}. A long match would "
                     "empty its bank and end in a timeout.",
                     check.mean_ms, definition.limits.move_ms)});
  }
  return check;
}

}  // namespace agon
