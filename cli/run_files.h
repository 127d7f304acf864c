#pragma once

#include <optional>
#include <string>

#include "command/command.h"
#include "runtime/error.h"
#include "tournament/run.h"
#include "tune/define.h"

// What the commands that start or take up a run have in common.
namespace agon {

// `out` if it is given, or else a new name under results/runs/.
Path path_for_run(const std::optional<std::string>& out, std::string_view game);

// --games and --confirm-seeds.
void declare_budget_options(Options& options, TuningChoices& asked);

// Plays what is missing behind a progress bar, and prints the standings. A sequential test
// shows its LLR instead, and its verdict is the exit code.
ExitCode play_and_print(Run& run, std::optional<int> jobs, Games games, bool json);

// Says on standard error if it was cut.
std::string referee_log_of(const MatchRecord& record);

}  // namespace agon
