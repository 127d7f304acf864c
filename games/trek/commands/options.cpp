#include "games/trek/commands/options.h"

#include "command/choice_options.h"
#include "sim/trek/numbers.h"

namespace agon {

void declare_place_options(Options& options, galaxy::PlaceChoices& choices) {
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

void declare_house_options(Options& options, galaxy::HouseRules& rules,
                           galaxy::PlaceChoices& choices) {
  Options shared;
  declare_game_options(shared, rules.choices);
  for (const auto& [usage, help, take] : shared.all()) {
    if (usage.starts_with("--preset")) continue;
    options.add(usage, usage.starts_with("--seed") ? "the seed (random)" : help, take);
  }
  options.number("--bots N", rules.extra_bots, 0, trek::max_ships - 1,
                 "add this many built-in bots of mixed strength");
  options.number("--tick-ms N", rules.tick_ms, 1, 1000, "the length of a tick (100)");
  options.number("--linger S", rules.linger_s, 0, 86'400,
                 "seconds that the master stays after the last player has left (10)");
  options.text("--hook PROGRAM", choices.hook,
               "run at each new game, with its number and the first player's name");
  options.number("--keep-replays N", choices.keep_replays, 1, galaxy::most_kept_replays,
                 "delete all but the newest N replays after each game (none is deleted)");
  declare_limit_options(options, rules.choices);
}

}  // namespace agon
