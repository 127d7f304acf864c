#include "tournament/referees/player.h"

#include <cmath>

#include "os/cores.h"
#include "os/folder.h"
#include "os/interrupt.h"
#include "os/process_lock.h"
#include "runtime/checksum.h"
#include "tournament/held_files.h"
#include "tournament/referees/account.h"
#include "tournament/referees/referee.h"

namespace agon::referees {
namespace {

// The first few matches of a run are played twice, to see whether results repeat.
constexpr std::int64_t repeated_matches = 4;
// After a fault that a busy machine can cause, a match is played again this often at most.
constexpr int most_replays = 2;

// Whether some seat failed at the same point in both, which a busy machine hardly ever causes.
bool fails_alike(const RefereeResult& first, const RefereeResult& second) {
  for (std::size_t seat = 0; seat < first.seats.size(); ++seat) {
    const SeatResult& before = first.seats[seat];
    const SeatResult& now = second.seats[seat];
    if (now.blame != Blame::bot && (!before.fault || before.fault_tick != now.fault_tick))
      return false;
  }
  return true;
}

bool has_blame(const RefereeResult& result, Blame blame) {
  return std::ranges::count(result.seats, blame, &SeatResult::blame) > 0;
}

std::unique_ptr<Referee> open_referee(const Workload& workload) {
  const Definition& definition = workload.definition;
  Launch launch = launch_of(definition);
  if (workload.files != nullptr)
    launch.watch = workload.files->watch_of(static_cast<int>(definition.bots.size()));
  return protocol_of(definition).open(definition, launch, watched_bots(definition, workload.files));
}

class RefereedPlayer final : public MatchPlayer {
 public:
  RefereedPlayer(const Workload& workload, const Path& locks, int jobs)
      : definition_(workload.definition),
        settings_(definition_.referee->settings),
        referee_(open_referee(workload)),
        machine_(locks),
        has_company_(jobs > 1),
        checks_repeats_(workload.size > 1) {}

  [[nodiscard]] bool can_stall() const override { return true; }

  void play(MatchRecord& record) override {
    try {
      Account account{.seats = std::vector<Account::Seat>(definition_.seats)};
      RefereeResult result = play_fairly(record, account);
      if (checks_repeats_ && record.number < repeated_matches) {
        Account unused = account;
        account.repeatable = same_results(result, play_fairly(record, unused));
      }
      fill(record, std::move(result), account);
    } catch (const Error& error) {
      // The signal may have reached the referee too, and the worker drops this match.
      if (!interrupted()) throw without_secrets(error, definition_);
    }
  }

  void replace_bot(int index, const Entrant& bot) override { referee_->replace_bot(index, bot); }

 private:
  RefereeResult play_once(const Fixture& fixture, ProcessLock::Mode mode) {
    const ProcessLock::Hold hold(machine_, mode);
    return with_retries(fmt::format("at match {} (seed {})", fixture.number, fixture.seed),
                        [&](int failures) { return referee_->play(fixture, failures); });
  }

  // A referee that keeps time by the wall clock counts a wait for a core against the bot. So a
  // match in which a bot was late is played again while no other is, and the last playing counts.
  RefereeResult play_fairly(const Fixture& fixture, Account& account) {
    RefereeResult result = play_once(fixture, ProcessLock::Mode::shared);
    for (int replay = 0; replay < most_replays && may_be_spoiled(result); ++replay) {
      const RefereeResult before =
          std::exchange(result, play_once(fixture, ProcessLock::Mode::alone));
      for (std::size_t seat = 0; seat < result.seats.size(); ++seat) {
        bool& excused = account.seats[seat].excused;
        excused = (excused || before.seats[seat].blame != Blame::bot) && !result.seats[seat].fault;
      }
      if (fails_alike(before, result)) break;
    }
    // Playing alone is no help against the load of other programs.
    for (SeatResult& seat : result.seats) {
      if (seat.blame == Blame::clock && cores_are_busy())
        seat.fault->detail += " The machine was busy, which may be why.";
    }
    return result;
  }

  [[nodiscard]] bool may_be_spoiled(const RefereeResult& result) const {
    // What may well be a crash gets a second chance only if there is a reason for doubt.
    return has_blame(result, Blame::clock) ||
           (has_blame(result, Blame::unknown) && (has_company_ || cores_are_busy()));
  }

  [[nodiscard]] bool same_results(const RefereeResult& first, const RefereeResult& second) const {
    return placings_of(first, settings_.lower_is_better) ==
               placings_of(second, settings_.lower_is_better) &&
           std::ranges::equal(first.seats, second.seats, {}, &SeatResult::score,
                              &SeatResult::score);
  }

  void fill(MatchRecord& record, RefereeResult result, Account& account) const {
    record.placings = placings_of(result, settings_.lower_is_better);
    record.ticks = result.ticks;
    record.hash = result.hash;
    record.forfeits.clear();
    record.notes.clear();
    std::string scores;
    for (int index = 0; index < definition_.seats; ++index) {
      SeatResult& seat = result.seats[index];
      if (seat.fault) record.forfeits.push_back({seat.fault_tick, index, *seat.fault});
      seat.notes.end_at(record.ticks);
      if (!seat.notes.empty()) record.notes.push_back({std::move(seat.notes), index});
      if (seat.score != std::trunc(seat.score)) account.seats[index].score = seat.score;
      account.seats[index].data = std::move(seat.data);
      scores += fmt::format(" {} {}", record.placings[index].rank, number_text(seat.score));
    }
    std::ranges::stable_sort(record.forfeits, {}, &Forfeit::tick);
    if (record.hash == 0) record.hash = checksum(scores, record.seed);

    // In the place of actions, a record holds what tells this game from others.
    const SeedUse use = definition_.referee->seed_use;
    const std::optional<long double> echo = result.echoed_seed;
    account.seed_ignored = echo ? *echo != record.seed : use == SeedUse::ignored;
    const bool seed_counts =
        use == SeedUse::used || (use == SeedUse::doubtful && result.moves == 0);
    const std::string seed = echo || seed_counts ? number_text(echo.value_or(record.seed)) : "";
    record.packed_actions = fmt::format("{} {:x}{}", seed, result.moves, scores);

    account.data = std::move(result.data);
    record.referee_log =
        pack_log(result.log, static_cast<std::size_t>(settings_.log_kb) * 1024, account.log_cut);
    record.account = account_text(account);
  }

  const Definition& definition_;
  Settings settings_;
  std::unique_ptr<Referee> referee_;
  ProcessLock machine_;
  bool has_company_;
  bool checks_repeats_;
};

}  // namespace

PlayerMaker refereed_players(const Workload& workload) {
  return [&workload, locks = new_scratch_folder()](int jobs) {
    return std::make_unique<RefereedPlayer>(workload, locks, jobs);
  };
}

}  // namespace agon::referees
