#include "bots/process/submission.h"

#include <chrono>
#include <cstring>
#include <fstream>
#include <map>
#include <utility>

#include "bots/process/archive.h"
#include "os/files.h"
#include "os/folder.h"
#include "runtime/text.h"
#include "runtime/toml_file.h"
#include "sim/core/fields.h"

namespace agon {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t manifest_limit_bytes = 8192;
constexpr std::string_view add_a_manifest =
    R"(Add a bot.toml with a line such as run = "python3 bot.py".)";

// In the commands, {0} is the main file and {1} is every file with its extension.
struct SourceKind {
  std::string_view extension;
  std::string_view run;
  std::string_view build;
};

constexpr std::array source_kinds{
    SourceKind{".py", "python3 {0}"},
    SourceKind{".js", "node {0}"},
    SourceKind{".mjs", "node {0}"},
    SourceKind{".cjs", "node {0}"},
    SourceKind{".rb", "ruby {0}"},
    SourceKind{".pl", "perl {0}"},
    SourceKind{".lua", "lua {0}"},
    SourceKind{".php", "php {0}"},
    SourceKind{".sh", "bash {0}"},
    SourceKind{".jar", "java -jar {0}"},
    SourceKind{".java", "java {0}"},
    SourceKind{".c", "./a.out", "cc -O2 {1} -lm -pthread"},
    SourceKind{".cc", "./a.out", "c++ -std=c++20 -O2 {1} -pthread"},
    SourceKind{".cpp", "./a.out", "c++ -std=c++20 -O2 {1} -pthread"},
    SourceKind{".go", "./a.out", "go build -o a.out {1}"},
    SourceKind{".rs", "./a.out", "rustc -O --edition 2021 -o a.out {0}"}};

const SourceKind* source_kind_of(const Path& file) {
  const auto* found = std::ranges::find_if(source_kinds, [&](const SourceKind& kind) {
    return same_name(file.extension().native(), kind.extension);
  });
  return found == source_kinds.end() ? nullptr : found;
}

bool is_named_one_of(const Path& name, std::span<const std::string_view> names) {
  return std::ranges::any_of(names, [&](auto other) { return same_name(name.native(), other); });
}

enum class Executable { no, script, binary };

Executable executable_kind(const Path& file) {
  const std::string start = start_of_file(file, 8);
  if (without_byte_order_mark(start).starts_with("#!")) return Executable::script;
  return start.starts_with("\177ELF") ? Executable::binary : Executable::no;
}

bool is_program(const Path& file) {
  return source_kind_of(file) != nullptr ||
         (!file.has_extension() && executable_kind(file) != Executable::no);
}

// What lies directly in one folder of a submission, by kind and in the order of the names. Links
// are never followed, since one could lead to a file of the organiser's.
struct FolderListing {
  explicit FolderListing(const Path& folder) {
    constexpr auto manifest_names = name_list("bot.toml", "bot.toml.txt");
    constexpr auto build_files = name_list("Makefile", "CMakeLists.txt", "Cargo.toml");
    std::error_code error;
    std::vector<fs::directory_entry> entries(fs::directory_iterator(folder, error), {});
    if (error) throw bad_input("cannot read {}: {}.", printable(folder.native()), error.message());
    std::ranges::sort(entries);
    for (const fs::directory_entry& entry : entries) {
      const Path& path = entry.path();
      const fs::file_status status = entry.symlink_status(error);
      if (is_clutter(path)) continue;
      if (is_directory(status)) {
        subfolders.push_back(path);
      } else if (is_named_one_of(path.filename(), manifest_names)) {
        manifests.push_back(path);
      } else if (is_named_one_of(path.filename(), build_files)) {
        has_build_file = true;
      } else if (is_regular_file(status) && archive_stem(path)) {
        archives.push_back(path);
      } else if (is_regular_file(status) && is_program(path)) {
        programs.push_back(path);
      }
    }
  }

