#include "games/trek/server/master.h"

#include <list>

#include "games/trek/server/archive.h"
#include "games/trek/server/lobby.h"
#include "games/trek/server/log.h"
#include "os/detach.h"
#include "os/fork.h"
#include "os/interrupt.h"
#include "os/pace.h"
#include "runtime/error.h"
#include "runtime/text.h"
#include "tournament/workers/pool.h"

namespace agon::shared_trek {
namespace {

using namespace std::chrono_literals;

constexpr int ticks_between_games = 60;
constexpr auto wait_for_first_player = 10s;
constexpr auto hook_time_limit = 5s;
// No later tick can try again, so the last write waits for a lock. `stop` waits longer still.
constexpr int last_save_patience_ms = 20'000;

// One run of the new-game hook. Destroying it ends the program.
class RunningHook {
 public:
  explicit RunningHook(const std::vector<std::string>& words)
      : process_([&](int /*report*/) { execute(words); }) {}

  // Whether it has exited or had its time. Any failure is logged.
  bool finished() {
    if (process_.ended()) {
      if (process_.wait() != 0) log_line("the hook " + describe_exit(process_.wait()));
      return true;
    }
    if (Clock::now() < deadline_) return false;
    log_line(fmt::format("the hook was ended after {} s", hook_time_limit.count()));
    return true;
  }

 private:
  Fork process_;
  Clock::time_point deadline_ = Clock::now() + hook_time_limit;
};

// The master's one thread. Between ticks it serves the lobby's sockets. At each tick it steps the
// game, or counts down to the next, and does a little of what else is due. Nothing in a tick waits
// for a client, a bot, a hook or a lock, since every player would feel it.
class MasterLoop {
 public:
  MasterLoop(const ServerConfig& config, const GameOptions& options, const Definition& definition,
             Lobby& lobby)
      : config_(config),
        options_(options),
        definition_(definition),
        lobby_(lobby),
        scoreboard_(config.make(config.state)),
        archive_(config.make(config.state / file::replays), config.keep_replays) {}

  void run(const LocalListener& listener) {
    const std::chrono::seconds linger(options_.linger_s);
    Clock::time_point closing_time = Clock::now() + std::max(linger, wait_for_first_player);
    Clock::time_point next_hearing = Clock::time_point::max();
    pace_.restart(interval_);
    while (!interrupted() && !lobby_.asked_to_stop()) {
      const Clock::time_point due = pace_.next();
      lobby_.serve(listener, std::min(due, next_hearing), game_.get());
      if (Clock::now() >= next_hearing) {
        game_->hear_bots();
        next_hearing = game_->next_hearing();
      }
      if (pace_.take() == 0) continue;
      tick(Clock::now() - due);
      if (game_) next_hearing = game_->next_hearing();
      if (lobby_.first_player() != nullptr) {
        closing_time = Clock::now() + linger;
      } else if (Clock::now() >= closing_time) {
        break;
      }
    }
    if (playing()) end_game();
    if (awaiting_logs_)
      live::wait_for([&] { return game_->release_bots(); }, Clock::now() + live::time_to_end);
    save_logs();
    scoreboard_.save(last_save_patience_ms);
  }

 private:
  [[nodiscard]] bool playing() const { return game_ && !game_->over(); }

  void tick(Clock::duration lateness) {
    lobby_.update_ships(game_.get());
    if (playing()) {
      lateness_.push_back(lateness);
      step();
    } else if (++idle_ticks_ >= ticks_between_games && lobby_.first_player() != nullptr) {
      begin_game(lobby_.first_player()->name);
    }
    if (awaiting_logs_ && game_->release_bots()) save_logs();
    hooks_.remove_if([](RunningHook& hook) { return hook.finished(); });
    save_scores();
  }

  void begin_game(const std::string& first_player) {
    const int number = scoreboard_.next_game(archive_.highest_number());
    const Seed seed = match_seed(definition_.seed, games_begun_++);
    log_line(fmt::format("game {} began", number));
    save_logs();
    lobby_.take_back_ships();
    game_ = std::make_unique<SharedGame>(*definition_.simulate(), definition_.limits, number, seed,
                                         scoreboard_);
    lobby_.update_ships(game_.get());
    for (const Entrant& bot : definition_.bots) game_->join_bot(bot);
    if (config_.hook) {
      const std::vector<std::string> words{*config_.hook, std::to_string(number), first_player};
      attempt([&] { hooks_.emplace_back(words); });
    }
    lateness_.clear();
    pace_.restart(interval_);
    step();
  }

  void step() {
    game_->step();
    lobby_.send_views(*game_);
    if (game_->over()) return end_game();
    archive_.keep_up_with(*game_);
  }

  // The bots' logs come after the end, so the replay is then saved again.
  void save_logs() {
    if (std::exchange(awaiting_logs_, false) && !game_->replay().notes.empty())
      archive_.save(*game_);
  }

  void end_game() {
    idle_ticks_ = 0;
    awaiting_logs_ = true;
    game_->credit_everyone();
    save_scores();
    archive_.save(*game_);
    std::ranges::sort(lateness_);
    const std::chrono::duration<double, std::milli> late =
        lateness_.empty() ? 0ns : lateness_[lateness_.size() * 99 / 100];
    log_line(fmt::format("game {} ended after {}; 99% began within {:.2f} ms of their time",
                         game_->number(), counted(game_->tick(), "tick", "ticks"), late.count()));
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

  const ServerConfig& config_;
  const GameOptions& options_;
  const Definition& definition_;
  Lobby& lobby_;
  Scoreboard scoreboard_;
  bool scores_behind_ = false;
  ReplayArchive archive_;
  Clock::duration interval_ = std::chrono::milliseconds(options_.tick_ms);
  Pace pace_{interval_};
  std::vector<Clock::duration> lateness_;
  std::unique_ptr<SharedGame> game_;
  bool awaiting_logs_ = false;
  std::list<RunningHook> hooks_;
  int games_begun_ = 0;
  std::int64_t idle_ticks_ = ticks_between_games;
};

}  // namespace

Definition define_games(const GameOptions& options, Games games) {
  Choices choices = options.choices;
  const std::vector<BuiltinBot>& ladder = find_game(games, "trek").bots;
  for (int count = 0; count < options.extra_bots; ++count) {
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

bool run_master(const ServerConfig& config, const GameOptions& options, Games games,
                const std::function<void()>& on_ready) {
  const Definition definition = define_games(options, games);
  // Made before the lock, and so destroyed after it: a client that sees its connection close can
  // then start the next master at once.
  Lobby lobby({options.tick_ms, definition.simulate()->config().as<trek::Config>()},
              trek::max_ships - static_cast<int>(definition.bots.size()));
  make_new_files_private();
  const InterruptGuard guard;
  const PrivateFolder run = config.make(config.run);
  const Descriptor lock = run.try_lock(file::lock);
  if (!lock) return false;
  // Clients queue while the bots are tried out.
  const LocalListener listener(run, file::socket);
  MasterLoop master(config, options, definition, lobby);
  try_out_bots(definition);
  on_ready();
  log_line("the master started");
  master.run(listener);
  lobby.say_farewell("the game was stopped.");
  log_line("the master stopped");
  return true;
}

}  // namespace agon::shared_trek
