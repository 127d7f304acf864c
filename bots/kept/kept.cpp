#include "bots/kept/kept.h"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "os/files.h"
#include "os/folder.h"
#include "os/program.h"
#include "os/user_folders.h"
#include "runtime/error.h"
#include "runtime/json.h"
#include "runtime/json_number.h"
#include "runtime/text.h"

namespace agon {
namespace {

constexpr std::string_view kept_prefix = "kept:";
constexpr std::string_view kept_record_name = "kept.json";
constexpr int kept_format_version = 1;

bool has_kept_prefix(std::string_view spec) { return starts_with_name(spec, kept_prefix); }

KeptBot read_kept(const std::string& name) {
  return parse_kept_record(name, read_text(kept_folder(name) / kept_record_name,
                                           "a kept bot's record", kept_record_limit_bytes));
}

}  // namespace

std::string kept_spec(std::string_view name) { return fmt::format("{}{}", kept_prefix, name); }

Path kept_bots_folder() { return real_path(absolute(data_folder() / "kept")); }

Path kept_folder(const std::string& name) {
  if (name.empty() || name != fitted_name(name) || name != printable(name) ||
      name != trimmed(name) || name.starts_with('.') || name.find('/') != std::string::npos) {
    throw bad_input(
        "'{}' cannot name a kept bot. Give up to {} bytes without '/', ':', '=' or a leading dot, "
        "such as v1.",
        excerpt(name), name_limit_bytes / 2);
  }
  return kept_bots_folder() / name;
}

Path place_of_copy(const Path& folder, const Path& original) {
  return folder / "files" / original.relative_path();
}

void write_kept_record(const KeptBot& kept) {
  const Json record{{"version", kept_format_version},
                    {"spec", kept.bot.spec},
                    {"original_spec", kept.original_spec},
                    {"original_folder", kept.original_folder},
                    {"whole_folders", kept.whole_folders},
                    {"time", kept.time},
                    {"files", kept.files},
                    {"bytes", kept.bytes}};
  const std::string text = json_text(record);
  if (parse_json(text) != record)
    throw bad_input("the bot's spec or folder is not UTF-8, so it cannot be kept. Rename it.");
  write_file(kept_folder(kept.bot.kept) / kept_record_name, text + '\n');
}

KeptBot parse_kept_record(const std::string& name, std::string_view text) {
  try {
    const Json record = parse_json(text);
    if (whole_number_at(record, "version") > kept_format_version)
      throw bad_input("a newer agon kept it. Use that one.");
    const Path folder = record.at("original_folder").get<std::string>();
    return {.bot = {.spec = record.at("spec").get<std::string>(),
                    .folder = place_of_copy(kept_folder(name), folder),
                    .kept = name},
            .original_spec = record.at("original_spec").get<std::string>(),
            .original_folder = folder,
            .whole_folders = record.value("whole_folders", std::vector<Path>()),
            .time = record.at("time").get<std::string>(),
            .files = whole_number_at<std::int64_t>(record, "files"),
            .bytes = whole_number_at<std::int64_t>(record, "bytes")};
  } catch (const Json::exception&) {
    throw bad_input(
        "the record of {} is damaged. Remove it with `{} bot remove`, and keep it again.",
        printable(kept_spec(name)), program_name());
  } catch (const Error& error) {
    throw error.within(printable(kept_spec(name)));
  }
}

std::vector<std::string> kept_names() {
  std::vector<std::string> names;
  std::error_code none;
  for (const auto& entry : std::filesystem::directory_iterator(kept_bots_folder(), none)) {
    if (exists(entry.path() / kept_record_name, none)) names.push_back(entry.path().filename());
  }
  std::ranges::sort(names);
  return names;
}

std::vector<KeptBot> kept_bots() {
  std::vector<KeptBot> bots;
  for (const std::string& name : kept_names()) {
    try {
      bots.push_back(read_kept(name));
    } catch (const Error& error) {
      fmt::print(stderr, "Left out: {}\n", error.what());
    }
  }
  std::ranges::stable_sort(bots, {}, &KeptBot::time);
  return bots;
}

std::string find_kept(std::string_view name) {
  if (has_kept_prefix(name)) name = trimmed(name.substr(kept_prefix.size()));
  const std::vector<std::string> names = kept_names();
  if (names.empty()) {
    throw bad_input("there is no kept bot '{}', nor any other. Keep one with: {} bot keep NAME BOT",
                    excerpt(name), program_name());
  }
  return names[choose("kept bot", name, std::vector<std::string_view>(names.begin(), names.end()))];
}

void remove_kept_bot(const std::string& name) {
  // The record goes first, so that half a bot never plays.
  remove(kept_folder(name) / kept_record_name);
  remove_all(kept_folder(name));
}

Entrant resolve_kept(Entrant entrant) {
  if (!has_kept_prefix(entrant.spec)) return entrant;
  Entrant copy = read_kept(find_kept(entrant.spec)).bot;
  copy.name = std::move(entrant.name);
  for (const Path& file : entrant.files) copy.files.push_back(entrant.folder / file);
  return copy;
}

std::optional<std::string> breach_of_copy(const Path& folder, const FileEvent& read, FileLog& log) {
  if (folder.empty()) return std::nullopt;
  std::error_code unknown;
  const auto is_newer = [&](const Path& file) {
    return last_write_time(file, unknown) >= last_write_time(folder / "files", unknown);
  };
  if (!lies_within(read.path, folder)) {
    const std::optional<FileVersion> copy = log.version_of(place_of_copy(folder, read.path));
    if (copy ? copy->checksum == read.checksum : !read.checksum || !is_newer(read.path))
      return std::nullopt;
    return fmt::format(
        "it reads the original of {}, which has changed since the bot was kept. Restore that file, "
        "or have the bot find it by a path from its own folder and keep it again.",
        printable(read.path.native()));
  }
  const Path original = "/" / read.path.lexically_relative(place_of_copy(folder, "/"));
  if (read.checksum || !is_regular_file(original, unknown)) return std::nullopt;
  // A file that a folder has gained since it was copied whole was missing then too.
  const auto holds_it = [&](const Path& whole) { return lies_within(original, whole); };
  if (is_newer(original) &&
      std::ranges::any_of(read_kept(folder.filename()).whole_folders, holds_it)) {
    return std::nullopt;
  }
  return fmt::format(
      "it looks for {}, which was not copied. Keep it again, and name that in --files.",
      printable(original.native()));
}

}  // namespace agon
