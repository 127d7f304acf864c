#include <fcntl.h>
#include <unistd.h>

#include "games/trek/commands/options.h"
#include "games/trek/parts.h"
#include "games/trek/server/folder.h"
#include "os/files.h"
#include "os/program.h"

namespace agon {
namespace {

void send_errors_to_log(const galaxy::Places& places) {
  const galaxy::Folder state = galaxy::Folder::make(places.state, places.group);
  const Descriptor log = state.open(galaxy::file::log, O_WRONLY | O_APPEND);
  dup2(log.get(), STDERR_FILENO);
}

struct RunMaster final : Command {
  galaxy::PlaceChoices choices;
  galaxy::HouseRules rules;
  bool for_join = false;

  void declare(Options& options) override {
    declare_place_options(options, choices);
    declare_house_options(options, rules, choices);
    options.flag("--for-join", for_join,
                 "as `join` starts it: log to master.log, and give way to a running master");
  }

  ExitCode run(Games games) override {
    const galaxy::Places places = galaxy::settle_places(choices);
    const auto on_ready = [&] {
      if (for_join) send_errors_to_log(places);
    };
    if (galaxy::run_master(places, rules, games, on_ready) || for_join) return ExitCode::done;
    throw bad_input("a master already runs in {}. Join it, or end it with `{} stop`.",
                    places.run.string(), program_name());
  }
};

}  // namespace

const CommandEntry master_command{"master", "Host shared games of trek, as `join` does by itself",
                                  "master trek --bots 4 --linger 3600", make_command<RunMaster>};

}  // namespace agon
