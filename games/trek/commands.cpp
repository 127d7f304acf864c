#include <nlohmann/json.hpp>

#include "command/choice_options.h"
#include "command/rules_page.h"
#include "command/screen_options.h"
#include "games/trek/console/console.h"
#include "games/trek/parts.h"
#include "games/trek/server/archive.h"
#include "games/trek/server/client.h"
#include "games/trek/server/master.h"
#include "os/interrupt.h"
#include "os/program.h"
#include "os/this_process.h"
#include "runtime/output.h"

// The commands for playing trek together.
namespace agon {
namespace {

using namespace shared_trek;

// The game's name, which must be trek, and where its files are.
void declare_server_options(Options& options, ServerOptions& choices) {
  options.add("[GAME]", "trek, the one game that is played together", [](const std::string& game) {
    choose("game to play together", game, name_list("trek"));
  });
  options.text("--run-dir DIR", choices.run_dir,
               "for the socket and the lock ($XDG_RUNTIME_DIR/agon/trek)");
  options.text("--state-dir DIR", choices.state_dir,
               "for the scoreboard, replays and log (~/.local/state/agon/trek)");
  options.text("--group NAME", choices.group, "share both folders with this Unix group");
  options.text("--config F.toml", choices.config,
               "sets run_dir, state_dir, group, hook and keep_replays "
               "(~/.config/agon/trek.toml)");
}

// What only counts when a master starts.
void declare_master_options(Options& options, GameOptions& game_options, ServerOptions& choices) {
  Options shared;
  declare_game_options(shared, game_options.choices);
  for (const auto& [usage, help, take] : shared.all()) {
    if (usage.starts_with("--preset")) continue;
    options.add(usage, usage.starts_with("--seed") ? "the seed (random)" : help, take);
  }
  options.number("--bots N", game_options.extra_bots, 0, trek::max_ships - 1,
                 "add this many built-in bots of mixed strength");
  options.number("--tick-ms N", game_options.tick_ms, 1, 1000, "the length of a tick (100)");
  options.number("--linger S", game_options.linger_s, 0, 86'400,
                 "seconds that the master stays after the last player has left (10)");
  options.text("--hook PROGRAM", choices.hook,
               "run at each new game, with its number and the first player's name");
  options.number("--keep-replays N", choices.keep_replays, 1, most_kept_replays,
                 "delete all but the newest N replays after each game (none is deleted)");
  declare_limit_options(options, game_options.choices);
}

// This program is NAME-view, and the master needs only NAME.
std::string main_program() {
  const std::string self = own_executable();
  return self.substr(0, self.rfind("-view"));
}

struct Join final : ScreenCommand {
  std::string name = name_from(login_name(), "player");
  ServerOptions choices;
  GameOptions game_options;
  std::vector<std::string> server_words;
  std::vector<std::string> master_words;

  void declare(Options& options) override {
    options.text("--name NAME", name, "1 to 16 characters (your login name)");
    options.text("-t,--terminal TYPE", screen.terminal_type, "a name from terminfo ($TERM)");
    Options server;
    declare_server_options(server, choices);
    pass_on(server, options, server_words);
    Options first_player;
    declare_master_options(first_player, game_options, choices);
    pass_on(first_player, options, master_words);
  }

  // Offers the master's options, and keeps those that are given for its command line.
  static void pass_on(const Options& from, Options& to, std::vector<std::string>& words) {
    for (const Options::Option& option : from.all()) {
      to.add(option.usage, option.help, [option, &words](const std::string& value) {
        option.take(value);
        if (!option.usage.starts_with('-')) return;
        words.push_back(Options::name_in(option.usage));
        if (option.usage.find(' ') != std::string::npos) words.push_back(value);
      });
    }
  }

  ExitCode run(Games games) override {
    if (!is_name(name)) {
      throw bad_input(
          "the name '{}' must be 1 to {} printable characters, with no blank at either "
          "end. Give another --name.",
          excerpt(name), name_characters);
    }
    const ServerConfig config = server_config(choices);
    define_games(game_options, games);
    std::vector<std::string> master{main_program(), "master", "--for-join"};
    master.insert(master.end(), server_words.begin(), server_words.end());
    master.insert(master.end(), master_words.begin(), master_words.end());

    auto terminal = screen.open();
    std::optional admission = join_game(config, name, master);
    ClientState state(admission->welcome);
    state.tell(admission->started_master || master_words.empty()
                   ? "Press n to face a planet, 4 to fly there, and 0 to stop on it and take it."
                   : "A game was already running, so its own bots and settings hold.");
    const std::string page = rules_page(find_game(games, "trek"), Value::of(state.settings));
    const auto farewell = PlayerConsole(*terminal, admission->link, state, page).run();
    const ExitCode code = interrupted() ? ExitCode::interrupted : ExitCode::done;
    admission.reset();
    terminal.reset();
    if (farewell && !json) fmt::print("agon: {}\n", printable(*farewell));
    print_result(state, config);
    return code;
  }

