#include "bots/kept/copy_plan.h"

#include <algorithm>
#include <cctype>
#include <limits>
#include <utility>

#include "bots/kept/kept.h"
#include "bots/process/environment.h"
#include "bots/process/submission.h"
#include "os/files.h"
#include "os/folder.h"
#include "os/user_folders.h"
#include "runtime/error.h"
#include "runtime/text.h"
#include "sim/core/fields.h"

namespace agon {
namespace {

using std::filesystem::file_type;

// A larger file is data, in which no path is looked for.
constexpr std::size_t redirected_limit_bytes = 16 * mebibyte;
constexpr std::size_t longest_path_bytes = 4096;

bool is_part_of_a_name(char letter) {
  const auto byte = static_cast<unsigned char>(letter);
  return std::isalnum(byte) != 0 || byte >= 0x80 || letter == '.' || letter == '_' || letter == '-';
}

// What lies in a folder without being part of any bot. A home's hidden folders hold private keys.
bool is_no_part_of_a_bot(const Path& path) {
  static const Path home = real_path(home_folder());
  static const Path kept = kept_bots_folder();
  return is_left_by_tools(path.filename()) || path == kept || holds_results(path) ||
         (path.parent_path() == home && is_clutter(path));
}

}  // namespace

bool is_environment(const Path& folder) {
  return folder.filename() == "node_modules" || is_python_environment(folder);
}

void CopyPlan::add(const Path& path) {
  constexpr std::int64_t any = std::numeric_limits<std::int64_t>::max();
  follow(path, {any, any});
  take_environments();
}

bool CopyPlan::add_if_small(const Path& folder) {
  if (!try_take(folder)) return false;
  take_environments();
  return true;
}

bool CopyPlan::try_take(const Path& folder) {
  const CopyPlan before = *this;
  if (follow(folder, {size_.files + unasked_limit_files, size_.bytes + unasked_limit_bytes}))
    return true;
  *this = before;
  return false;
}

// Each has limits of its own.
void CopyPlan::take_environments() {
  in_environment_ = true;
  for (const Path& path : std::exchange(environments_met_, {})) {
    if (try_take(path)) continue;
    entries_[path] = {file_type::symlink, path};
    environments_.push_back(path);
  }
  in_environment_ = false;
}

bool CopyPlan::follow(const Path& path, Size most) {
  Path place;
  for (const Path& name : path) {
    if (name.empty() || name == ".") continue;
    place = name == ".." ? place.parent_path() : place / name;
    std::error_code unknown;
    if (!is_symlink(place, unknown)) continue;
    const Path target = real_path(place);
    entries_.emplace(place, Entry{file_type::symlink, target, true});
    place = target;
  }
  for (const Path& root : {place, path.lexically_normal()})
    roots_.insert(root.has_filename() ? root : root.parent_path());
  return take(place, most);
}

bool CopyPlan::take(const Path& path, Size most) {
  std::error_code unknown;
  const file_type type = symlink_status(path, unknown).type();
  if (has(path) ||
      (type != file_type::regular && type != file_type::directory && type != file_type::symlink)) {
    return true;
  }
  entries_[path] = {type};
  if (type == file_type::directory) return take_contents(path, most);
  if (type == file_type::symlink) return take_link(path, most);
  ++size_.files;
  size_.bytes += static_cast<std::int64_t>(file_size(path));
  return size_.files <= most.files && size_.bytes <= most.bytes;
}

bool CopyPlan::take_link(const Path& path, Size most) {
  Entry& link = entries_[path];
  std::error_code broken;
  link.target = canonical(path, broken);
  if (untrusted_ || broken) {
    link.target = read_symlink(path);
    return true;
  }
  const auto holds_it = [&](const Path& root) { return lies_within(link.target, root); };
  link.target_copied = own_.find(link.target) || std::ranges::any_of(roots_, holds_it);
  return !link.target_copied || follow(link.target, most);
}

bool CopyPlan::take_contents(const Path& folder, Size most) {
  using std::filesystem::directory_options;
  for (const auto& entry :
       std::filesystem::directory_iterator(folder, directory_options::skip_permission_denied)) {
    const Path& path = entry.path();
    if (is_no_part_of_a_bot(path)) continue;
    if (!untrusted_ && !in_environment_ && !entry.is_symlink() && is_environment(path)) {
      environments_met_.push_back(path);
    } else if (!take(path, most)) {
      return false;
    }
  }
  return true;
}

std::string CopyPlan::redirected(const std::string& text, const Path& folder) const {
  std::set<std::size_t> starts;
  for (const Path& root : roots_) {
    const std::string& name = root.native();
    if (!root.has_relative_path()) continue;
    for (std::size_t at = text.find(name); at != std::string::npos; at = text.find(name, at + 1)) {
      const std::string_view rest = std::string_view(text).substr(at + name.size());
      if ((at > 0 && is_part_of_a_name(text[at - 1])) ||
          (!rest.empty() && is_part_of_a_name(rest[0])))
        continue;
      // What was left out of a folder stays where it is.
      if (rest.starts_with('/')) {
        const auto end = std::find_if_not(rest.begin() + 1, rest.end(), is_part_of_a_name);
        const Path next = real_path(root) / std::string(rest.begin() + 1, end);
        if (std::error_code unknown; next.has_filename() && !has(next) && exists(next, unknown))
          continue;
      }
      starts.insert(at);
    }
  }
  const std::string prefix = place_of_copy(folder, "/").parent_path();
  std::string result;
  std::size_t done = 0;
  for (const std::size_t at : starts) {
    result.append(text, done, at - done).append(prefix);
    done = at;
  }
  return result.append(text, done);
}

std::vector<Path> CopyPlan::compiled_in(const Path& program) const {
  // Debugging information names these, and they are never opened.
  constexpr auto sources = name_list(".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".inc",
                                     ".rs", ".go", ".zig", ".nim", ".d", ".s", ".o", ".dwo");
  if (start_of_file(program, 4) != "\177ELF") return {};
  const std::string bytes =
      start_of_file(program, std::min<std::size_t>(file_size(program), unasked_limit_bytes));
  std::set<Path> files;
  for (std::size_t at = bytes.find('/'); at != std::string::npos; at = bytes.find('/', at)) {
    const std::string_view text = &bytes[at];
    at += text.size();
    if (text.size() > longest_path_bytes) continue;
    const auto entry = entries_.find(text);
    if (entry != entries_.end() && entry->second.type == file_type::regular &&
        std::ranges::count(sources, entry->first.extension().native()) == 0) {
      files.insert(entry->first);
    }
  }
  return {files.begin(), files.end()};
}

// Returns whether it redirected a path.
bool CopyPlan::copy_file_into(const Path& file, const Path& folder) const {
  const Path copy = place_of_copy(folder, file);
  std::string text;
  bool changed = false;
  if (!untrusted_ && file_size(file) <= redirected_limit_bytes &&
      start_of_file(file, 4096).find('\0') == std::string::npos) {
    const std::string original = read_bytes(file, "a bot's file", redirected_limit_bytes);
    text = redirected(original, folder);
    changed = text != original && text.find('\0') == std::string::npos;
  }
  if (changed) {
    write_file(copy, text);
    permissions(copy, status(file).permissions());
  } else {
    copy_file(file, copy);
  }
  // A build tool must not take a source for newer than its product.
  last_write_time(copy, last_write_time(file));
  return changed;
}

std::vector<Path> CopyPlan::copy_into(const Path& folder) const {
  std::vector<Path> changed;
  for (const auto& [path, entry] : entries_) {
    const auto holds_it = [&path = path](const Path& place) {
      return path != place && lies_within(path, place);
    };
    if (std::ranges::any_of(environments_, holds_it)) continue;
    const Path copy = place_of_copy(folder, path);
    create_directories(entry.type == file_type::directory ? copy : copy.parent_path());
    if (entry.type == file_type::symlink) {
      create_symlink(
          entry.target_copied ? entry.target.lexically_relative(path.parent_path()) : entry.target,
          copy);
    } else if (entry.type == file_type::regular && copy_file_into(path, folder)) {
      changed.push_back(path);
    }
  }
  return changed;
}

}  // namespace agon
