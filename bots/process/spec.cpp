#include "bots/process/spec.h"

#include "runtime/text.h"
#include "runtime/toml_file.h"

namespace agon {
namespace {

constexpr std::size_t manifest_limit_bytes = 8192;

std::string after_prefix(const Entrant& entrant) {
  return entrant.spec.substr(entrant.spec.find(':') + 1);
}

Path find_manifest(const Path& folder) {
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    // A link could lead to one of the organiser's files, and a pipe would never end.
    const bool plain = is_regular_file(entry.symlink_status());
    if (plain && same_name(entry.path().filename().native(), "bot.toml")) return entry;
  }
  if (error) throw bad_input("cannot read {}: {}.", printable(folder.native()), error.message());
  // An archive often unpacks into a folder of its own.
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    if (!is_directory(entry.symlink_status()) || !exists(entry.path() / "bot.toml", error))
      continue;
    throw bad_input("{} has no bot.toml file, but its subfolder {} has. Move that one's files up.",
                    printable(folder.native()), printable(entry.path().filename().native()));
  }
  throw bad_input("{} has no bot.toml file. Add one with a line such as run = \"python3 bot.py\".",
                  printable(folder.native()));
}

Manifest to_manifest(const toml::table& table) {
  constexpr auto keys = name_list("name", "run", "build");
  Manifest manifest;
  const std::array values{&manifest.name, &manifest.run, &manifest.build};
  for (const auto& [key, value] : table) {
    const std::size_t index = choose("key", key.str(), keys);
    if (!value.is_string()) throw bad_input("{} must be text in quotes.", keys[index]);
    *values[index] = trimmed(value.as_string()->get());
  }
  if (manifest.run.empty()) {
    throw bad_input("there is no command to run. Add a line such as run = \"python3 bot.py\".");
  }
  return manifest;
}

}  // namespace

Manifest read_manifest(const Path& folder) {
  const Path path = find_manifest(folder);
  const toml::table file = read_toml(path, "a bot.toml", manifest_limit_bytes);
  try {
    return to_manifest(file);
  } catch (const Error& error) {
    throw error.within(printable(path.native()));
  }
}

bool is_submission(const Entrant& entrant) {
  return same_name(entrant.spec.substr(0, submission_prefix.size()), submission_prefix);
}

Path submission_folder(const Entrant& entrant) {
  return (absolute(entrant.folder / after_prefix(entrant) / ".")).lexically_normal().parent_path();
}

CommandLine command_of(const Entrant& entrant) {
  if (!is_submission(entrant)) return CommandLine::parse(after_prefix(entrant), entrant.folder);
  const Path folder = submission_folder(entrant);
  return CommandLine::parse(read_manifest(folder).run, folder);
}

std::string default_name(const Entrant& entrant) {
  if (is_submission(entrant)) return submission_folder(entrant).filename();
  return command_of(entrant).short_name();
}

std::vector<Path> program_files(const Entrant& entrant) {
  if (is_submission(entrant)) return {submission_folder(entrant)};
  const CommandLine command = command_of(entrant);
  std::vector<Path> files = command.named_files();
  // A program that is missing is reported when it is tried out.
  const Path program = command.program();
  if (!program.empty() && command.words[0].find('/') == std::string::npos) files.push_back(program);
  return files;
}

}  // namespace agon
