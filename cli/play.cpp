#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "command/choice_options.h"
#include "command/screen_options.h"
#include "live/high_scores.h"
#include "live/play_screen.h"
#include "live/plugin_commands.h"
#include "live/results.h"
#include "os/files.h"
#include "os/interrupt.h"
#include "os/program.h"
#include "os/this_process.h"
#include "os/user_folders.h"
#include "replay/agr.h"
#include "runtime/output.h"
#include "runtime/settings.h"

namespace agon {
namespace {

bool is_person(const Entrant& entrant) { return same_name(entrant.spec, "human"); }

// The second on the ladder gives a newcomer a game.
Entrant usual_opponent(const Game& game) {
  std::vector<std::string> ladder;
  for (const BuiltinBot& bot : game.bots) {
    if (bot.on_ladder) ladder.emplace_back(bot.name);
  }
  return {.spec = ladder.size() > 1 ? ladder[1] : "random"};
}

Path new_replay_path(const Game& game) {
  const Path folder = state_folder() / "replays";
  if (std::error_code error; !create_directories(folder, error) && error) {
    throw machine_failed("cannot make {} for the replay: {}. Give --record F.agr.", folder.string(),
                         error.message());
  }
  const std::string name =
      fmt::format("{}-{}-{}", game.name, local_time_text("%Y%m%d-%H%M%S"), process_id());
  // A short game can be played again within the same second.
  Path path = folder / (name + ".agr");
  for (int number = 2; exists(path); ++number)
    path = folder / fmt::format("{}-{}.agr", name, number);
  return path;
}

// Only someone who is alone at the keyboard has a high score.
std::string high_score_line(const Replay& replay, Seats people) {
  if (people.size() != 1) return {};
  try {
    const std::optional<std::int64_t> best = live::enter_high_score(replay, *people.begin());
    const std::int64_t score = replay.placings[*people.begin()].score;
    if (best && score > *best) return fmt::format("A new high score! The last was {}.\n", *best);
    return fmt::format("High score: {}\n", best.value_or(score));
  } catch (const Error& error) {
    return fmt::format("The high score was not kept: {}\n", error.what());
  }
}

class Play final : public ScreenCommand {
 public:
  void declare(Options& options) override {
    options.text("GAME", choices_.game, "the game; each -b adds a seat, and -b human a person");
    options.list("[COMMAND...]", later_commands_, "commands to run first, one an argument");
    declare_game_options(options, choices_);
    options.number("--humans N", humans_, 0, seat_limit,
                   "people in the first seats (1, or 0 with -b human)");
    declare_seats_option(options, choices_);
    options.text("--record F.agr", file_,
                 "a new file for the replay (~/.local/state/agon/replays)");
    declare_screen_options(options, screen, console_options_);
    declare_limit_options(options, choices_);
  }

  ExitCode run(Games games) override {
    const Game& rules = find_game(games, choices_.game);
    require_scene(rules);
    const live::Hooks hooks = live::hooks_for(rules);
    const std::vector<Entrant> players = line_up(rules, hooks);
    screen.title = fmt::format("agon: {}", rules.name);
    std::ranges::move(later_commands_, std::back_inserter(console_options_.commands));
    Seed seed = parse_seed(choices_.seed.value_or("1"));
    while (play_one(rules, hooks, players, seed)) {
      seed = (seed + 1) % seed_limit;
      file_.clear();
      why_moved_.clear();
      replay_.reset();
    }
    return interrupted() ? ExitCode::interrupted : ExitCode::done;
  }

 private:
  // Returns whether the user wants another game.
  bool play_one(const Game& rules, const live::Hooks& hooks, std::span<const Entrant> players,
                Seed seed) {
    live::LiveGame game = set_up(rules, hooks, static_cast<int>(players.size()), seed);
    if (file_.empty()) file_ = new_replay_path(rules);
    require_new_file(file_);
    DraftFile(file_).write("");  // better to hear now that it cannot be written

    const InterruptGuard guard;
    live::PlayScreen play_screen(game);
    const live::PluginCommands plugins(game, play_screen.commands());
    for (int seat = 0, people = 0; const Entrant& player : players) {
      is_person(player) ? game.seat(seat++, player.name, hooks.make_person(people++))
                        : game.seat(seat++, player);
    }
    const std::string said = play_and_record(play_screen, game);
    print(game, said);
    return play_screen.wants_another() && !interrupted();
  }

