#include "cli/commands.h"

namespace agon {

std::span<const CommandEntry> standard_commands() {
  // clang-format off
  static const std::array commands{
      games_command,
      rules_command,
      bots_command,
      match_command,
      tournament_command,
      sprt_command,
      tune_command,
      resume_command,
      add_command,
      merge_command,
      upgrade_command,
      standings_command,
      why_command,
      export_command,
      report_command,
      logs_command,
      replay_verify_command,
      replay_diff_command,
      replay_dump_command,
      replay_view_command,
      replay_render_command,
      replay_export_command,
      check_command,
      baseline_command,
      profile_command,
      step_command,
      play_command,
      bot_new_command,
      bot_check_command,
      bot_ask_command,
      bot_test_command,
      bot_keep_command,
      bot_list_command,
      bot_remove_command,
      referee_new_command,
  };
  // clang-format on
  return commands;
}

}  // namespace agon
