#include <nlohmann/json.hpp>

#include "games/trek/commands/options.h"
#include "games/trek/parts.h"
#include "games/trek/server/caller.h"
#include "runtime/output.h"

namespace agon {
namespace {

struct StopMaster final : Command {
  galaxy::PlaceChoices choices;

  void declare(Options& options) override { declare_place_options(options, choices); }

  ExitCode run(Games /*games*/) override {
    const bool stopped = galaxy::stop_master(galaxy::settle_places(choices));
    if (json) {
      print_json({{"stopped", stopped}});
    } else {
      fmt::print("{}\n", stopped ? "The master has stopped." : "No master is running.");
    }
    return ExitCode::done;
  }
};

}  // namespace

const CommandEntry stop_command{"stop", "End the shared game of trek, and save it", "stop",
                                make_command<StopMaster>};

}  // namespace agon
