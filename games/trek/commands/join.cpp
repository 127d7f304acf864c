#include <nlohmann/json.hpp>
#include <pwd.h>
#include <unistd.h>

#include "command/rules_page.h"
#include "command/screen_options.h"
#include "games/trek/commands/options.h"
#include "games/trek/console/console.h"
#include "games/trek/parts.h"
#include "games/trek/server/archive.h"
#include "games/trek/server/caller.h"
#include "os/interrupt.h"
#include "os/program.h"
#include "runtime/output.h"

namespace agon {
namespace {

std::string login_name() {
  const passwd* account = getpwuid(geteuid());
  return galaxy::name_from(account != nullptr ? account->pw_name : "", "player");
}

// This program is NAME-view, and the master needs only NAME.
std::string main_program() {
  const std::string self = std::filesystem::read_symlink("/proc/self/exe");
  return self.substr(0, self.rfind("-view"));
}

struct Join final : ScreenCommand {
  std::string name = login_name();
  galaxy::PlaceChoices choices;
  galaxy::HouseRules rules;
  std::vector<std::string> place_words;
  std::vector<std::string> house_words;

  void declare(Options& options) override {
    options.text("--name NAME", name, "1 to 16 characters (your login name)");
    options.text("-t,--terminal TYPE", screen.terminal_type, "a name from terminfo ($TERM)");
    Options places;
    declare_place_options(places, choices);
    pass_on(places, options, place_words);
    Options house;
    declare_house_options(house, rules, choices);
    pass_on(house, options, house_words);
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
    if (!galaxy::is_name(name)) {
      throw bad_input(
          "the name '{}' must be 1 to {} printable characters, with no blank at either "
          "end. Give another --name.",
          excerpt(name), galaxy::name_characters);
    }
    const galaxy::Places places = galaxy::settle_places(choices);
    galaxy::define_galaxy(rules, games);
    std::vector<std::string> master{main_program(), "master", "--for-join"};
    master.insert(master.end(), place_words.begin(), place_words.end());
    master.insert(master.end(), house_words.begin(), house_words.end());

    auto terminal = screen.open();
    std::optional admission = galaxy::join_game(places, name, master);
    galaxy::Situation situation(admission->welcome);
    situation.tell(
        admission->started_master || house_words.empty()
            ? "Press n to face a planet, 4 to fly there, and 0 to stop on it and take it."
            : "A game was already running, so its own bots and settings hold.");
    const std::string page = rules_page(find_game(games, "trek"), Value::of(situation.settings));
    const auto farewell = galaxy::Console(*terminal, admission->link, situation, page).run();
    const ExitCode code = interrupted() ? ExitCode::interrupted : ExitCode::done;
    admission.reset();
    terminal.reset();
    if (farewell && !json) fmt::print("agon: {}\n", printable(*farewell));
    print_result(situation, places);
    return code;
  }

  void print_result(const galaxy::Situation& situation, const galaxy::Places& places) const {
    const trek::Player& player = situation.player();
    const int game = situation.roster.game;
    const Path replay = places.state / galaxy::file::replays / galaxy::file::replay(game);
    const bool saved = galaxy::has_room_for_replays(replay.parent_path());
    if (!saved) {
      fmt::print(
          stderr,
          "agon: the disk is nearly full, so no replays are being saved. Delete old ones from {}\n",
          printable(replay.parent_path().string()));
    }
    if (json) {
      print_json({{"game", game}, {"score", player.score}, {"kills", player.kills}});
    } else if (situation.has_view()) {
      fmt::print("You left game {} with {} and {}. All scores: {} scores\n", game,
                 counted(player.score, "point", "points"), counted(player.kills, "kill", "kills"),
                 program_name());
      if (saved) fmt::print("Its replay, once it has ended: {}\n", printable(replay.string()));
    }
  }
};

}  // namespace

const CommandEntry join_command{"join", "Play trek with others on this machine",
                                "join trek --name Ada --bots 4", make_command<Join>};

}  // namespace agon
