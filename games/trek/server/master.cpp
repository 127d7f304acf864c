#include "games/trek/server/master.h"

#include <sys/stat.h>

#include <list>

#include "games/trek/server/archive.h"
#include "games/trek/server/bot_crew.h"
#include "games/trek/server/hook.h"
#include "games/trek/server/lobby.h"
#include "games/trek/server/log.h"
#include "os/files.h"
#include "os/interrupt.h"
#include "replay/viewer/pace.h"
#include "runtime/error.h"
#include "runtime/text.h"
#include "tournament/workers/pool.h"

namespace agon::galaxy {
namespace {

using namespace std::chrono_literals;
using viewer::Clock;

constexpr int ticks_between_games = 60;
constexpr auto wait_for_first_player = 10s;
constexpr auto wait_for_last_words = 1s;  // of the bots, when the master stops

class Master {
 public:
  Master(const Places& places, const HouseRules& rules, const Definition& definition, Lobby& lobby)
      : places_(places),
        rules_(rules),
        definition_(definition),
        lobby_(lobby),
        scoreboard_(Folder::make(places.state, places.group)),
        archive_(Folder::make(places.state / file::replays, places.group), places.keep_replays) {}

  void run(const Listener& listener) {
    const std::chrono::seconds linger(rules_.linger_s);
    Clock::time_point closing_time = Clock::now() + std::max(linger, wait_for_first_player);
    pace_.restart(interval_);
    while (!interrupted() && !lobby_.asked_to_stop()) {
      const Clock::time_point due = pace_.next();
      lobby_.serve(listener, due, round_.get());
      if (pace_.take() == 0) continue;
      tick(Clock::now() - due);
      if (lobby_.first_player() != nullptr) {
        closing_time = Clock::now() + linger;
      } else if (Clock::now() >= closing_time) {
        break;
      }
    }
    if (playing()) end_game();
    if (bots_) live::wait_for([&] { return bots_->wind_up(); }, Clock::now() + wait_for_last_words);
    dismiss_bots();
    scoreboard_.save();
  }

 private:
  [[nodiscard]] bool playing() const { return round_ && !round_->over(); }

  void tick(Clock::duration lateness) {
    lobby_.change_crews(round_.get());
    if (playing()) {
      lateness_.push_back(lateness);
      step();
    } else if (++idle_ticks_ >= ticks_between_games && lobby_.first_player() != nullptr) {
      begin_game(lobby_.first_player()->name);
    }
    if (bots_ && !playing() && bots_->wind_up()) dismiss_bots();
    hooks_.remove_if([](Hook& hook) { return hook.finished(); });
    save_scores();
  }

  void begin_game(const std::string& first_player) {
    const int number = archive_.free_number(scoreboard_.last_game());
    const Seed seed = match_seed(definition_.seed, games_begun_++);
    log_line(fmt::format("game {} began", number));
    dismiss_bots();
    lobby_.take_back_ships();
    round_ = std::make_unique<Round>(definition_.simulate(), number, seed, scoreboard_);
    lobby_.change_crews(round_.get());
    bots_ = std::make_unique<BotCrew>(*round_, definition_.bots, definition_.limits, seed);
    if (places_.hook) attempt([&] { hooks_.emplace_back(*places_.hook, number, first_player); });
    lateness_.clear();
    pace_.restart(interval_);
    step();
  }

  void step() {
    bots_->take_orders();
    round_->step();
    lobby_.send_views(*round_);
    if (round_->over()) return end_game();
    bots_->ask();
    archive_.keep_up_with(*round_);
  }

  // The bots' logs come after the end, so the replay is then saved again.
  void dismiss_bots() {
    if (!bots_) return;
    std::vector<SeatNotes> notes = bots_->notes();
    bots_.reset();
    if (notes.empty()) return;
    round_->keep_notes(std::move(notes));
    archive_.save(*round_);
  }

  void end_game() {
    idle_ticks_ = 0;
    round_->credit_everyone();
    save_scores();
    archive_.save(*round_);
    std::ranges::sort(lateness_);
    const std::chrono::duration<double, std::milli> late =
        lateness_.empty() ? 0ns : lateness_[lateness_.size() * 99 / 100];
    log_line(fmt::format("game {} ended after {}; 99% began within {:.2f} ms of their time",
                         round_->number(), counted(round_->tick(), "tick", "ticks"), late.count()));
  }

  // A full disk or a locked file stops no game: the next tick tries again.
  void save_scores() {
    try {
      scoreboard_.save();
      scores_behind_ = false;
    } catch (const Error& error) {
      if (!std::exchange(scores_behind_, true)) log_line(error.what());
    }
  }

  const Places& places_;
  const HouseRules& rules_;
  const Definition& definition_;
  Lobby& lobby_;
  Scoreboard scoreboard_;
  bool scores_behind_ = false;
  Archive archive_;
  Clock::duration interval_ = std::chrono::milliseconds(rules_.tick_ms);
  viewer::Pace pace_{interval_};
  std::vector<Clock::duration> lateness_;
  std::unique_ptr<Round> round_;
  std::unique_ptr<BotCrew> bots_;
  std::list<Hook> hooks_;
  int games_begun_ = 0;
  std::int64_t idle_ticks_ = ticks_between_games;
};

}  // namespace

Definition define_galaxy(const HouseRules& rules, Games games) {
  Choices choices = rules.choices;
  const std::vector<BuiltinBot>& ladder = find_game(games, "trek").bots;
  for (int count = 0; count < rules.extra_bots; ++count) {
    choices.bots.push_back({.spec = std::string(ladder.rbegin()[count % std::ssize(ladder)].name)});
  }
  if (std::ssize(choices.bots) >= trek::max_ships) {
    throw bad_input("{} bots leave no ship for a person. Give at most {}.", choices.bots.size(),
                    trek::max_ships - 1);
  }
  choices.game = "trek";
  choices.base_settings = R"({"sized_for":8})";
  choices.settings.push_back({"start_empty=true"});
  choices.seed = choices.seed.value_or("random");
  // Unlike a tournament, this needs no bot for each seat.
  choices.seats = 1;
  Definition definition = define(choices, games);
  definition.seats = trek::max_ships;
  if (choices.bots.empty()) definition.bots.clear();
  return definition;
}

bool run_master(const Places& places, const HouseRules& rules, Games games,
                const std::function<void()>& on_ready) {
  const Definition definition = define_galaxy(rules, games);
  // Made first, so that whoever sees their connection close finds the lock free.
  Lobby lobby({rules.tick_ms, definition.simulate()->config().as<trek::Config>()},
              trek::max_ships - static_cast<int>(definition.bots.size()));
  umask(0077);
  const InterruptGuard guard;
  const Folder run = Folder::make(places.run, places.group);
  const Descriptor lock = take_lock(run);
  if (!lock) return false;
  // Callers queue while the bots are tried out.
  const Listener listener(run);
  Master master(places, rules, definition, lobby);
  try_out_bots(definition);
  on_ready();
  log_line("the master started");
  master.run(listener);
  lobby.say_farewell("the game was stopped.");
  log_line("the master stopped");
  return true;
}

}  // namespace agon::galaxy
