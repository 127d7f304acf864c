#include "bots/process/contest.h"

#include <set>

#include "bots/kinds.h"
#include "bots/process/sandbox.h"
#include "bots/process/spec.h"
#include "runtime/text.h"
#include "runtime/utf8.h"

namespace agon {
namespace {

std::set<std::string> subfolder_names(const Path& folder) {
  std::set<std::string> names;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    const std::string name = entry.path().filename();
    std::error_code unknown;
    // Archives made on a Mac bring a folder of their own along.
    if (entry.is_directory(unknown) && name[0] != '.' && name != "__MACOSX") names.insert(name);
  }
  if (error || names.empty()) {
    throw bad_input(
        "cannot take entrants from {}: {}. Give a folder with a subfolder for each bot.",
        printable(folder.native()), error ? error.message() : "it has no subfolder");
  }
  return names;
}

}  // namespace

Entries try_submissions(const Path& folder, const Simulation& simulation, const BotLimits& limits,
                        std::span<const Entrant> others) {
  const std::set<std::string> subfolders = subfolder_names(folder);
  require_sandbox();
  std::set<std::string> taken;
  for (const Entrant& other : others) taken.insert(other.name);
  BotContext context(simulation.game(), limits);
  Entries entries;
  for (const std::string& subfolder : subfolders) {
    Entrant bot{.spec = std::string(submission_prefix) + subfolder, .folder = absolute(folder)};
    try {
      if (!is_utf8(subfolder)) {
        throw bad_input("its name is not UTF-8. Rename it.");
      }
      const std::string wish = fitted_name(read_manifest(folder / subfolder).name);
      // A name that is taken, or is another folder's, gives way to the folder's own.
      const bool granted = !wish.empty() && !subfolders.contains(wish) && !taken.contains(wish);
      bot.name = granted ? wish : fitted_name(subfolder);
      fingerprint(simulation.game(), bot);
      open_bot(context, bot)->try_out(simulation);
    } catch (const Error& error) {
      const bool own_fault = error.code() == ExitCode::bad_input ||
                             dynamic_cast<const CannotStart*>(&error) != nullptr;
      if (!own_fault) throw;
      entries.left_out.push_back({subfolder, error.what()});
      continue;
    }
    // Left unnamed, it is numbered like any other repeat.
    if (!taken.insert(bot.name).second) bot.name.clear();
    entries.bots.push_back(std::move(bot));
  }
  return entries;
}

std::string left_out_text(std::span<const LeftOut> left_out) {
  std::string text;
  for (const auto& [folder_name, reason] : left_out) {
    text += fmt::format("{} is left out: {}\n", printable(folder_name), reason);
  }
  return text;
}

}  // namespace agon
