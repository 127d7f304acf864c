#include "tournament/bot_check.h"

#include <cassert>
#include <chrono>

#include "bots/kinds.h"
#include "bots/process/spec.h"
#include "os/interrupt.h"
#include "os/shared_memory.h"
#include "os/waiting.h"
#include "runtime/json_writer.h"
#include "runtime/text.h"
#include "tournament/workers/pool.h"

namespace agon {
namespace {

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
struct CheckedMatch {
  std::size_t fixture = 0;  // its place among those that were played
  Replay replay;
  int seat = 0;
  std::optional<Forfeit> forfeit;
  BotNotes notes;

  [[nodiscard]] int ticks_played() const { return forfeit ? forfeit->tick : replay.ticks; }
};

CheckedMatch checked_match(const Definition& definition, const MatchRecord& record) {
  CheckedMatch match;
  unpack_replay(definition, record, match.replay);
  match.seat = static_cast<int>(std::ranges::find(record.bots, 0) - record.bots.begin());
  if (const Forfeit* forfeit = record.forfeit_of(match.seat)) match.forfeit = *forfeit;
  const auto notes = std::ranges::find(record.notes, match.seat, &SeatNotes::seat);
  if (notes != record.notes.end()) match.notes = *notes;
  return match;
}

// How the fixtures are played. Each job has a process of the bot to itself.
struct CheckPlan {
  int jobs = 1;
  std::int64_t matches = 0;  // the fixtures are gone through again until there are this many
  Clock::time_point deadline = Clock::time_point::max();
};

// The matches come back in the order of their numbers. It stops early if the bot forfeits.
std::vector<CheckedMatch> play_checked(const Definition& definition,
                                       const std::vector<Fixture>& fixtures, const CheckPlan& plan,
                                       MoveTimes& times) {
  struct Collector final : MatchListener {
    std::vector<MatchRecord> records;
    bool on_match(const MatchRecord& record) override {
      records.push_back(record);
      const auto is_real = [](const Forfeit& forfeit) { return forfeit.fault != broken_off; };
      return std::ranges::none_of(record.forfeits, is_real);
    }
  } collector;
  const auto fixture_at = [&](std::int64_t position) -> std::optional<Fixture> {
    // However slow the machine is, there are two matches for each job.
    if (position >= std::int64_t{2} * plan.jobs && Clock::now() > plan.deadline)
      return std::nullopt;
    Fixture fixture = fixtures[position % fixtures.size()];
    fixture.number = position;
    return fixture;
  };
  const auto time_first = [&](std::vector<std::unique_ptr<Bot>>& bots) {
    bots[0] = std::make_unique<TimedBot>(std::move(bots[0]), times);
  };
  play_matches({.definition = definition,
                .size = plan.matches,
                .fixture_at = fixture_at,
                .jobs = plan.jobs,
                .wrap_bots = time_first},
               collector);
  stop_if_interrupted();

  std::ranges::sort(collector.records, {}, &MatchRecord::number);
  std::vector<CheckedMatch> matches;
  matches.reserve(collector.records.size());
  for (const MatchRecord& record : collector.records) {
    matches.push_back(checked_match(definition, record));
    matches.back().fixture = record.number % fixtures.size();
  }
  return matches;
}

std::optional<Finding> first_breach(const std::vector<CheckedMatch>& matches) {
  for (const CheckedMatch& match : matches) {
    if (match.forfeit && match.forfeit->fault != broken_off) {
      const auto& [kind, detail] = match.forfeit->fault;
      return Finding{std::string(name_of(kind)),
                     fmt::format("It forfeited in seat {} at tick {}: {}", match.seat,
                                 match.forfeit->tick, detail),
                     match.notes.log};
    }
    if (match.notes.missed_moves > 0) {
      return Finding{"missed-moves",
                     fmt::format("{} late or invalid, and replaced by the default move.",
                                 counted(match.notes.missed_moves, "move was", "moves were")),
                     match.notes.log};
    }
  }
  return std::nullopt;
}

// Such as `at tick 3 it chose "up" once and "left" once`.
std::optional<std::string> first_difference(const CheckedMatch& first, const CheckedMatch& second) {
  for (int tick = 0; tick < std::min(first.ticks_played(), second.ticks_played()); ++tick) {
    const std::string one = json_text(first.replay.action(tick, first.seat));
    const std::string other = json_text(second.replay.action(tick, second.seat));
    if (one != other)
      return fmt::format("at tick {} it chose {} once and {} once", tick, one, other);
  }
  return std::nullopt;
}

// Plays copies of the bot side by side, as a tournament's jobs do, and compares their moves with
// those that it made `alone` on the same fixtures. Two copies spoil each other only if they use a
// shared file at the same moment, so the fixtures are played many times over.
std::optional<Finding> clash_of_copies(const Definition& definition,
                                       const std::vector<Fixture>& fixtures,
                                       const std::vector<CheckedMatch>& alone) {
  const auto unreported_times = std::make_unique<MoveTimes>();
  const CheckPlan plan{.jobs = 4, .matches = 200, .deadline = Clock::now() + match_time};
  const std::vector<CheckedMatch> matches =
      play_checked(definition, fixtures, plan, *unreported_times);
  const auto finding = [](std::string_view what, const std::string& log) {
    return Finding{
        "not-parallel",
        fmt::format("It plays well alone, but not beside copies of itself, as it must with several "
                    "jobs. {} Copies must share no scratch file, port or other state: put the "
                    "process id in such a file's name, or play with --jobs 1.",
                    what),
        log};
  };
  for (const CheckedMatch& match : matches) {
    if (const auto difference = first_difference(alone[match.fixture], match)) {
      return finding(fmt::format("On one seed, {}.", *difference), match.notes.log);
    }
  }
  if (const auto breach = first_breach(matches)) return finding(breach->detail, breach->log);
  return std::nullopt;
}

// A server is sent no seed, so advice on that would be of no use to it.
std::string advice_on_repeating(const BotKind& kind, bool after_other_matches) {
  if (kind.external) {
    return "A server gets no seed, and a new game id for each match. To repeat its moves it must "
           "choose them from the board and the turn alone, with any random numbers drawn from "
           "those.";
  }
  if (after_other_matches)
    return "Reset its state and random numbers at each start, or play with --fresh.";
  return "Take all randomness from the seed that it is given, and let neither the clock nor the "
         "order of a hash table decide a move.";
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

  const std::vector<Fixture> fixtures{first, other};
  const std::vector<CheckedMatch> matches =
      play_checked(definition, fixtures, {.matches = 3}, times);
  if (auto breach = first_breach(matches)) return breach;
  const std::vector<CheckedMatch> afresh =
      play_checked(definition, fixtures, {.matches = 1}, times);
  if (auto breach = first_breach(afresh)) return breach;
  assert(matches.size() == 3 && afresh.size() == 1);
  const BotKind& kind = kind_of(*definition.game, definition.bots[0]);
  if (const auto difference = first_difference(matches[0], afresh[0])) {
    return Finding{"not-repeatable",
                   fmt::format("Its moves differ between two runs of one seed: {}. {}", *difference,
                               advice_on_repeating(kind, /*after_other_matches=*/false))};
  }
  if (const auto difference = first_difference(matches[0], matches[2])) {
    return Finding{
        "remembers",
        fmt::format("Its moves on one seed differ once it has played other matches: {}. {}",
                    *difference, advice_on_repeating(kind, /*after_other_matches=*/true))};
  }
  // Copies of a built-in bot share nothing, and a URL plays one match at a time by default.
  const bool one_copy = kind.external && !kind.has_process;
  if (kind.built_in || (one_copy && definition.limits.server_matches == 1)) return std::nullopt;
  return clash_of_copies(definition, fixtures, matches);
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
