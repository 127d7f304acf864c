#include "cli/commands.h"

namespace agon {

std::span<const CommandGroup> standard_commands() {
  // clang-format off
  static const std::array<CommandGroup, 5> groups{{
      {"To begin", {
          games_command,
          rules_command,
          bots_command,
          match_command,
          play_command}},
      {"To write and improve a bot", {
          bot_new_command,
          bot_check_command,
          why_command,
          bot_ask_command,
          bot_test_command,
          sprt_command,
          tune_command,
          bot_keep_command,
          bot_list_command,
          bot_remove_command}},
      {"To run a tournament, a league or a contest", {
          tournament_command,
          standings_command,
          report_command,
          export_command,
          add_command,
          resume_command,
          merge_command,
          upgrade_command,
          referee_new_command}},
      {"To look at a match", {
          replay_view_command,
          logs_command,
          replay_render_command,
          replay_dump_command,
          replay_export_command,
          replay_diff_command,
          replay_verify_command}},
      {"To develop a game or an engine", {
          check_command,
          baseline_command,
          profile_command,
          step_command}},
  }};
  // clang-format on
  return groups;
}

}  // namespace agon