  void print_result(const ClientState& state, const ServerConfig& config) const {
    const trek::Player& player = state.player();
    const int game = state.roster.game;
    const Path replay = config.state / file::replays / file::replay(game);
    const bool saved = has_room_for_replays(replay.parent_path());
    if (!saved) {
      fmt::print(
          stderr,
          "agon: the disk is nearly full, so no replays are being saved. Delete old ones from {}\n",
          printable(replay.parent_path().string()));
    }
    if (json) {
      print_json({{"game", game}, {"score", player.score}, {"kills", player.kills}});
    } else if (state.has_view()) {
      fmt::print("You left game {} with {} and {}. All scores: {} scores\n", game,
                 counted(player.score, "point", "points"), counted(player.kills, "kill", "kills"),
                 program_name());
      if (saved) fmt::print("Its replay, once it has ended: {}\n", printable(replay.string()));
    }
  }
};

struct RunMaster final : Command {
  ServerOptions choices;
  GameOptions game_options;
  bool for_join = false;

  void declare(Options& options) override {
    declare_server_options(options, choices);
    declare_master_options(options, game_options, choices);
    options.flag("--for-join", for_join,
                 "as `join` starts it: log to master.log, and give way to a running master");
  }

  ExitCode run(Games games) override {
    const ServerConfig config = server_config(choices);
    const auto on_ready = [&] {
      if (for_join) config.make(config.state).append_standard_error_to(file::log);
    };
    if (run_master(config, game_options, games, on_ready) || for_join) return ExitCode::done;
    throw bad_input("a master already runs in {}. Join it, or end it with `{} stop`.",
                    config.run.string(), program_name());
  }
};

// A command that needs to know only where the files are.
struct ServerCommand : Command {
  ServerOptions choices;

  void declare(Options& options) override { declare_server_options(options, choices); }
};

struct ShowScores final : ServerCommand {
  ExitCode run(Games /*games*/) override {
    const ServerConfig config = server_config(choices);
    const auto state = PrivateFolder::find(config.state, config.group);
    Json list = Json::array();
    TextTable table("lrrrrr");
    table.add({"name", "games", "points", "kills", "deaths", "best game"});
    for (const auto& [name, games, points, kills, deaths, best] :
         state ? read_scores(*state) : std::vector<Score>{}) {
      list.push_back({{"name", name},
                      {"games", games},
                      {"points", points},
                      {"kills", kills},
                      {"deaths", deaths},
                      {"best", best}});
      table.add({name, std::to_string(games), std::to_string(points), std::to_string(kills),
                 std::to_string(deaths), std::to_string(best)});
    }
    print_either(list, list.empty()
                           ? fmt::format("No scores yet. To play: {} join trek\n", program_name())
                           : table.text());
    return ExitCode::done;
  }
};

struct StopMaster final : ServerCommand {
  ExitCode run(Games /*games*/) override {
    const bool stopped = stop_master(server_config(choices));
    print_either({{"stopped", stopped}},
                 stopped ? "The master has stopped.\n" : "No master is running.\n");
    return ExitCode::done;
  }
};

struct CleanUp final : ServerCommand {
  ExitCode run(Games /*games*/) override {
    const auto removed = clean_up(server_config(choices));
    std::vector<std::string> paths;
    if (removed) paths.assign(removed->begin(), removed->end());
    if (json) {
      print_json({{"running", !removed}, {"removed", paths}});
    } else if (!removed) {
      fmt::print("A master is running, so nothing was changed. To end it: {} stop\n",
                 program_name());
    } else {
      for (const std::string& path : paths) fmt::print("Removed {}\n", printable(path));
      if (paths.empty()) fmt::print("Nothing to clean.\n");
    }
    return ExitCode::done;
  }
};

}  // namespace

const CommandEntry join_command{"join", "Play trek with others on this machine",
                                "join trek --name Ada --bots 4", make_command<Join>};

const CommandEntry master_command{"master", "Host shared games of trek, as `join` does by itself",
                                  "master trek --bots 4 --linger 3600", make_command<RunMaster>};

const CommandEntry scores_command{"scores", "Show the scoreboard of shared trek", "scores",
                                  make_command<ShowScores>};

const CommandEntry stop_command{"stop", "End the shared game of trek, and save it", "stop",
                                make_command<StopMaster>};

const CommandEntry clean_command{"clean", "Remove what a killed master of trek left behind",
                                 "clean", make_command<CleanUp>};

}  // namespace agon
