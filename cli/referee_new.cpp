#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "os/program.h"
#include "runtime/output.h"
#include "tournament/referees/starter.h"

namespace agon {
namespace {

struct NewReferee final : Command {
  std::string language;
  Path folder;

  void declare(Options& options) override {
    options.text("LANGUAGE", language, "python");
    options.text("DIR", folder, "the folder for its files");
  }

  ExitCode run(Games /*games*/) override {
    const referees::StarterGame starter = referees::write_starter_game(language, folder);
    const std::string enter =
        fmt::format("{0} tournament {1} -b {2} -b {2} --seeds 10", program_name(),
                    shell_word(starter.game), shell_word(starter.bot));
    std::string text;
    for (const Path& file : starter.files) text += fmt::format("Wrote {}\n", file.string());
    text +=
        fmt::format("\nPlay it:\n  {}\n\nHold a contest, with a folder of submissions:\n", enter);
    text += fmt::format("  {} tournament {} --entrants DIR\n", program_name(),
                        shell_word(starter.game));
    print_either({{"files", starter.files},
                  {"game", starter.game},
                  {"spec", starter.bot},
                  {"command", enter}},
                 printable_lines(text));
    return ExitCode::done;
  }
};

}  // namespace

const CommandEntry referee_new_command{"referee new",
                                       "Write a starter game, with a referee and a bot",
                                       "referee new python mygame", make_command<NewReferee>};

}  // namespace agon
