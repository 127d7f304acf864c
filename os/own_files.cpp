#include "os/own_files.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "os/folder.h"
#include "sim/core/fields.h"

namespace agon {
namespace {

constexpr auto kernel_folders = name_list("/proc", "/sys", "/dev");
constexpr auto machine_folders =
    name_list("/usr", "/etc", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/run", "/var/lib",
              "/var/cache", "/var/run", "/snap", "/nix", "/gnu", "/home/linuxbrew");
// Containers keep projects in the first, and drives are mounted in the second.
constexpr auto users_folders = name_list("/usr/src", "/run/media");
constexpr auto program_folders =
    name_list("/usr/bin", "/usr/sbin", "/usr/lib", "/bin", "/sbin", "/snap", "/nix", "/gnu");
constexpr auto package_folders = name_list("site-packages", "dist-packages", "node_modules");

// A folder that holds one of these is an installation or an environment of Python, conda, Node,
// Java, .NET, Go, Rust, Ruby, Julia or GCC, or a version manager's.
constexpr auto installation_marks = name_list(
    "pyvenv.cfg", "conda-meta", "bin/python3", "bin/pypy3", "bin/node", "lib/jvm.cfg", "host/fxr",
    "pkg/tool", "pkg/mod/cache", "lib/rustlib", "bin/rustup", "bin/ruby", "bin/julia", "bin/gcc",
    "libexec/pyenv", "shims/python3", "shims/node", "shims/ruby", "nvm.sh");

bool lies_within_any(const Path& path, const auto& folders) {
  return std::ranges::any_of(folders, [&](std::string_view folder) {
    return path.native().starts_with(folder) && path.native()[folder.size()] == '/';
  });
}

bool is_among(const Path& name, const auto& names) {
  return std::ranges::find(names, name.native()) != names.end();
}

bool is_system_file(const Path& path) {
  return lies_within_any(path, kernel_folders) ||
         (lies_within_any(path, machine_folders) && !lies_within_any(path, users_folders));
}

bool starts_other_programs(const Path& program) {
  constexpr auto tools = name_list("uv", "uvx", "poetry", "pipenv", "pdm", "hatch", "conda", "pixi",
                                   "mamba", "micromamba", "npm", "npx", "yarn", "pnpm", "deno",
                                   "bun", "tsx", "cargo", "go", "make", "julia", "mvn", "gradle");
  return is_interpreter(program) || is_among(program.stem(), tools);
}

// The script or program that the command gives by its path, unless that is one of the machine's
// tools.
std::optional<Path> script_of(const CommandLine& command) {
  if (command.words.empty()) return std::nullopt;
  const std::size_t entry = command.entry_point();
  const Path word = command.words[entry];
  const Path script = (command.folder / word).lexically_normal();
  if (entry == 0 && (!word.has_parent_path() || starts_other_programs(word) ||
                     lies_within_any(script, program_folders))) {
    return std::nullopt;
  }
  std::error_code unknown;
  return is_regular_file(script, unknown) ? std::optional(script) : std::nullopt;
}

// Python reads a fresh cache in place of its source, of which it only asks the time.
Path source_of_cache(const Path& cache) {
  const Path name = cache.stem().stem() += ".py";
  const Path folder = cache.parent_path();
  if (folder.filename() == "__pycache__") return folder.parent_path() / name;
  const char* prefix = std::getenv("PYTHONPYCACHEPREFIX");
  if (prefix == nullptr || !lies_within(cache, prefix)) return cache;
  return ("/" / folder.lexically_relative(prefix) / name).lexically_normal();
}

}  // namespace

OwnFiles::OwnFiles(const CommandLine& command)
    : folder_(real_path(command.folder)),
      projects_{folder_},
      this_program_(real_path("/proc/self/exe")) {
  if (const char* home = std::getenv("HOME")) home_ = real_path(home);
  const std::vector<std::string>& words = command.words;
  if (!words.empty() && !starts_other_programs(words[0]))
    names_.push_back(Path(words[0]).filename());
  if (const auto flag = std::ranges::find(words, "-m"); words.end() - flag > 1)
    names_.push_back(flag[1].substr(0, flag[1].find('.')));
  if (const std::optional<Path> script = script_of(command))
    script_ = {*script, real_path(*script)};
  for (const Path& script : script_) {
    // A folder of programs holds the machine's too.
    const Path project = script.parent_path();
    if (project.filename() != "bin" && std::ranges::find(projects_, project) == projects_.end())
      projects_.push_back(project);
  }
}

std::optional<Path> OwnFiles::find(const Path& path) {
  Path file = path.extension() == ".pyc" ? source_of_cache(path) : path;
  // Where a link comes before "..", only the file system knows which folder is meant.
  const bool climbs = std::ranges::find(file, "..") != file.end();
  file = climbs ? real_path(file.parent_path()) / file.filename() : file.lexically_normal();
  if (!file.has_filename() || !is_own(file)) return std::nullopt;
  // A link keeps its own name, so that pointing it at another file is a change.
  const Path real = real_path(file);
  if (real != file && !is_own(real)) return std::nullopt;
  return file;
}

bool OwnFiles::is_named(const Path& name) const { return is_among(name.stem(), names_); }

bool OwnFiles::is_own(const Path& path) {
  if (path == this_program_ || is_scratch(path)) return false;
  return std::ranges::find(script_, path) != script_.end() ||
         std::ranges::any_of(projects_,
                             [&](const Path& project) { return is_own_in(project, path); });
}

bool OwnFiles::is_own_in(const Path& project, const Path& path) {
  // A project may live anywhere, but a command that runs in / or /usr does not own the system.
  const bool in_project =
      std::distance(project.begin(), project.end()) > 2 && lies_within(path, project);
  if (!in_project && is_system_file(path) && !lies_within(path, "/usr/local")) return false;
  for (auto part = path.begin(); part != path.end(); ++part) {
    if (*part == "__pycache__" || *part == ".git") return false;
    // Each Java machine keeps its counters there, and opens those of all the others as it starts.
    if (part->native().starts_with("hsperfdata_")) return false;
    if (!is_among(*part, package_folders) || lies_within(project, path.parent_path())) continue;
    return std::next(part) != path.end() && is_named(*std::next(part));
  }
  if (is_named(path.filename())) return true;
  if (!in_project && is_system_file(path)) return false;
  if (!home_.empty() && lies_within(path, home_) && (!in_project || project == home_)) {
    if (path.lexically_relative(home_).native().starts_with('.')) return false;
  }
  return !is_installed(project, path);
}

bool OwnFiles::is_installed(const Path& project, const Path& path) {
  for (Path root = path.parent_path(); root.has_filename(); root = root.parent_path()) {
    const auto [known, is_new] = installations_.try_emplace(root);
    if (is_new) {
      // A link or a script in a home folder's bin/ does not make all of it an installation.
      known->second = root != home_ && std::ranges::any_of(installation_marks, [&](auto mark) {
                        return access((root / mark).c_str(), F_OK) == 0;
                      });
    }
    if (!known->second) continue;
    // An environment may have been made in the project's own folder.
    if (!lies_within(project, root) || path == root / "pyvenv.cfg") return true;
  }
  return false;
}

}  // namespace agon
