#include "tournament/held_files.h"

#include "bots/kept/kept.h"
#include "bots/kinds.h"
#include "bots/process/spec.h"
#include "bots/process/submission.h"
#include "os/files.h"
#include "os/folder.h"
#include "runtime/checksum.h"
#include "runtime/text.h"
#include "tournament/folder_listings.h"

namespace agon {
namespace {

// What a record says of a file in place of a checksum.
constexpr std::string_view missing_file = "missing";
constexpr std::string_view written_file = "written";

constexpr std::string_view new_state = "is new";

// A program may look for any number of files that are not there.
constexpr std::size_t missing_files_limit = 1'000;
constexpr auto disturbance_time = std::chrono::seconds(5);

std::string version_text(std::optional<std::uint64_t> checksum) {
  return checksum ? hex(*checksum) : std::string(missing_file);
}

std::string version_text(const std::optional<FileVersion>& version) {
  return version_text(version ? std::optional(version->checksum) : std::nullopt);
}

Path path_from(const Path& folder, const std::string& key) {
  return (folder / key).lexically_normal();
}

// A build tool reads no source that is older than its product, so the product must stand for it.
bool is_compiled(const Path& file) {
  constexpr auto endings = name_list(".class", ".jar", ".a", ".dll", ".wasm");
  if (std::ranges::find(endings, file.extension().native()) != endings.end()) return true;
  return start_of_file(file, 4) == "\177ELF";
}

// The file that this would be one of SQLite's side files for, or else itself.
Path without_side_ending(const Path& file) {
  const std::string& name = file.native();
  for (const std::string_view ending : {"-journal", "-wal", "-shm"}) {
    if (name.ends_with(ending)) return name.substr(0, name.size() - ending.size());
  }
  return file;
}

// Whether a file in one of a command's folders is there because of agon.
bool is_agons_output(const HeldFiles::Command& command, const Path& file, const Path& inside) {
  // The run is told by its name, since closing its file would drop this process's locks on it.
  if (real_path(without_side_ending(file)) == command.run) return true;
  // What a watched command reads in these places counts all the same.
  const auto is_for_output = [](const Path& name) {
    return name.extension() == ".shards" || name.extension() == ".part";
  };
  if (command.watched &&
      (*inside.begin() == "results" || std::any_of(inside.begin(), inside.end(), is_for_output))) {
    return true;
  }
  return holds_results(file);
}

void warn_unwatched(const std::string& label, std::string_view why) {
  fmt::print(stderr,
             "Warning: agon cannot see which files {} reads, because {}. It will notice changes "
             "only to the files that its spec names and to its `files` in a tournament file.\n",
             label, why);
}

// Where a folder may be now, if it and the run were moved together or the user has gone to it.
std::vector<Path> new_places(const Path& folder, const Path& run) {
  std::vector<Path> tails{""};
  for (Path head = folder; head.has_relative_path(); head = head.parent_path())
    tails.push_back(folder.lexically_relative(head.parent_path()));
  std::vector<Path> places;
  for (const Path& start : {real_path(absolute(run)).parent_path(), real_path(".")}) {
    for (Path base = start; base.has_relative_path(); base = base.parent_path()) {
      for (const Path& tail : tails) {
        Path place = tail.empty() ? base : real_path(base / tail);
        if (is_there(place)) places.push_back(std::move(place));
      }
    }
  }
  return places;
}

// Files outside a folder may have stayed where they were.
FileVersions moved_versions(const FileVersions& versions, const Path& from, const Path& to) {
  FileVersions moved;
  for (const auto& [key, version] : versions) {
    const Path old = path_from(from, key);
    const bool stayed = is_there(old) && !is_there(path_from(to, key));
    std::string new_key = stayed ? old.lexically_relative(to).native() : key;
    while (is_listing(key) && !is_listing(new_key)) new_key += '/';
    moved[new_key] = version;
  }
  return moved;
}

// How well a folder fits a bot: more for a file that is as recorded than for one that is just
// there.
int fit_of(const Definition& definition, std::size_t index, const Path& folder, FileLog& log) {
  const std::optional<FileVersions>& versions = definition.file_versions[index];
  if (!versions) {
    Entrant bot = definition.program(index);
    bot.folder = folder;
    try {
      return fingerprint(*definition.game, bot) == definition.fingerprints[index] ? 1 : 0;
    } catch (const Error&) {
      return 0;
    }
  }
  int fit = 0;
  for (const auto& [key, version] : *versions) {
    const std::optional<FileVersion> found = log.version_of(path_from(folder, key));
    if (found) fit += version_text(found) == version ? 2 : 1;
  }
  return fit;
}

std::string label_of(const Definition& definition, std::size_t index) {
  // What a bot reads counts as the referee's if the referee started it.
  if (index == definition.bots.size()) return "the referee or one of its bots";
  return fmt::format("bot '{}'", printable(definition.bots[index].name));
}

// Returns a file that both hold, in different versions, if there is one.
std::optional<std::string> join_versions(FileVersions& known, const Path& folder,
                                         const FileVersions& more, const Path& other_folder) {
  for (const auto& [key, version] : more) {
    auto entry = known.find(key);
    if (entry != known.end() && is_listing(key)) {
      join_listings(entry->second, version);
      continue;
    }
    // A file outside the folders may have the same absolute path on both machines.
    if (entry == known.end() && key.starts_with("../") && !is_listing(key))
      entry = known.find(path_from(other_folder, key).lexically_relative(folder));
    if (entry == known.end()) {
      // Where another machine keeps a file outside its folder says nothing of this one.
      if (folder == other_folder || !key.starts_with("../")) known[key] = version;
    } else if (version == written_file) {
      entry->second = version;
    } else if (entry->second != version && entry->second != written_file) {
      return key;
    }
  }
  return std::nullopt;
}

void require_same_fingerprint(const Definition& definition, std::size_t index,
                              const std::string& label) {
  const Entrant& bot = definition.program(index);
  try {
    if (fingerprint(*definition.game, bot) == definition.fingerprints[index]) return;
  } catch (const Error& error) {
    throw ChangedCommand({ExitCode::bad_input, error.within(label).what()},
                         static_cast<int>(index));
  }
  throw ChangedCommand(
      bad_input("{} has changed since the run began, so new results would not be comparable. "
                "Restore its files, or start a new run.",
                label),
      static_cast<int>(index));
}

// Whether all that the run knows of a bot's files is true of those in this folder.
bool is_as_recorded(const Definition& definition, std::size_t index, const Path& folder,
                    FileLog& log) {
  const std::optional<FileVersions>& versions = definition.file_versions[index];
  if (!versions) return fit_of(definition, index, folder, log) > 0;
  return is_there(folder) && std::ranges::all_of(*versions, [&](const auto& entry) {
           const auto& [key, version] = entry;
           return version == written_file || key.ends_with('/') ||
                  version_text(log.version_of(path_from(folder, key))) == version;
         });
}

}  // namespace

void HeldFiles::add(Command command, std::optional<FileVersions>& versions) {
  const bool is_new = !versions;
  if (is_new) versions.emplace();
  const auto number = static_cast<int>(members_.size());
  FileWatch watch(log_, number, command.own, command.sandboxed);
  members_.push_back({std::move(command), *versions, std::move(watch), number, is_new});
  Member& member = members_.back();
  const Path& folder = member.command.own.folder();
  for (const auto& [key, version] : *versions) {
    if (version == written_file) written_.insert(real_path(path_from(folder, key)));
  }
  for (auto entry = versions->begin(); entry != versions->end(); ++entry) {
    if (entry->second == written_file || entry->first.ends_with('/')) continue;
    const Path path = path_from(folder, entry->first);
    const std::string version = version_text(log_.version_of(path));
    if (version != entry->second) on_difference(member, entry, version);
    hold(member, entry, path);
  }
  // An argument that has become a file since the run began is most likely the command's output.
  for (const Path& path : member.command.named) {
    if (const auto own = member.command.own.find(path)) take_up(member, *own, is_new);
  }
  for (const Path& path : member.command.listed) take_up(member, path.lexically_normal(), true);
  const bool has_files = !member.command.named.empty() || !member.command.listed.empty();
  if (has_files && member.command.watched) list_folder_of(*versions, folder, ".");
}

void HeldFiles::add_idle() { add({.own = OwnFiles({}), .watched = false}, no_versions_); }

void HeldFiles::take_up(Member& member, const Path& path, bool may_be_new) {
  if (std::error_code unknown; is_directory(path, unknown)) return take_up_folder(member, path);
  const std::string key = path.lexically_relative(member.command.own.folder());
  if (!may_be_new || member.versions.contains(key)) return;
  const std::string version = version_text(log_.version_of(path));
  const auto entry = member.versions.emplace(key, member.is_new ? version : missing_file).first;
  has_news_ = true;
  if (entry->second != version) on_difference(member, entry, version);
  hold(member, entry, path);
}

// The folder's own entry stands for its links, which are never followed.
void HeldFiles::take_up_folder(Member& member, const Path& folder) {
  std::uint64_t links = 0;
  for (const auto& entry : entries_below(folder)) {
    const Path inside = entry.path().lexically_relative(folder);
    if (is_left_by_tools(inside) || is_agons_output(member.command, entry, inside)) continue;
    if (entry.is_symlink()) {
      links = checksum(read_symlink(entry).native(), checksum(inside.native(), links));
    } else if (entry.is_regular_file()) {
      take_up(member, entry, true);
    }
  }
  folders_.emplace(real_path(folder), &member);
  const Path key = folder.lexically_relative(member.command.own.folder()) / "";
  const auto entry = member.versions.emplace(key, hex(links)).first;
  if (entry->second != hex(links)) on_difference(member, entry, hex(links));
}

void HeldFiles::hold(Member& member, FileVersions::iterator entry, const Path& path) {
  if (member.command.watched && entry->second != missing_file)
    has_news_ |= list_folder_of(member.versions, member.command.own.folder(), entry->first);
  if (member.command.sandboxed) return;
  const std::optional<FileVersion> version = log_.version_of(path);
  held_.emplace(real_path(path), Held{&member, entry, path, version ? version->stamp : 0,
                                      entry->second != missing_file && is_compiled(path)});
}

FileWatch* HeldFiles::watch_of(int command) {
  Member& member = members_[command];
  return member.command.watched ? &member.watch : nullptr;
}

void HeldFiles::require_unchanged() {
  if (is_in_doubt()) throw ChangedCommand(doubts_.begin()->second.change);
}

bool HeldFiles::is_in_doubt() {
  update();
  if (change_) throw ChangedCommand(*change_);
  return !doubts_.empty();
}

void HeldFiles::count_match_in_doubt(std::span<const int> commands, int jobs) {
  for (auto& [real, doubt] : doubts_) {
    const Member* member = doubt.member;
    const auto is_it = [&](int command) { return &members_[command] == member; };
    if (!member->command.in_every_match && std::ranges::none_of(commands, is_it)) continue;
    // A command may write just after a match, so some job must have seen it through one more.
    if (++doubt.matches > jobs) throw ChangedCommand(doubt.change);
  }
}

void HeldFiles::list_new_outputs() {
  for (const Path& path : std::exchange(new_outputs_, {})) {
    for (Member& member : members_) {
      has_news_ |=
          add_to_listing(member.versions, path.lexically_relative(member.command.own.folder()));
    }
  }
}

void HeldFiles::take_in_log() {
  for (const FileEvent& event : log_.take()) on_event(event);
}

void HeldFiles::update() {
  take_in_log();
  list_new_outputs();
  std::vector<std::pair<Held, std::string>> differing;
  for (auto& [real, held] : held_) {
    const std::optional<FileVersion> version = log_.version_of(held.path);
    if (std::string text = version_text(version); text != held.entry->second) {
      differing.emplace_back(held, std::move(text));
    } else if (version && std::exchange(held.stamp, version->stamp) != version->stamp) {
      held.member->rewritten = held.path;
      held.member->rewritten_at = std::chrono::steady_clock::now();
    }
  }
  if (differing.empty()) return;
  // A write is logged before it happens, so the log now tells if a command made the difference.
  take_in_log();
  for (const auto& [held, version] : differing) on_difference(*held.member, held.entry, version);
  std::erase_if(held_, [](const auto& held) { return held.second.entry->second == written_file; });
}

void HeldFiles::on_event(const FileEvent& event) {
  Member& member = members_[event.command];
  if (on_database_side_file(event)) return;
  switch (event.kind) {
    case FileEvent::Kind::read: return on_read(member, event);
    case FileEvent::Kind::update: return on_update(member, event);
    case FileEvent::Kind::write: return on_write(event.path);
    case FileEvent::Kind::remove:
      on_write(event.path);
      // A command may go through any number of temporary files.
      written_.erase(real_path(event.path));
      new_outputs_.erase(event.path);
      return;
    case FileEvent::Kind::privileged: member.privileged_program = event.path; return;
    case FileEvent::Kind::unseen:
      if (std::exchange(member.is_warned_of, true)) return;
      return warn_unwatched(member.command.label,
                            "this system does not let it watch a process (that takes Linux 5.7, "
                            "seccomp's user notification and the right to read /proc/PID/mem)");
  }
}

void HeldFiles::on_update(Member& member, const FileEvent& event) {
  if (!event.checksum) return on_write(event.path);
  // SQLite opens a database in this way even if it will only read.
  if (!member.command.sandboxed && !is_database(event.path)) {
    const Path real = real_path(event.path);
    if (doubts_.contains(real)) return on_write(event.path);
    open_for_update_.insert(real);
  }
  on_read(member, event);
}

// Side files never count, but they show that a command writes their database: by a journal that it
// writes, or by a write-ahead log that it does more than open. Returns whether it is one.
bool HeldFiles::on_database_side_file(const FileEvent& event) {
  const Path database = without_side_ending(event.path);
  if (database == event.path || !is_database(database)) return false;
  if (event.kind == FileEvent::Kind::read || members_[event.command].command.sandboxed) return true;
  on_write(event.path);
  const std::string& name = event.path.native();
  if (name.ends_with("-journal") ||
      (name.ends_with("-wal") && event.kind != FileEvent::Kind::update))
    on_write(database);
  return true;
}

bool HeldFiles::may_be_updated(const Path& real) const {
  const Path log = Path(real) += "-wal";
  return open_for_update_.contains(real) ||
         (written_.contains(log) && !start_of_file(log, 1).empty());
}

void HeldFiles::on_read(Member& member, const FileEvent& event) {
  const Path& folder = member.command.own.folder();
  const std::string key = event.path.lexically_relative(folder);
  std::string version = version_text(event.checksum);
  if (const auto entry = member.versions.find(key); entry != member.versions.end()) {
    if (entry->second != version) on_difference(member, entry, version);
    return;
  }
  const bool inside = lies_within(event.path, folder);
  if (is_written(event.path)) {
    // A later start may find the product built already, and two machines may build it differently.
    if (inside && is_compiled(event.path)) mark_written(member.versions.emplace(key, "").first);
    return;
  }
  if (const auto how = breach_of_copy(member.command.kept, event, log_); how && !change_)
    change_.emplace(bad_input("{} is not frozen: {}", member.command.label, *how), member.number);
  if (!event.checksum && (!inside || member.versions.size() >= missing_files_limit)) return;
  if (event.checksum && was_absent(member.versions, key)) {
    if (may_be_updated(real_path(event.path))) return on_write(event.path);
    return on_change(member, event.path, new_state, member.command.sandboxed);
  }
  hold(member, member.versions.emplace(key, std::move(version)).first, event.path);
  has_news_ = true;
}

void HeldFiles::on_write(const Path& path) {
  const Path real = real_path(path);
  doubts_.erase(real);
  if (!written_.insert(real).second) return;
  new_outputs_.insert(path);
  // It is a folder that was renamed, if there is anything below it.
  for (auto at = held_.lower_bound(real); at != held_.end() && lies_within(at->first, real);) {
    const Held& held = at->second;
    if (held.compiled && (playing_ || !held.member->is_new)) {
      ++at;
    } else {
      mark_written(held.entry);
      at = held_.erase(at);
    }
  }
  for (const auto& [folder, member] : folders_) {
    if (!lies_within(real, folder)) continue;
    const auto [entry, is_new] =
        member->versions.emplace(path.lexically_relative(member->command.own.folder()), "");
    if (is_new) mark_written(entry);
  }
}

void HeldFiles::on_difference(Member& member, FileVersions::iterator entry,
                              const std::string& version) {
  if (entry->second == written_file || change_) return;
  const Path path = path_from(member.command.own.folder(), entry->first);
  if (const Path real = real_path(path); may_be_updated(real)) {
    doubts_.erase(real);
    return mark_written(entry);
  }
  const std::string_view state = version == missing_file ? "is missing" : "is not as it was";
  const bool is_sure = member.command.sandboxed || !member.command.watched ||
                       entry->first.ends_with('/') || is_compiled(path);
  on_change(member, path, entry->second == missing_file ? new_state : state, is_sure);
}

void HeldFiles::on_change(const Member& member, const Path& path, std::string_view state,
                          bool is_sure) {
  const Error error = bad_input(
      "{} has changed since the run began: {} {}. New results would not be comparable. {} that "
      "file, or start a new run.",
      member.command.label, printable(path.native()), state,
      state == new_state ? "Remove" : "Restore");
  const ChangedCommand change(error, member.number);
  if (!is_sure) {
    doubts_.emplace(real_path(path), Doubt{&member, change});
  } else if (!change_) {
    change_ = change;
  }
}

void HeldFiles::mark_written(FileVersions::iterator entry) {
  entry->second = written_file;
  has_news_ = true;
}

bool HeldFiles::is_written(const Path& path) const {
  for (Path place = real_path(path); place.has_relative_path(); place = place.parent_path()) {
    if (written_.contains(place)) return true;
  }
  return false;
}

void HeldFiles::require_undisturbed(int command) {
  Member& member = members_[command];
  if (std::exchange(member.has_crashed, true) || member.rewritten.empty() ||
      std::chrono::steady_clock::now() - member.rewritten_at > disturbance_time) {
    return;
  }
  throw bad_input("{} crashed when {} was written while in use. The file is now as it was.",
                  member.command.label, printable(member.rewritten.native()));
}

bool HeldFiles::stop_watching_if_privileged(int command) {
  take_in_log();
  Member& member = members_[command];
  if (member.privileged_program.empty() || !member.command.watched) return false;
  member.command.watched = false;
  warn_unwatched(member.command.label, fmt::format("it runs {}, which would lose its privileges",
                                                   printable(member.privileged_program.native())));
  return true;
}

void hold_bots(Definition& definition, HeldFiles& files, const Path& run) {
  const bool is_stored = !definition.file_versions.empty();
  definition.file_versions.resize(definition.program_count());
  for (std::size_t index = 0; index < definition.program_count(); ++index) {
    if (definition.is_retired(index)) {
      files.add_idle();
      continue;
    }
    Entrant bot = definition.program(index);
    const BotKind& kind = kind_of(*definition.game, bot);
    const std::string label = label_of(definition, index);
    std::optional<FileVersions>& versions = definition.file_versions[index];
    if (is_stored && !versions && !kind.built_in)
      require_same_fingerprint(definition, index, label);
    if (!bot.folder.empty()) bot.folder = real_path(bot.folder);
    HeldFiles::Command command{
        .label = label,
        .own = OwnFiles(kind.command != nullptr ? kind.command(bot) : CommandLine{{}, bot.folder}),
        .sandboxed = kind.untrusted || (kind.has_process && definition.limits.sandbox &&
                                        index < definition.bots.size()),
        .watched = !kind.untrusted,
        .in_every_match = index == definition.bots.size(),
        .run = run.empty() ? run : real_path(absolute(run)),
        .kept = bot.kept.empty() ? Path() : kept_folder(bot.kept)};
    if (kind.files != nullptr)
      (kind.command != nullptr ? command.named : command.listed) = kind.files(bot);
    for (const Path& file : bot.files) command.listed.push_back(bot.folder / file);
    files.add(std::move(command), versions);
  }
}

std::vector<Entrant> watched_bots(const Definition& definition, HeldFiles* files) {
  std::vector<Entrant> bots = definition.bots;
  for (int index = 0; index < std::ssize(bots); ++index) {
    if (definition.is_retired(index)) bots[index] = bots.back();
    if (files != nullptr) bots[index].watch = files->watch_of(index);
  }
  return bots;
}

void follow_moved_folders(Definition& definition, const Path& run) {
  FileLog log;
  for (std::size_t index = 0; index < definition.program_count(); ++index) {
    Entrant& bot = definition.program(index);
    if (bot.folder.empty() || is_there(bot.folder) || !bot.kept.empty() ||
        definition.is_retired(index))
      continue;
    const Path old = bot.folder;
    int best = 0;
    for (const Path& place : new_places(old, run)) {
      if (const int fit = fit_of(definition, index, place, log); fit > best) {
        best = fit;
        bot.folder = place;
      }
    }
    std::optional<FileVersions>& versions = definition.file_versions[index];
    // A bot whose files are all elsewhere, or that has none, still needs a folder to run in.
    if (best == 0) bot.folder = real_path(absolute(run)).parent_path();
    if (versions) versions = moved_versions(*versions, old, bot.folder);
  }
}

void release_from_referee(Definition& definition, std::size_t bot) {
  if (!definition.referee || !definition.file_versions.back()) return;
  const auto files_of = [&](std::size_t index) {
    std::vector<Path> files;
    for (const auto& [key, version] : definition.file_versions[index].value_or(FileVersions{})) {
      if (!is_listing(key)) files.push_back(path_from(definition.program(index).folder, key));
    }
    return files;
  };
  const Entrant& referee = definition.referee->program;
  std::vector<Path> others = program_files(referee);
  for (std::size_t other = 0; other < definition.bots.size(); ++other) {
    if (other != bot && !definition.is_retired(other))
      std::ranges::copy(files_of(other), std::back_inserter(others));
  }
  for (const Path& file : files_of(bot)) {
    // Its modules go with it if it has a folder to itself.
    const auto is_beside = [&](const Path& other) {
      return lies_within(other, file.parent_path());
    };
    const Path place = std::ranges::any_of(others, is_beside) ? file : file.parent_path();
    if (std::ranges::count(others, file) > 0) continue;
    std::erase_if(*definition.file_versions.back(), [&](const auto& entry) {
      return lies_within(path_from(referee.folder, entry.first), place);
    });
  }
}

void follow_kept_copies(Definition& definition) {
  FileLog log;
  for (std::size_t index = 0; index < definition.bots.size(); ++index) {
    Entrant& bot = definition.bots[index];
    if (definition.is_retired(index) || kind_of(*definition.game, bot).built_in ||
        is_as_recorded(definition, index, bot.folder, log)) {
      continue;
    }
    for (const KeptBot& copy : kept_bots()) {
      if ((copy.original_spec != bot.spec && copy.bot.spec != bot.spec) ||
          !is_as_recorded(definition, index, copy.bot.folder, log))
        continue;
      release_from_referee(definition, index);
      bot.spec = copy.bot.spec;
      bot.folder = copy.bot.folder;
      bot.kept = copy.bot.kept;
      fmt::print(
          stderr,
          "The files of {} have changed, so it plays from kept:{}, which has them as they were.\n",
          label_of(definition, index), printable(bot.kept));
      break;
    }
  }
}

std::optional<std::string> join_file_versions(Definition& whole, const Definition& shard) {
  for (std::size_t index = 0; index < whole.program_count(); ++index) {
    const Entrant& bot = shard.program(index);
    std::optional<FileVersions>& known = whole.file_versions[index];
    const std::optional<FileVersions>& more = shard.file_versions[index];
    if ((!known || !more) && !kind_of(*whole.game, bot).built_in &&
        whole.fingerprints[index] != shard.fingerprints[index]) {
      return fmt::format("the files of {}", label_of(whole, index));
    }
    if (!more) continue;
    if (!known) known.emplace();
    if (const auto file = join_versions(*known, whole.program(index).folder, *more, bot.folder))
      return fmt::format("the file {} of {}", printable(*file), label_of(whole, index));
  }
  return std::nullopt;
}

std::optional<std::string> file_lacking_in(const Definition& shard, const Definition& other) {
  for (std::size_t index = 0; index < shard.program_count(); ++index) {
    const std::optional<FileVersions>& own = shard.file_versions[index];
    const std::optional<FileVersions>& others = other.file_versions[index];
    if (!own || !others) continue;
    for (const auto& [key, version] : *others) {
      if (key.ends_with('/') || version == missing_file || version == written_file) continue;
      // A file outside the folders may have the same absolute path on both machines.
      const Path same_place = path_from(other.program(index).folder, key)
                                  .lexically_relative(shard.program(index).folder);
      if (!own->contains(key) && !own->contains(same_place) && was_absent(*own, key))
        return fmt::format("the file {} of {}", printable(key), label_of(other, index));
    }
  }
  return std::nullopt;
}

}  // namespace agon
