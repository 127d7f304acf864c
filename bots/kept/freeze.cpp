#include "bots/kept/freeze.h"

#include <fmt/chrono.h>
#include <fmt/ranges.h>

#include "bots/kept/copy_plan.h"
#include "bots/kinds.h"
#include "bots/process/log.h"
#include "os/file_watch.h"
#include "os/folder.h"
#include "os/fork.h"
#include "os/process.h"
#include "os/program.h"
#include "runtime/text.h"

namespace agon {
namespace {

// A spec may suit only some of the games, as a built-in bot's or a server's does.
const Game& game_that_opens(const Entrant& bot, Games games) {
  const Game* likeliest = &games.front();
  for (const Game& game : games) {
    if (kind_of(game, bot).built_in && !names_built_in(game, bot.spec)) continue;
    try {
      BotContext context(game, {});
      open_bot(context, bot);
      return game;
    } catch (const Error&) {
      likeliest = &game;
    }
  }
  BotContext context(*likeliest, {});
  open_bot(context, bot);
  return *likeliest;
}

struct FirstMoments {
  std::set<Path> read;  // its own files, but for those that it also wrote
  std::optional<std::string> failure;
};

// Starts a program, and lets it run until it waits for its first message.
FirstMoments watch_start(const CommandLine& command) {
  constexpr auto look_time = std::chrono::milliseconds(20);
  constexpr int idle_looks = 5;
  require_program(command);
  FileLog files;
  FileWatch watch(files, 0, OwnFiles(command), /*sandboxed=*/false);
  Process process({.command = command, .watch = &watch});
  FirstMoments moments;
  Log log;
  std::set<Path> written;
  std::optional<int> status;
  const auto deadline = Clock::now() + std::chrono::milliseconds(BotLimits{}.start_ms);
  for (int idle = 0; !status && idle < idle_looks && Clock::now() < deadline;) {
    const Duration cpu = process.usage().cpu;
    status = process.wait_status(look_time);
    const Usage usage = process.usage();
    idle = usage.cpu == cpu && usage.asleep ? idle + 1 : 0;
    if (process.output) read_ready(process.output);
    if (process.errors) log.add(read_ready(process.errors));
    for (const FileEvent& event : files.take()) {
      if (event.kind == FileEvent::Kind::write) written.insert(event.path);
      if (event.checksum) moments.read.insert(event.path);
    }
  }
  std::erase_if(moments.read, [&](const Path& file) { return written.contains(file); });
  if (status.value_or(0) != 0)
    moments.failure = fmt::format("{}.{}", describe_exit(*status), quoted_ending(log.take().log));
  return moments;
}

class Freezer {
 public:
  Freezer(const std::string& name, const Entrant& bot, const BotKind& kind)
      : bot_(bot),
        kind_(kind),
        folder_(kept_folder(name)),
        command_(kind.command != nullptr ? kind.command(bot) : CommandLine{{}, bot.folder}),
        own_(command_),
        plan_(own_, kind.untrusted),
        // A server would need a port, and cannot be told from its silence to have started.
        is_tried_(kind.command != nullptr && !kind.external) {
    result_.kept = {.bot = {.folder = place_of_copy(folder_, bot.folder), .kept = name},
                    .original_spec = bot.kept.empty() ? bot.spec : kept_spec(bot.kept),
                    .original_folder = bot.folder,
                    .time = fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)))};
  }

  void plan(std::span<const Path> files) {
    if (kind_.built_in && !files.empty())
      throw bad_input("a built-in bot has no files. Leave out --files.");
    if (kind_.built_in) return;
    std::vector<Path> named = kind_.files(bot_);
    if (kind_.command != nullptr) {
      require_program(command_);
      std::erase_if(named, [&](const Path& file) { return !own_.find(file); });
    }
    if (is_tried_) {
      const FirstMoments moments = watch_start(command_);
      if (moments.failure) throw bad_input("the program cannot start: it {}", *moments.failure);
      for (const Path& file : moments.read) plan_.add(file);
    }
    for (const Path& file : named) add_existing(file);
    for (const Path& file : files) add_existing(bot_.folder / file);
    if (kind_.untrusted) return;
    if (files.empty()) add_folders(named);
    for (const Path& file : named) {
      for (const Path& original : plan_.compiled_in(file)) result_.shared.push_back(original);
    }
  }

  Freezing copy() && {
    KeptBot& kept = result_.kept;
    create_directories(kept.bot.folder);
    result_.redirected = plan_.copy_into(folder_);
    std::ranges::copy(plan_.environments(), std::back_inserter(result_.shared));
    kept.bot.spec =
        kind_.command != nullptr ? copied_command() : plan_.redirected(bot_.spec, folder_);
    kept.files = plan_.files();
    kept.bytes = plan_.bytes();
    if (is_tried_) try_copy();
    std::ranges::sort(result_.shared);
    result_.shared.erase(std::ranges::unique(result_.shared).begin(), result_.shared.end());
    write_kept_record(kept);
    return std::move(result_);
  }

 private:
  void add_existing(const Path& path) {
    if (std::error_code unknown; !exists(path, unknown))
      throw bad_input("there is no file {}. Check the path.", printable(path.native()));
    plan_.add(path);
  }

  // Returns whether it is copied.
  bool offer(const Path& folder) {
    const Path real = real_path(folder);
    if (std::ranges::count(result_.left_out, real) > 0) return false;
    const bool is_new = !plan_.has(real);
    const bool fits = plan_.add_if_small(folder);
    if (is_new) (fits ? result_.kept.whole_folders : result_.left_out).push_back(real);
    return fits;
  }

  void add_folders(std::span<const Path> named) {
    if (kind_.command == nullptr) {
      for (const Path& file : named) offer(file.parent_path());
      return;
    }
    const bool has_working_folder = offer(bot_.folder);
    // As in `java -cp classes Bot`.
    for (const std::string& word : command_.words) {
      const Path folder = bot_.folder / word;
      if (std::error_code unknown;
          !word.empty() && is_directory(folder, unknown) && own_.find(real_path(folder)))
        offer(folder);
    }
    // A program that was installed on the PATH shares its folder with strangers.
    const std::string& entry = command_.words[command_.entry_point()];
    const Path script = (bot_.folder / entry).lexically_normal();
    const bool has_script = std::ranges::count(named, script) > 0;
    const Path home = has_script ? real_path(script).parent_path() : bot_.folder;
    if (has_script ? offer(home) : has_working_folder || !result_.kept.whole_folders.empty())
      return;
    throw bad_input(
        "the bot's folder, {}, holds more than {} MiB or {}, so it is not copied unasked. Name the "
        "files and folders that the bot needs, as in --files {}",
        printable(home.native()), unasked_limit_bytes / mebibyte,
        counted(unasked_limit_files, "file", "files"),
        has_script ? printable(shell_word(entry)) + " data/" : "src/ data/");
  }

  // The spec as it was written, unless a word of it must now lead elsewhere.
  [[nodiscard]] std::string copied_command() {
    std::vector<std::string> words = command_.words;
    const Path program = command_.program().lexically_normal();
    const Path environment = program.parent_path().parent_path();
    const bool is_on_path = words[0].find('/') == std::string::npos;
    std::error_code unknown;
    const bool is_copied = exists(place_of_copy(folder_, program), unknown);
    // Another shell's PATH may lack the bot's own program, or the environment that is active now.
    if (is_on_path ? is_copied || is_environment(environment) : !is_copied) words[0] = program;
    if (!is_copied && is_environment(environment)) result_.shared.push_back(environment);
    for (std::string& word : words) word = plan_.redirected(word, folder_);
    if (words == command_.words) return bot_.spec;
    for (std::string& word : words) word = shell_word(word);
    return fmt::format("{}:{}", bot_.spec.substr(0, bot_.spec.find(':')), fmt::join(words, " "));
  }

  void try_copy() {
    const FirstMoments moments = watch_start(kind_.command(result_.kept.bot));
    if (moments.failure) {
      throw bad_input("the copy cannot start, so name what it lacks in --files. It {}",
                      *moments.failure);
    }
    for (const Path& file : moments.read) {
      if (lies_within(file, folder_)) continue;
      const auto holds_it = [&](const Path& folder) {
        return lies_within(real_path(file), folder);
      };
      if (holds_it(bot_.folder) || std::ranges::any_of(result_.kept.whole_folders, holds_it)) {
        throw bad_input(
            "the copy would go on reading the original {}, by a path that agon cannot redirect. "
            "Have the bot find it from its own folder, or give the path in its command.",
            printable(file.native()));
      }
      result_.shared.push_back(file);
    }
  }

  Entrant bot_;
  const BotKind& kind_;
  Path folder_;
  CommandLine command_;
  OwnFiles own_;
  CopyPlan plan_;
  bool is_tried_;
  Freezing result_;
};

}  // namespace

Freezing keep_bot(const std::string& name, const Entrant& bot, std::span<const Path> files,
                  Games games) {
  const Path folder = kept_folder(name);
  for (const std::string& taken : kept_names()) {
    if (!same_name(taken, name)) continue;
    throw bad_input(
        "{0} exists, and never changes. Give another name, or first run: {1} bot remove {2}",
        printable(kept_spec(taken)), program_name(), printable(shell_word(taken)));
  }
  const Game& game = game_that_opens(bot, games);
  const BotKind& kind = kind_of(game, bot);
  if (!kind.built_in && kind.files == nullptr) {
    throw bad_input(
        "agon does not start this bot, so it cannot freeze it. Keep the command that starts it.");
  }
  Freezer freezer(name, bot, kind);
  // A folder without a record is what a killed command left.
  remove_all(folder);
  try {
    freezer.plan(files);
    create_directories(folder);
    // The record holds the bot's arguments.
    permissions(folder, std::filesystem::perms::owner_all);
    return std::move(freezer).copy();
  } catch (...) {
    std::error_code ignored;
    remove_all(folder, ignored);
    throw;
  }
}

}  // namespace agon