  std::vector<Path> manifests, programs, archives, subfolders;
  bool has_build_file = false;
};

std::string name_list_text(std::span<const Path> paths) {
  std::string text;
  for (const Path& path : paths) text += (text.empty() ? "" : ", ") + path.filename().string();
  return excerpt(text, 200);
}

Manifest to_manifest(const toml::table& table) {
  constexpr auto keys = name_list("name", "run", "build", "server");
  Manifest manifest;
  std::string server;
  const std::array values{&manifest.name, &manifest.run, &manifest.build, &server};
  std::vector<bool> given(keys.size());
  for (const auto& [key, value] : table) {
    const std::size_t index = choose_once("key", key.str(), keys, given);
    if (!value.is_string()) throw bad_input("{} must be text in quotes.", keys[index]);
    *values[index] = trimmed(value.as_string()->get());
  }
  manifest.is_server = !server.empty();
  if (manifest.is_server && !std::exchange(manifest.run, server).empty()) {
    throw bad_input("it has both run and server. Keep server only if the bot listens for HTTP.");
  }
  if (manifest.run.empty()) {
    throw bad_input("there is no command to run. Add a line such as run = \"python3 bot.py\".");
  }
  return manifest;
}

Manifest read_manifest(const Path& path) {
  if (!is_regular_file(symlink_status(path))) {
    throw bad_input("{} is a link or a pipe. Put the file itself there.", printable(path.native()));
  }
  const toml::table file = read_toml(path, "a bot.toml", manifest_limit_bytes);
  try {
    return to_manifest(file);
  } catch (const Error& error) {
    throw error.within(printable(path.native()));
  }
}

Path main_program(const FolderListing& listing) {
  if (listing.programs.size() == 1) return listing.programs[0];
  std::vector<Path> likely = listing.programs;
  std::erase_if(likely, [](const Path& file) {
    return !is_named_one_of(file.stem(), name_list("bot", "main"));
  });
  if (likely.size() == 1) return likely[0];
  throw bad_input("it has no bot.toml, and any of {} could be the bot. {}",
                  name_list_text(likely.empty() ? listing.programs : likely), add_a_manifest);
}

Manifest inferred_manifest(const FolderListing& listing) {
  const auto word = [](const Path& file) { return shell_word("./" + file.filename().string()); };
  const Path main = main_program(listing);
  const SourceKind* kind = source_kind_of(main);
  if (kind == nullptr) return {.run = word(main)};
  // Its own build may set flags that change how it plays, and does not say what to run.
  if (!kind->build.empty() && listing.has_build_file) {
    throw bad_input(
        R"(it has a build file, but no bot.toml. Add one with lines such as build = "make" and )"
        R"(run = "./bot".)");
  }
  std::string sources;
  for (const Path& file : listing.programs) {
    if (source_kind_of(file) == kind) sources += " " + word(file);
  }
  return {.run = fmt::format(fmt::runtime(kind->run), word(main)),
          .build = fmt::format(fmt::runtime(kind->build), word(main), sources)};
}

// A scratch folder with what the archive holds, or with the file itself if it is not one.
Path folder_from(const Path& file) {
  static std::map<Path, Path> made;
  if (const auto found = made.find(file); found != made.end()) return found->second;
  const Path folder = new_scratch_folder();
  try {
    if (archive_stem(file)) {
      unpack_archive(file, folder);
    } else {
      require_folder_fits(1, file_size(file));
      std::error_code error;
      copy_file(file, folder / file.filename(), error);
      if (error)
        throw machine_failed("cannot copy {}: {}.", printable(file.native()), error.message());
    }
  } catch (const Error&) {
    std::error_code ignored;
    remove_all(folder, ignored);
    throw;
  }
  return made[file] = folder;
}

Submission open_file(const Path& file);

// Archives and upload forms wrap a bot in further folders, so this goes down until it meets the
// bot.
Submission find_bot(const Path& folder, bool may_unpack) {
  const FolderListing listing(folder);
  if (!listing.manifests.empty()) return {folder, read_manifest(listing.manifests[0])};
  std::vector<Path> below = listing.subfolders;
  std::erase_if(below, [](const Path& sub) { return FolderListing(sub).manifests.empty(); });
  if (below.empty() && !listing.programs.empty()) return {folder, inferred_manifest(listing)};

  if (below.empty()) {
    below = listing.subfolders;
    if (may_unpack) below.insert(below.end(), listing.archives.begin(), listing.archives.end());
  }
  if (below.empty()) throw bad_input("it has no bot.toml and no program. {}", add_a_manifest);
  below.insert(below.end(), listing.programs.begin(), listing.programs.end());
  if (below.size() > 1) {
    throw bad_input("it has no bot.toml at its top, and any of {} could be the bot. {}",
                    name_list_text(below), add_a_manifest);
  }
  return is_directory(below[0]) ? find_bot(below[0], may_unpack) : open_file(below[0]);
}

Submission open_file(const Path& file) {
  if (!std::ifstream(file)) {
    throw bad_input("cannot read {}: {}.", printable(file.native()), std::strerror(errno));
  }
  if (!archive_stem(file) && !is_program(file)) {
    throw bad_input(
        "it is not a folder, an archive or a program of a known kind. If it is a bot, put it in a "
        "folder with a bot.toml.");
  }
  const Path folder = folder_from(file);
  try {
    return find_bot(folder, /*may_unpack=*/false);
  } catch (const Error& error) {
    // The author knows the archive, and not the scratch folder.
    std::string message = error.what();
    const std::size_t at = message.find(folder.native());
    if (at != std::string::npos)
      message.replace(at, folder.native().size(), printable(file.native()));
    throw Error(error.code(), message);
  }
}

}  // namespace

