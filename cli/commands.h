#pragma once

#include <span>

#include "command/command.h"

namespace agon {

extern const CommandEntry games_command;
extern const CommandEntry rules_command;
extern const CommandEntry bots_command;
extern const CommandEntry match_command;
extern const CommandEntry tournament_command;
extern const CommandEntry sprt_command;
extern const CommandEntry tune_command;
extern const CommandEntry resume_command;
extern const CommandEntry add_command;
extern const CommandEntry merge_command;
extern const CommandEntry upgrade_command;
extern const CommandEntry standings_command;
extern const CommandEntry why_command;
extern const CommandEntry export_command;
extern const CommandEntry report_command;
extern const CommandEntry logs_command;
extern const CommandEntry replay_verify_command;
extern const CommandEntry replay_diff_command;
extern const CommandEntry replay_dump_command;
extern const CommandEntry replay_view_command;
extern const CommandEntry replay_render_command;
extern const CommandEntry replay_export_command;
extern const CommandEntry check_command;
extern const CommandEntry baseline_command;
extern const CommandEntry profile_command;
extern const CommandEntry step_command;
extern const CommandEntry play_command;
extern const CommandEntry bot_new_command;
extern const CommandEntry bot_check_command;
extern const CommandEntry bot_ask_command;
extern const CommandEntry bot_test_command;
extern const CommandEntry bot_keep_command;
extern const CommandEntry bot_list_command;
extern const CommandEntry bot_remove_command;
extern const CommandEntry referee_new_command;

// The commands of one job, under their heading on the help page.
struct CommandGroup {
  std::string_view heading;
  std::vector<CommandEntry> commands;
};

// In the order of the help page.
std::span<const CommandGroup> standard_commands();

}  // namespace agon
