#include "bots/process/contest.h"

#include <map>
#include <set>

#include "bots/kinds.h"
#include "bots/process/sandbox.h"
#include "bots/process/spec.h"
#include "bots/process/submission.h"
#include "runtime/text.h"
#include "runtime/utf8.h"

namespace agon {
namespace {

// For each thing in the folder, the name that is its own: "carol" for carol.zip, unless something
// else there is called carol too.
std::map<std::string, std::string> own_names(const Path& folder) {
  std::map<std::string, std::string> names;
  std::map<std::string, int> uses;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    if (!is_clutter(entry)) ++uses[names[entry.path().filename()] = submission_stem(entry)];
  }
  if (error || names.empty()) {
    throw bad_input(
        "cannot take entrants from {}: {}. Give a folder with a subfolder, an archive or a program "
        "for each bot.",
        printable(folder.native()), error ? error.message() : "it is empty");
  }
  for (auto& [file_name, name] : names) name = fitted_name(uses[name] > 1 ? file_name : name);
  return names;
}

}  // namespace

Entries try_submissions(const Path& folder, const Game& game, std::span<const Entrant> others,
                        const std::function<void(const Entrant&)>& try_out) {
  const std::map<std::string, std::string> names = own_names(folder);
  require_sandbox();
  std::set<std::string> reserved;
  for (const auto& [file_name, name] : names) reserved.insert(name);
  std::set<std::string> taken;
  for (const Entrant& other : others) taken.insert(other.name);
  Entries entries;
  for (const auto& [file_name, own_name] : names) {
    Entrant bot{.spec = std::string(submission_prefix) + file_name, .folder = absolute(folder)};
    try {
      if (!is_utf8(file_name)) {
        throw bad_input("its name is not UTF-8. Rename it.");
      }
      const std::string wish = fitted_name(open_submission(submission_path(bot)).manifest.name);
      const bool granted = !wish.empty() && !reserved.contains(wish) && !taken.contains(wish);
      bot.name = granted ? wish : own_name;
      fingerprint(game, bot);
      try_out(bot);
    } catch (const Error& error) {
      const bool own_fault = error.code() == ExitCode::bad_input ||
                             dynamic_cast<const CannotStart*>(&error) != nullptr;
      if (!own_fault) throw;
      entries.left_out.push_back({file_name, error.what()});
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
  for (const auto& [file_name, reason] : left_out) {
    text += fmt::format("{} is left out: {}\n", printable(file_name), reason);
  }
  return text;
}

}  // namespace agon
