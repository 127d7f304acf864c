#pragma once

#include "command/command.h"
#include "tournament/choices.h"

// The options that commands which play matches have in common.
namespace agon {

void declare_bot_option(Options& options, std::vector<Entrant>& bots);
// -b, --seed and --set.
void declare_game_options(Options& options, Choices& choices);
// Only the last two of those.
void declare_match_options(Options& options, Choices& choices);
// What was given for those and for the limits, as words that each follow a blank.
std::string match_options_text(const Choices& choices);
void declare_preset_option(Options& options, std::optional<std::string>& preset);
// --move-ms and the other limits.
void declare_limit_options(Options& options, Choices& choices, const BotLimits& defaults = {});
void declare_opening_options(Options& options, Choices& choices);
void declare_seats_option(Options& options, Choices& choices);
// All of the above that a sequential test and a tuning run take, with --out and --jobs.
void declare_comparison_options(Options& options, Choices& choices);
void declare_privacy_option(Options& options, bool& show_private);
// Refuses a file that is not .xml, since the report replaces whatever is there.
void declare_junit_option(Options& options, std::optional<Path>& junit);
void declare_jobs_option(Options& options, std::optional<int>& jobs);

}  // namespace agon