Submission open_submission(const Path& path) {
  std::error_code error;
  const fs::file_status kind = status(path, error);
  if (is_directory(kind)) return find_bot(path, /*may_unpack=*/true);
  if (is_regular_file(kind)) return open_file(path);
  throw bad_input("cannot read {}: {}.", printable(path.native()),
                  error ? error.message() : "it is neither a file nor a folder");
}

std::string submission_stem(const Path& path) {
  if (std::error_code unknown; is_directory(path, unknown)) return path.filename();
  return archive_stem(path).value_or(path.stem());
}

bool is_left_by_tools(const Path& inside) {
  static constexpr auto names =
      name_list(".DS_Store", ".git", "__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini");
  return std::any_of(inside.begin(), inside.end(), [](const Path& name) {
    return name.native().starts_with("._") || is_named_one_of(name, names);
  });
}

bool is_clutter(const Path& path) {
  return path.filename().native().starts_with('.') || is_left_by_tools(path.filename());
}

bool holds_results(const Path& path) {
  std::string name = path;
  if (name.ends_with("-wal") || name.ends_with("-shm")) name.resize(name.size() - 4);
  const std::string start = start_of_file(name, 72);
  return name.ends_with(".agr") ||
         (start.starts_with("SQLite format 3") && start.ends_with("agon"));
}

void make_runnable(const Path& file) {
  const Executable kind = executable_kind(file);
  if (kind != Executable::no) permissions(file, fs::perms::owner_exec, fs::perm_options::add);
  if (kind == Executable::binary)
    last_write_time(file, last_write_time(file) - std::chrono::hours(1));
  if (kind != Executable::script && file.extension() != ".sh") return;
  std::string text = read_bytes(file, "a script", folder_limit_bytes);
  const std::size_t mark_size = text.size() - without_byte_order_mark(text).size();
  const bool has_windows_lines = text.find("\r\n") < text.find('\n');
  // A script may carry binary data after its last line.
  if ((mark_size == 0 && !has_windows_lines) || text.find('\0') != std::string::npos) return;
  text.erase(0, mark_size);
  std::erase(text, '\r');
  if (!(std::ofstream(file, std::ios::binary) << text).flush()) {
    throw fs::filesystem_error("", file, {errno, std::generic_category()});
  }
}

}  // namespace agon
