#include "tournament/referees/starter.h"

#include "bots/starters/starters.h"
#include "runtime/text.h"

namespace agon::referees {

StarterGame write_starter_game(std::string_view language, const Path& folder) {
  constexpr std::string_view referee =
#include "tournament/referees/starter/python/referee.py.inc"
      ;
  constexpr std::string_view bot =
#include "tournament/referees/starter/python/bot.py.inc"
      ;
  choose("language", language, name_list("python"));
  // A path must not pass for an option.
  const Path place = folder.native().starts_with('-') ? "." / folder : folder;
  return {
      write_new_files(folder, {{"referee.py", std::string(referee)}, {"bot.py", std::string(bot)}}),
      "relay:python3 " + shell_word((place / "referee.py").native()),
      "cmd:python3 " + shell_word((place / "bot.py").native())};
}

}  // namespace agon::referees
