#include "cli/dispatch.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <boost/algorithm/string/replace.hpp>

#include <deque>
#include <variant>

#include "bots/kinds.h"
#include "cli/cli.h"
#include "cli/commands.h"
#include "os/program.h"
#include "os/this_process.h"
#include "runtime/output.h"

namespace agon {
namespace {

void add_option(CLI::App& app, const Options::Option& option, const std::string& specs) {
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
    app.add_option(std::string(parts[0]), take_each,
                   boost::replace_all_copy(option.help, "{specs}", specs))
        ->type_name(std::string(parts[1]))
        ->group(option.help.empty() ? "" : "Options")
        ->expected(1, parts.size() > 2 ? -1 : 1)
        ->allow_extra_args(parts.size() > 2)
        ->multi_option_policy(repeats ? CLI::MultiOptionPolicy::TakeAll
                                      : CLI::MultiOptionPolicy::TakeLast);
  }
}

[[noreturn]] void hand_to_viewer(std::string_view command, char** argv) {
  const std::string viewer = own_executable().string() + "-view";
  const std::string reason = replace_process(viewer, argv);
  throw machine_failed(
      "'{}' needs the viewer, but cannot run {}: {}. Install the package agon-viewers. To build "
      "it instead, install libncurses-dev (and libsdl2-dev for a window) and configure with "
      "-DAGON_VIEWERS=ON.",
      command, viewer, reason);
}

// Every command as a subcommand of CLI11. "replay verify" is `verify` within the group `replay`.
class CommandTree {
 public:
  struct Leaf {
    const CommandEntry& entry;
    std::string heading;
    CLI::App* app;
    std::unique_ptr<Command> command;
    Options options;
  };

  explicit CommandTree(Games games) : games_(games), root_("", program_name()) {
    root_.ignore_case()->require_subcommand(0, 1);
    root_.set_version_flag("--version", "agon " AGON_VERSION);
    for (const auto& [heading, commands] : standard_commands()) {
      for (const CommandEntry& entry : commands) add(entry, std::string(heading));
    }
    for (const Game& game : games) {
      for (const CommandEntry* entry : game.extensions.all<CommandEntry>())
        add(*entry, fmt::format("For {} alone", game.name));
    }
  }

  // The command to run, or else the exit code after help was printed.
  std::variant<Leaf*, ExitCode> parse(std::vector<std::string> words) {
    if (const auto help = std::ranges::find(words, "help"); asks_for_help(words, help)) {
      words.erase(help);
      words.emplace_back("--help");
    }
    std::ranges::reverse(words);  // as CLI11 wants them
    try {
      root_.parse(words);
    } catch (const CLI::CallForVersion& version) {
      fmt::print("{}\n", version.what());
      return ExitCode::done;
    } catch (const CLI::CallForHelp&) {
      print_help();
      return ExitCode::done;
    } catch (const CLI::ParseError& error) {
      explain(error);
    }
    if (Leaf* leaf = chosen_leaf()) return leaf;
    print_help();
    return ExitCode::bad_input;
  }

 private:
  void add(const CommandEntry& entry, std::string heading) {
    CLI::App* app = &root_;
    for (const std::string_view word : split(entry.name, ' ')) {
      const auto same =
          app->get_subcommands([&](CLI::App* each) { return each->get_name() == word; });
      app = same.empty() ? app->add_subcommand(std::string(word)) : same.front();
    }
    Leaf& leaf = leaves_.emplace_back(entry, std::move(heading), app);
    // Declaring the options of every command would take longer than playing a match.
    app->preparse_callback([this, &leaf](std::size_t /*words*/) { declare(leaf); });
  }

  void declare(Leaf& leaf) const {
    leaf.app->description(std::string(leaf.entry.summary))->footer(example_of(leaf.entry));
    leaf.command = leaf.entry.make();
    leaf.command->declare(leaf.options);
    leaf.options.flag("--json", leaf.command->json, "print JSON and nothing else");
    for (const Options::Option& option : leaf.options.all()) add_option(*leaf.app, option, specs_);
  }

  [[nodiscard]] std::string example_of(const CommandEntry& entry) const {
    const Game& game = games_.front();
    const auto model = std::ranges::find(games_, true, &Game::has_forward_model);
    std::string_view strongest = "random";
    for (const BuiltinBot& bot : game.bots) strongest = bot.on_ladder ? bot.name : strongest;
    std::string text = fmt::format("Example: {} {}", program_name(), entry.example);
    boost::replace_all(text, "{game}", game.name);
    boost::replace_all(text, "{bot}", strongest);
    boost::replace_all(text, "{model}", (model == games_.end() ? game : *model).name);
    return text;
  }

  // A program for one game introduces itself as that game.
  [[nodiscard]] std::string title() const {
    if (games_.size() > 1) return "agon: deterministic simulations and bot tournaments";
    return fmt::format("{}: {}", games_.front().name, games_.front().summary);
  }