  [[nodiscard]] std::vector<Entrant> line_up(const Game& game, const live::Hooks& hooks) const {
    const int humans = humans_.value_or(std::ranges::any_of(choices_.bots, is_person) ? 0 : 1);
    std::vector<Entrant> players(humans, {.spec = "human"});
    players.insert(players.end(), choices_.bots.begin(), choices_.bots.end());
    // Where players can join, --seats counts the free seats too.
    const int wanted =
        hooks.open_seat == nullptr && choices_.seats ? *choices_.seats
        : choices_.bots.empty() || choices_.preset
            ? std::min(choices_.default_seats(game), choices_.seats.value_or(seat_limit))
            : 0;
    while (std::ssize(players) < wanted) players.push_back(usual_opponent(game));
    if (std::ssize(players) > choices_.seats.value_or(bot_limit)) {
      throw bad_input("{} players do not fit in --seats {}. Raise it, or leave it out.",
                      players.size(), *choices_.seats);
    }
    if (std::ranges::count_if(players, is_person) > hooks.most_people) {
      throw bad_input("{} has keys for {} at most. Lower --humans, and seat bots with -b.",
                      game.name, counted(hooks.most_people, "person", "people"));
    }
    name_entrants(game, players);
    return players;
  }

  [[nodiscard]] live::LiveGame set_up(const Game& game, const live::Hooks& hooks, int players,
                                      Seed seed) const {
    Object config = choices_.settings_for(game);
    int seats = players;
    if (hooks.open_seat != nullptr && players <= game.max_seats) {
      seats = choices_.seats.value_or(game.max_seats);
      const int free = std::min(seats, game.max_seats) - players;
      assign(config, fmt::format("{}={}", hooks.vacancy_setting, free), "setting");
    }
    return {game, hooks, config, seats, seed, choices_.bot_limits()};
  }

  std::string play_and_record(live::PlayScreen& play_screen, live::LiveGame& game) {
    std::string said;
    try {
      said = play_screen.play(screen, console_options_, [&] {
        record(game);
        return fmt::format("{}Recorded in {}", high_score_line(*replay_, game.people()),
                           file_.string());
      });
    } catch (const Error& error) {
      if (replay_ || game.tick() == 0) throw;
      record(game);
      throw Error(error.code(),
                  fmt::format("{}\nThe game so far is in {}", error.what(), file_.string()));
    }
    if (!replay_) record(game);
    return said;
  }

  void record(live::LiveGame& game) {
    replay_ = game.finish();
    if (replay_->ticks == 0) return;
    const std::string text = agr_text(*replay_);
    try {
      write_file(file_, text);
    } catch (const Error& error) {
      // The name was taken or its folder went during the game, which cannot be played again.
      why_moved_ = error.what();
      file_ = new_replay_path(*replay_->game);
      write_file(file_, text);
    }
  }

  void print(const live::LiveGame& game, const std::string& said) const {
    const bool recorded = replay_->ticks > 0;
    if (!why_moved_.empty()) {
      fmt::print(stderr, "{}\nThe replay is in {} instead.\n", printable(why_moved_),
                 printable(file_.string()));
    }
    fmt::print(json ? stderr : stdout, "{}", printable_lines(said));
    if (json)
      return print_json(
          live::result_json(*replay_, recorded ? std::optional(file_) : std::nullopt));
    if (!recorded) return fmt::print("No tick was played, so there is no replay.\n");
    fmt::print("{}, seed {}: {}, hash {}\n\n{}", replay_->game->name, replay_->seed,
               counted(replay_->ticks, "tick", "ticks"), hex(replay_->hash),
               live::score_table(game));
    for (const SeatNotes& notes : replay_->notes) {
      if (notes.missed_moves == 0) continue;
      fmt::print("\n{} was late for {}. A longer delay gives bots more time.\n",
                 printable(replay_->bots[notes.seat]),
                 counted(notes.missed_moves, "move", "moves"));
    }
    fmt::print("\nTo replay it:\n  {} replay view {}\n", program_name(),
               shell_word(file_.string()));
  }

  Choices choices_;
  std::optional<int> humans_;
  Path file_;
  std::string why_moved_;  // from the file that the user named
  viewer::ConsoleOptions console_options_;
  std::vector<std::string> later_commands_;
  std::optional<Replay> replay_;
};

}  // namespace

const CommandEntry play_command{"play", "Play a game by keyboard, against bots or other people",
                                "play {game} -b {bot}", make_command<Play>};

}  // namespace agon
