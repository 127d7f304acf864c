#pragma once

#include <optional>

#include "bots/entrant.h"
#include "os/file_log.h"

// A kept bot is a frozen copy of a bot, in a folder of its own under the user's data folder. That
// holds a record, and under files/ each of the bot's files at its whole former path, so that any
// relative path between them still works. "kept:NAME" is no kind of bot: it stands for the spec and
// folder of the copy, which then plays like any other bot of its kind.
namespace agon {

inline constexpr std::size_t kept_record_limit_bytes = mebibyte;

struct KeptBot {
  Entrant bot;  // with `kept` as its name
  std::string original_spec;
  Path original_folder;
  std::vector<Path> whole_folders;  // the originals of those that were copied whole
  std::string time;                 // in UTC, as in 2027-01-04T16:20:00Z
  std::int64_t files = 0;
  std::int64_t bytes = 0;
};

std::string kept_spec(std::string_view name);

Path kept_bots_folder();
// Throws bad input unless a kept bot may have this name.
Path kept_folder(const std::string& name);
// Where the kept bot in this folder has its copy of an absolute path.
Path place_of_copy(const Path& folder, const Path& original);

// Writing the record is what makes a folder a kept bot.
void write_kept_record(const KeptBot& kept);
KeptBot parse_kept_record(const std::string& name, std::string_view text);

std::vector<std::string> kept_names();
// Oldest first, without those whose record cannot be read.
std::vector<KeptBot> kept_bots();
// The name as it is spelled there, given with or without "kept:". Throws bad input if no bot is
// kept under it.
std::string find_kept(std::string_view name);
void remove_kept_bot(const std::string& name);

// If the spec is "kept:NAME", the copy under the entrant's name. Otherwise the entrant itself.
Entrant resolve_kept(Entrant entrant);

// How a read by the kept bot in this folder, if there is one, shows that it no longer plays as it
// did: it reads an original that has changed, or misses one that was not copied.
std::optional<std::string> breach_of_copy(const Path& folder, const FileEvent& read, FileLog& log);

}  // namespace agon
