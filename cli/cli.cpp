#include "cli/cli.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <sys/resource.h>

#include <csignal>

#include "cli/commands.h"
#include "cli/output.h"
#include "cli/viewer_commands.h"
#include "runtime/program.h"

namespace agon {
namespace {

using Words = std::vector<std::string>;

void print_commands(std::span<const CommandEntry> commands, std::string_view group) {
  if (group.empty()) fmt::print("agon: deterministic simulations and bot tournaments\n\n");
  fmt::print("Usage: {} COMMAND [OPTIONS]. Add --help to a command for its options.\n\n",
             program_name());
  TextTable table("ll");
  std::string_view example = group.empty() ? "tournament snake" : "";
  for (const CommandEntry& command : commands) {
    if (!command.name.starts_with(group)) continue;
    table.add({fmt::format("  {}", command.name), std::string(command.summary)});
    if (example.empty()) example = command.example;
  }
  fmt::print("{}\nExample: {} {}\n", table.text(), program_name(), example);
}

// The words that can follow `prefix` in a command's name.
std::vector<std::string_view> next_words(std::span<const CommandEntry> commands,
                                         std::string_view prefix) {
  std::vector<std::string_view> words;
  for (const CommandEntry& command : commands) {
    if (!command.name.starts_with(prefix)) continue;
    const std::string_view word = split(command.name.substr(prefix.size()), ' ').front();
    if (std::ranges::find(words, word) == words.end()) words.push_back(word);
  }
  return words;
}

void add_option(CLI::App& app, const Options::Option& option) {
  const std::vector<std::string_view> parts = split(option.usage, ' ');
  const auto take_each = [&option](const CLI::results_t& values) {
    std::ranges::for_each(values, option.take);
    return true;
  };
  const bool repeats = option.usage.find("...") != std::string::npos;
  if (!option.usage.starts_with('-')) {
    app.add_option(Options::name_in(option.usage), take_each, option.help)
        ->required(!option.usage.starts_with('['))
        ->expected(1, repeats ? -1 : 1)
        ->allow_extra_args(repeats);
  } else if (parts.size() == 1) {
    app.add_flag_callback(
        option.usage, [&option] { option.take(""); }, option.help);
  } else {
    app.add_option(std::string(parts[0]), take_each, option.help)
        ->type_name(std::string(parts[1]))
        ->multi_option_policy(repeats ? CLI::MultiOptionPolicy::TakeAll
                                      : CLI::MultiOptionPolicy::TakeLast);
  }
}

ExitCode run_command(const CommandEntry& entry, Words arguments, Games games) {
  const std::unique_ptr<Command> command = entry.make();
  Options options;
  command->declare(options);
  options.flag("--json", command->json, "print JSON and nothing else");
  const std::string example = fmt::format("Example: {} {}", program_name(), entry.example);
  CLI::App app(std::string(entry.summary), fmt::format("{} {}", program_name(), entry.name));
  app.footer(example);
  Words names;
  for (const Options::Option& option : options.all()) {
    add_option(app, option);
    if (option.usage.starts_with('-')) names.push_back(Options::name_in(option.usage));
  }
  try {
    std::ranges::reverse(arguments);  // as CLI11 wants them
    app.parse(arguments);
  } catch (const CLI::CallForHelp&) {
    fmt::print("{}", app.help());
    return ExitCode::done;
  } catch (const CLI::ParseError& error) {
    for (const std::string& extra : app.remaining()) {
      if (extra.starts_with('-'))
        choose("option", extra.substr(0, extra.find('=')),
               std::vector<std::string_view>(names.begin(), names.end()));
    }
    throw bad_input("{}. {}", error.what(), example);
  }
  return command->run(games);
}

ExitCode dispatch(int argc, char** argv, Games games, std::span<const CommandEntry> commands) {
  Words words(argv + 1, argv + argc);
  if (words.size() > 1 && words[0] == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  if (words == Words{"--version"}) {
    fmt::print("agon {}\n", AGON_VERSION);
    return ExitCode::done;
  }
  std::string name;
  for (auto word = words.begin();; ++word, name += ' ') {
    if (word == words.end() || *word == "--help" || *word == "-h" || *word == "help") {
      print_commands(commands, name);
      return word == words.end() ? ExitCode::bad_input : ExitCode::done;
    }
    const std::vector<std::string_view> choices = next_words(commands, name);
    name += choices[choose(name + "command", *word, choices)];
    const auto entry = std::ranges::find(commands, name, &CommandEntry::name);
    if (entry == commands.end()) continue;
    if (entry->make == nullptr) hand_to_viewer(name, argv);
    return run_command(*entry, {word + 1, words.end()}, games);
  }
}

void prepare_process() {
  // A limit on file size should fail a write, like a full disk, and not kill the run.
  std::signal(SIGXFSZ, [](int) {});
  // Workers are waited for, even if whoever started agon ignores its own children.
  std::signal(SIGCHLD, SIG_DFL);
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = std::max(files.rlim_cur, std::min<rlim_t>(files.rlim_max, 16'384));
  setrlimit(RLIMIT_NOFILE, &files);
}

int report(ExitCode code, std::string_view message) {
  std::fflush(stdout);
  std::fputs(("agon: " + printable_lines(message)).c_str(), stderr);
  return static_cast<int>(code);
}

}  // namespace

int run_cli(int argc, char** argv, Games games, std::span<const CommandEntry> commands) {
  prepare_process();
  try {
    const ExitCode code = dispatch(argc, argv, games, commands);
    if (std::fflush(stdout) != 0) throw fmt::system_error(errno, "cannot write the output");
    return static_cast<int>(code);
  } catch (const Error& error) {
    return report(error.code(), error.what());
  } catch (const std::system_error& error) {
    return report(ExitCode::machine_failed, error.what());
  } catch (const std::bad_alloc&) {
    return report(ExitCode::machine_failed, "out of memory.");
  }
}

int run_cli(int argc, char** argv, Games games) {
  return run_cli(argc, argv, games, standard_commands());
}

}  // namespace agon
