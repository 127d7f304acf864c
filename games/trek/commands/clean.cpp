#include <nlohmann/json.hpp>

#include "games/trek/commands/options.h"
#include "games/trek/parts.h"
#include "games/trek/server/caller.h"
#include "os/program.h"
#include "runtime/output.h"

namespace agon {
namespace {

struct CleanUp final : Command {
  galaxy::PlaceChoices choices;

  void declare(Options& options) override { declare_place_options(options, choices); }

  ExitCode run(Games /*games*/) override {
    const auto removed = galaxy::clean_up(galaxy::settle_places(choices));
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

const CommandEntry clean_command{"clean", "Remove what a killed master of trek left behind",
                                 "clean", make_command<CleanUp>};

}  // namespace agon