  // "help" may stand where a command's word could.
  [[nodiscard]] bool asks_for_help(const std::vector<std::string>& words,
                                   std::vector<std::string>::const_iterator help) const {
    if (help == words.end()) return false;
    const auto is_in_group = [&](const Leaf& leaf) {
      return leaf.entry.name.starts_with(words[0] + ' ');
    };
    return help == words.begin() ||
           (help == words.begin() + 1 && std::ranges::any_of(leaves_, is_in_group));
  }

  // The last command or group that the arguments named.
  [[nodiscard]] const CLI::App& reached() const {
    const CLI::App* app = &root_;
    while (!app->get_subcommands().empty()) app = app->get_subcommands().front();
    return *app;
  }

  Leaf* chosen_leaf() {
    const auto leaf = std::ranges::find(leaves_, &reached(), &Leaf::app);
    return leaf == leaves_.end() ? nullptr : &*leaf;
  }

  // The words before a command's last one, such as "replay ".
  [[nodiscard]] std::string group_of(const CLI::App* app) const {
    return app == &root_ ? "" : app->get_name() + ' ';
  }

  void print_help() {
    if (const Leaf* leaf = chosen_leaf()) {
      const std::string before = program_name() + ' ' + group_of(leaf->app->get_parent());
      return fmt::print("{}", leaf->app->help(std::string(trimmed(before))));
    }
    const std::string group = group_of(&reached());
    if (group.empty()) fmt::print("{}\n\n", title());
    fmt::print("Usage: {} COMMAND [OPTIONS]. Add --help to a command for its options.\n\n",
               program_name());
    std::string example = group.empty() ? example_of({.example = "tournament {game}"}) : "";
    std::string_view heading;
    for (const Leaf& leaf : leaves_) {
      if (!leaf.entry.name.starts_with(group)) continue;
      if (group.empty() && leaf.heading != heading)
        fmt::print("{}{}:\n", heading.empty() ? "" : "\n", leaf.heading);
      heading = leaf.heading;
      fmt::print("  {:<13}  {}\n", leaf.entry.name, leaf.entry.summary);
      if (example.empty()) example = example_of(leaf.entry);
    }
    fmt::print("\n{}\n", example);
  }

  // Throws bad input, which names the nearest command or option if one was mistyped.
  [[noreturn]] void explain(const CLI::ParseError& error) {
    const Leaf* leaf = chosen_leaf();
    std::vector<std::string> names;
    if (leaf == nullptr) {
      for (const CLI::App* app : reached().get_subcommands({})) names.push_back(app->get_name());
    } else {
      for (const Options::Option& option : leaf->options.all()) {
        if (option.usage.starts_with('-')) names.push_back(Options::name_in(option.usage));
      }
    }
    const std::vector<std::string_view> choices(names.begin(), names.end());
    for (const std::string& extra : root_.remaining(/*recurse=*/true)) {
      if (leaf == nullptr) choose(group_of(&reached()) + "command", extra, choices);
      if (extra.starts_with('-')) choose("option", extra.substr(0, extra.find('=')), choices);
    }
    throw bad_input("{}. {}", error.what(), leaf == nullptr ? "" : example_of(leaf->entry));
  }

  Games games_;
  std::string specs_ = spec_usages(games_);
  CLI::App root_;
  std::deque<Leaf> leaves_;  // CLI11 keeps references to their options
};

ExitCode parse_and_run(int argc, char** argv, Games games, viewer::ScreenOpener open_screen) {
  CommandTree tree(games);
  const auto parsed = tree.parse({argv + 1, argv + argc});
  if (const auto* code = std::get_if<ExitCode>(&parsed)) return *code;
  const CommandTree::Leaf& leaf = *std::get<CommandTree::Leaf*>(parsed);
  if (auto* command = dynamic_cast<ScreenCommand*>(leaf.command.get())) {
    if (open_screen == nullptr) hand_to_viewer(leaf.entry.name, argv);
    command->screen.opener = open_screen;
  }
  return leaf.command->run(games);
}

int report_error(ExitCode code, std::string_view message) {
  std::fflush(stdout);
  std::fputs(("agon: " + printable_lines(message)).c_str(), stderr);
  return static_cast<int>(code);
}

}  // namespace

int dispatch(int argc, char** argv, Games games, viewer::ScreenOpener open_screen) {
  prepare_process();
  try {
    const ExitCode code = parse_and_run(argc, argv, games, open_screen);
    if (std::fflush(stdout) != 0) throw fmt::system_error(errno, "cannot write the output");
    return static_cast<int>(code);
  } catch (const Error& error) {
    return report_error(error.code(), error.what());
  } catch (const std::system_error& error) {
    return report_error(ExitCode::machine_failed, error.what());
  } catch (const std::bad_alloc&) {
    return report_error(ExitCode::machine_failed, "out of memory.");
  }
}

int run_cli(int argc, char** argv, Games games) { return dispatch(argc, argv, games, nullptr); }

}  // namespace agon
