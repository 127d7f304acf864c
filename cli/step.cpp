#include <iostream>

#include "cli/commands.h"
#include "command/choice_options.h"
#include "runtime/files.h"
#include "runtime/forward_model.h"
#include "runtime/preset.h"

namespace agon {
namespace {

constexpr std::size_t line_limit = 4 * mebibyte;

struct Step final : Command {
  std::string game_name;
  std::optional<std::string> preset;
  std::vector<std::string> assignments;

  void declare(Options& options) override {
    options.text("GAME", game_name, R"(the game; each line is {"config","state","actions"})");
    declare_preset_option(options, preset);
    options.list("--set KEY=VALUE...", assignments,
                 "a setting for lines whose config leaves it out");
  }

  ExitCode run(Games games) override {
    const Game& game = find_game(games, game_name);
    ForwardModel model(game, configure(game, preset, assignments));
    std::ios::sync_with_stdio(false);
    const auto line = std::make_unique_for_overwrite<char[]>(line_limit);
    int number = 1;
    for (; std::cin.getline(line.get(), line_limit); ++number) {
      const std::string_view request = trimmed(without_byte_order_mark(
          {line.get(), static_cast<std::size_t>(std::cin.gcount() - (std::cin.eof() ? 0 : 1))}));
      try {
        if (!request.empty()) fmt::print("{}\n", model.next_state(request));
      } catch (const Error& error) {
        throw error.within(fmt::format("line {}", number));
      }
      // A caller may be waiting for this answer before it asks again.
      if (std::cin.rdbuf()->in_avail() <= 0) std::fflush(stdout);
    }
    if (!std::cin.eof())
      throw bad_input("line {} is over {} bytes. Give one turn a line.", number, line_limit);
    return ExitCode::done;
  }
};

}  // namespace

const CommandEntry step_command{"step",
                                "Read states and actions as JSON lines, and print each next state",
                                "step {model} < turns.jsonl", make_command<Step>};

}  // namespace agon
