#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <set>

#include "bots/kept/freeze.h"
#include "cli/commands.h"
#include "os/program.h"
#include "runtime/output.h"

namespace agon {
namespace {

std::string kept_size_text(const KeptBot& kept) {
  const auto bytes = static_cast<double>(kept.bytes);
  return fmt::format("{}, {}", counted(kept.files, "file", "files"),
                     bytes < mebibyte ? fmt::format("{:.1f} KiB", bytes / 1024)
                                      : fmt::format("{:.1f} MiB", bytes / mebibyte));
}

Json kept_json(const KeptBot& kept) {
  return {{"name", kept.bot.kept},
          {"spec", kept_spec(kept.bot.kept)},
          {"original_spec", kept.original_spec},
          {"original_folder", kept.original_folder},
          {"folder", kept_folder(kept.bot.kept)},
          {"time", kept.time},
          {"files", kept.files},
          {"bytes", kept.bytes}};
}

std::string path_list(std::string_view heading, std::span<const Path> paths) {
  constexpr std::size_t shown = 5;
  if (paths.empty()) return "";
  std::string text = fmt::format("{}:\n", heading);
  for (const Path& path : paths.first(std::min(paths.size(), shown)))
    text += fmt::format("  {}\n", printable(path.native()));
  if (paths.size() > shown) text += fmt::format("  and {} more\n", paths.size() - shown);
  return text;
}

struct KeepBot final : Command {
  std::string name;
  std::string spec;
  std::vector<Path> files;

  void declare(Options& options) override {
    options.text("NAME", name, "what to call this version, such as v1");
    options.text("BOT", spec, "the bot, as -b takes it");
    options.list("--files PATH [PATH...]", files,
                 "copy these files and folders, of any size, instead of the bot's whole folder");
  }

  ExitCode run(Games games) override {
    const auto [kept, left_out, redirected, shared] =
        keep_bot(name, parse_entrant(spec, std::filesystem::current_path()), files, games);
    Json data = kept_json(kept);
    data.update({{"folders", kept.whole_folders},
                 {"left_out", left_out},
                 {"redirected", redirected},
                 {"shared", shared}});
    print_either(
        data, fmt::format("Kept {} in {} ({}).\n", name, printable(kept_folder(name).native()),
                          kept_size_text(kept)) +
                  path_list("Copied whole", kept.whole_folders) +
                  path_list("Too large to copy unasked; if the bot needs more of it, keep it again "
                            "with --files",
                            left_out) +
                  path_list("Absolute paths now lead into the copy, in", redirected) +
                  path_list("Not frozen, since the copy uses it where it is", shared) +
                  fmt::format("It plays from anywhere as -b {}.\n", shell_word(kept_spec(name))));
    return ExitCode::done;
  }
};

struct ListKeptBots final : Command {
  void declare(Options& /*options*/) override {}

  ExitCode run(Games /*games*/) override {
    Json list = Json::array();
    TextTable table("lllll");
    table.add({"bot", "kept at", "size", "was", "in"});
    for (const KeptBot& kept : kept_bots()) {
      list.push_back(kept_json(kept));
      table.add({printable(kept_spec(kept.bot.kept)), printable(kept.time), kept_size_text(kept),
                 printable(kept.original_spec), printable(kept.original_folder.native())});
    }
    print_either(list, list.empty()
                           ? fmt::format("No bot is kept. Keep one with: {} bot keep NAME BOT\n",
                                         program_name())
                           : table.text());
    return ExitCode::done;
  }
};

struct RemoveKeptBots final : Command {
  std::vector<std::string> names;

  void declare(Options& options) override { options.list("NAME...", names, "the kept bots"); }

  ExitCode run(Games /*games*/) override {
    // All are looked up first, so that a mistyped name removes nothing.
    std::set<std::string> found;
    for (const std::string& name : names) found.insert(find_kept(name));
    for (const std::string& name : found) remove_kept_bot(name);
    print_either({{"removed", found}},
                 printable(fmt::format("Removed {}.", fmt::join(found, ", "))) + '\n');
    return ExitCode::done;
  }
};

}  // namespace

const CommandEntry bot_keep_command{
    "bot keep", "Freeze a copy of a bot, which then plays as kept:NAME",
    "bot keep v1 'cmd:python3 mybot/bot.py'", make_command<KeepBot>};
const CommandEntry bot_list_command{"bot list", "List the kept bots", "bot list",
                                    make_command<ListKeptBots>};
const CommandEntry bot_remove_command{"bot remove", "Delete kept bots", "bot remove v1",
                                      make_command<RemoveKeptBots>};

}  // namespace agon
