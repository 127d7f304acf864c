#include "bots/process/sandbox.h"

#include <array>
#include <map>
#include <regex>

#include "bots/process/environment.h"
#include "bots/process/log.h"
#include "bots/process/spec.h"
#include "bots/process/submission.h"
#include "os/bubblewrap.h"
#include "os/files.h"
#include "os/folder.h"
#include "os/fork.h"
#include "os/process.h"
#include "runtime/text.h"

namespace agon {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr auto build_time_limit = 120s;
constexpr int build_memory_mb = 2'048;

// Runs a program to its end. If it fails, says how, with the end of its output.
std::optional<std::string> failure_of(const Launch& launch, const Path& output_folder = {}) {
  Process process(launch);
  process.input = Descriptor();
  Log log;
  const auto failure = [&](const std::string& how) {
    return how + "." + quoted_ending(log.take().log);
  };
  const Clock::time_point deadline = Clock::now() + build_time_limit;
  for (auto next_look = Clock::now();
       process.output || process.errors || !process.wait_status(20ms);) {
    process.wait_for_output(process.output || process.errors ? 20ms : 0ms);
    log.add(read_ready(process.output));
    log.add(read_ready(process.errors));
    if (Clock::now() < next_look) continue;
    if (next_look > deadline)
      return failure(fmt::format("took more than {} s", build_time_limit.count()));
    if (exceeds_memory(process.usage(), build_memory_mb)) {
      return failure(fmt::format("used more than {} MiB of memory", build_memory_mb));
    }
    if (!output_folder.empty()) entries_below(output_folder);
    next_look = Clock::now() + 20ms;
  }
  const int status = *process.wait_status({});
  return status == 0 ? std::nullopt : std::optional(failure(describe_exit(status)));
}

// Returns the copy, which only the sandbox's user can reach.
Path private_copy(const Path& original) {
  const Path scratch = new_scratch_folder();
  const auto copy_one = [](const Path& from, const Path& to, fs::file_status status) {
    if (is_symlink(status)) {
      copy_symlink(from, to);
    } else if (is_directory(status)) {
      create_directory(to);
    } else {
      copy_file(from, to);
      permissions(to, (status.permissions() & fs::perms::owner_exec) | fs::perms::owner_read |
                          fs::perms::owner_write);
    }
    give_to_sandbox_user(to);
  };
  Path copy = scratch / "copy";
  copy_one(original, copy, status(original));
  if (is_directory(original)) {
    for (const fs::directory_entry& entry : entries_below(original)) {
      const Path inside = entry.path().lexically_relative(original);
      // Runs and replays hold the seeds, and may have been saved beside a bot.
      if (is_left_by_tools(inside) || holds_results(entry)) continue;
      copy_one(entry, copy / inside, entry.symlink_status());
    }
  }
  give_to_sandbox_user(scratch);
  return copy;
}

// One copy serves every command that only reads it, as the many of a tuning run do.
const Path& shared_copy(const Path& original) {
  static std::map<Path, Path> copies;
  if (!copies.contains(original)) copies.emplace(original, private_copy(original));
  return copies[original];
}

std::vector<Path> secret_folders(const Entrant& entrant) {
  std::vector folders{fs::current_path(), absolute(entrant.folder / ".")};
  if (const char* home = std::getenv("HOME")) folders.push_back(absolute(Path(home) / "."));
  return folders;
}

Launch prepare_submission(const Entrant& entrant) {
  const Path path = submission_path(entrant);
  const auto [folder, manifest] = open_submission(path);
  const Path copy = private_copy(folder);
  for (const fs::directory_entry& entry : entries_below(copy)) {
    if (is_regular_file(entry.symlink_status())) make_runnable(entry);
  }
  SandboxContents contents{.mounts = {{copy, "/bot"}}, .secret = secret_folders(entrant)};
  contents.secret.push_back(path.parent_path());
  if (!manifest.build.empty()) {
    contents.mounts[0].writable = true;
    const Launch build = in_bubblewrap({{"sh", "-c", manifest.build}, "/bot"}, contents);
    if (const auto failure = failure_of(build, copy)) {
      require_sandbox();
      throw CannotStart("the build " + *failure);
    }
    entries_below(copy);
    contents.mounts[0].writable = false;
  }
  contents.loopback = manifest.is_server;
  return in_bubblewrap(CommandLine::parse(manifest.run, "/bot"), contents);
}

// A folder that holds a secret one, or that all users share as they do /tmp, holds more than a bot.
bool may_be_one_bots(const Path& folder, std::span<const Path> secret) {
  std::error_code unknown;
  const fs::file_status kind = status(folder, unknown);
  const bool everyones = (kind.permissions() & fs::perms::sticky_bit) != fs::perms::none;
  return is_directory(kind) && !everyones && std::ranges::none_of(secret, [&](const Path& path) {
           return lies_within(weakly_canonical(path), canonical(folder));
         });
}

// The system's files are in every sandbox already, except in the folders that are kept secret.
bool shown_anyway(const Path& path, std::span<const Path> secret) {
  return is_system_path(path) && std::ranges::none_of(secret, [&](const Path& folder) {
           return is_system_path(folder) && lies_within(path, folder.lexically_normal());
         });
}

// A script in a folder that stays hidden would run without the modules beside it, and one whose
// import is optional would play on as a weaker bot.
void refuse_hidden_imports(const Path& script, std::span<const Path> shown) {
  static const std::regex import(
      R"(\b(?:import|from|require|source)\b[\s("'./]{1,8}([\w-]{1,100}))");
  const std::string text = start_of_file(script, mebibyte);
  if (text.find('\0') != std::string::npos) return;
  for (std::sregex_iterator found(text.begin(), text.end(), import), end; found != end; ++found) {
    const Path name = script.parent_path() / found->str(1);
    for (const Path& module : {Path(name) += script.extension(), name / "__init__.py"}) {
      const auto holds_it = [&](const Path& path) { return lies_within(module, path); };
      if (std::error_code unknown; !exists(module, unknown) || std::ranges::any_of(shown, holds_it))
        continue;
      throw bad_input(
          "it imports {}, but the sandbox hides that folder, since it holds more than the bot. Put "
          "the bot's files in a folder of their own.",
          printable(module.native()));
    }
  }
}

// What a command gets copies of: the files and folders that it names, the folder of the first file
// unless that holds far more than the bot, and its libraries.
std::vector<Path> own_paths(const Entrant& entrant, const CommandLine& command,
                            const Environment& environment) {
  const std::vector<Path> secret = secret_folders(entrant);
  std::vector<Path> paths = command.named_files();
  std::erase_if(paths, [&](const Path& path) {
    const auto holds_it = [&](const Path& part) { return lies_within(path, part); };
    return shown_anyway(path, secret) || std::ranges::any_of(environment.installed, holds_it);
  });
  if (!paths.empty() && may_be_one_bots(paths[0].parent_path(), secret)) {
    paths.insert(paths.begin(), paths[0].parent_path());
  }
  for (const std::string& word : std::span(command.words).subspan(1)) {
    const Path folder = (command.folder / word).lexically_normal();
    if (may_be_one_bots(folder, secret)) paths.push_back(folder);
  }
  for (const Path& file : entrant.files)
    paths.push_back((command.folder / file).lexically_normal());
  for (const auto& [path, variable] : environment.libraries) {
    if (shown_anyway(path, secret)) continue;
    if (is_directory(path) && !may_be_one_bots(path, secret)) {
      throw bad_input(
          "{0} names {1}, which the sandbox hides, since it holds more than the bot. Put the "
          "libraries in a folder of their own, or unset {0}.",
          variable, printable(path.native()));
    }
    paths.push_back(path);
  }
  if (!paths.empty()) refuse_hidden_imports(paths[0], paths);
  return paths;
}

// Whether the sandbox's user may pass through every folder on the way to the path.
bool within_reach(const Path& path) {
  if (!sandbox_user()) return true;
  for (Path step = canonical(path); step.has_relative_path(); step = step.parent_path()) {
    const fs::perms needed = is_directory(step) ? fs::perms::others_exec : fs::perms::others_read;
    if ((status(step).permissions() & needed) == fs::perms::none) return false;
  }
  return true;
}

// An installation may hold gigabytes, so it is shown as it is if the sandbox's user can reach it.
// Root's is copied if it is small, since mounting it as root takes a power that containers lack.
Mount installation_mount(const Path& path) {
  if (within_reach(path)) return {path, path};
  try {
    return {shared_copy(path), path};
  } catch (const Error&) {
    return {.source = path, .inside = path, .needs_root = true};
  }
}

Launch prepare_command(const Entrant& entrant) {
  const CommandLine command = command_of(entrant);
  const Environment environment = environment_of(command);
  SandboxContents contents{.secret = secret_folders(entrant),
                           .variables = environment.variables,
                           .loopback = is_server(entrant)};
  const auto is_missing = [&](const Path& path) {
    return std::ranges::none_of(
        contents.mounts, [&](const Mount& mount) { return lies_within(path, mount.inside); });
  };
  for (const Path& path : own_paths(entrant, command, environment)) {
    if (is_missing(path)) contents.mounts.push_back({shared_copy(path), path});
  }
  for (const Path& path : environment.installed) {
    if (is_missing(path) && !shown_anyway(path, contents.secret)) {
      contents.mounts.push_back(installation_mount(path));
    }
  }
  return in_bubblewrap(command, contents);
}

}  // namespace

void require_sandbox() {
  if (const auto failure = failure_of(in_bubblewrap({{"true"}, "/"}))) {
    throw machine_failed(
        "the sandbox cannot be set up, and no bot will be run without it: bwrap {}{}", *failure,
        sandbox_advice(*failure));
  }
}

Launch sandboxed_bot(const Entrant& entrant) {
  static std::map<std::tuple<std::string, Path, std::vector<Path>>, Launch> prepared;
  const std::tuple key(entrant.spec, entrant.folder, entrant.files);
  if (const auto found = prepared.find(key); found != prepared.end()) return found->second;
  try {
    return prepared[key] =
               is_submission(entrant) ? prepare_submission(entrant) : prepare_command(entrant);
  } catch (const fs::filesystem_error& error) {
    const std::string message =
        fmt::format("cannot copy {} into the sandbox: {}.", printable(error.path1().native()),
                    error.code().message());
    const bool unfit = error.code() == std::errc::permission_denied ||
                       error.code() == std::errc::filename_too_long;
    if (unfit) throw CannotStart(message);
    throw Error(ExitCode::machine_failed, message);
  }
}

}  // namespace agon
