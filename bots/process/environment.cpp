#include "bots/process/environment.h"

#include <algorithm>
#include <array>
#include <optional>
#include <set>

#include "os/bubblewrap.h"
#include "os/files.h"
#include "os/process.h"
#include "os/this_process.h"
#include "runtime/error.h"
#include "runtime/text.h"

namespace agon {
namespace {

namespace fs = std::filesystem;

struct LibraryVariable {
  std::string_view interpreter;  // how its name starts
  const char* name;
};

constexpr std::array library_variables{
    LibraryVariable{"python", "PYTHONPATH"}, LibraryVariable{"pypy", "PYTHONPATH"},
    LibraryVariable{"node", "NODE_PATH"},    LibraryVariable{"java", "CLASSPATH"},
    LibraryVariable{"ruby", "RUBYLIB"},      LibraryVariable{"ruby", "GEM_HOME"},
    LibraryVariable{"perl", "PERL5LIB"}};

// The lines of a script that may start programs: its #! line, and in a shell script all but
// comments.
std::string starting_lines(const Path& file) {
  const std::string start = start_of_file(file, 16'384);
  std::string lines = start.starts_with("#!") ? start.substr(2, start.find('\n') - 2) : "";
  if (file.extension() != ".sh" && !trimmed(lines).ends_with("sh")) return lines;
  for (const std::string_view line : split(start, '\n')) {
    if (!trimmed(line).starts_with('#')) lines.append(" ").append(line);
  }
  return lines;
}

// Every word that may name a program, also after `env`, in `sh -c '...'` or in a wrapper script.
std::set<std::string> possible_programs(const CommandLine& command) {
  std::string text;
  for (const std::string& word : command.words) text += " " + word;
  // A script that is handed to an interpreter is not started by its #! line.
  const std::string first = Path(command.words[0]).filename();
  const auto is_first = [&](const LibraryVariable& each) {
    return first.starts_with(each.interpreter);
  };
  if (std::ranges::none_of(library_variables, is_first)) {
    for (const Path& file : command.named_files()) {
      if (!is_system_path(file)) text += " " + starting_lines(file);
    }
  }
  constexpr std::string_view separators = "\t\r\n\"'`;&|()<>";
  std::ranges::replace_if(
      text, [&](char letter) { return separators.find(letter) != std::string::npos; }, ' ');
  std::set<std::string> words{command.words[0]};
  for (const std::string_view word : split(text, ' ')) {
    if (!word.empty()) words.emplace(word);
  }
  return words;
}

bool is_the_systems(const Path& program) {
  return is_system_path(program) && is_system_path(canonical(program));
}

// A virtual environment's interpreter is a link to another installation's, which it needs too.
void add_installation(Environment& environment, Path program) {
  constexpr int link_limit = 40;
  for (int links = 0; links < link_limit; ++links) {
    const Path prefix = program.parent_path().parent_path();
    if (links > 0 && is_the_systems(program)) return;
    for (const char* part : {"bin", "lib", "lib64", "pyvenv.cfg"}) {
      if (is_there(prefix / part)) environment.installed.push_back(prefix / part);
    }
    if (!is_symlink(program)) return;
    program = (program.parent_path() / read_symlink(program)).lexically_normal();
  }
}

// What `pip install --user` put in the home folder, which has another place in the sandbox.
void add_user_packages(Environment& environment) {
  Path base = environment_variable("PYTHONUSERBASE");
  if (base.empty()) base = Path(environment_variable("HOME")) / ".local";
  if (!base.is_absolute() || !environment_variable("PYTHONNOUSERSITE").empty()) return;
  std::error_code none;
  for (const fs::directory_entry& version : fs::directory_iterator(base / "lib", none)) {
    if (!is_there(version.path() / "site-packages")) continue;
    environment.installed.push_back(version.path() / "site-packages");
    environment.variables["PYTHONUSERBASE"] = base;
  }
}

void add_libraries(Environment& environment, const Path& program, const Path& working_folder) {
  for (const auto& [interpreter, variable] : library_variables) {
    const std::string_view value = environment_variable(variable);
    if (value.empty() || !program.filename().native().starts_with(interpreter)) continue;
    environment.variables[variable] = value;
    for (std::string_view entry : split(value, ':')) {
      if (entry.ends_with('*')) entry.remove_suffix(1);
      Path path = (working_folder / entry).lexically_normal();
      if (!path.has_filename()) path = path.parent_path();
      if (!entry.empty() && is_there(path)) environment.libraries[path] = variable;
    }
  }
}

bool is_script(const Path& program) { return start_of_file(program, 2) == "#!"; }

// A version manager such as pyenv puts a script on PATH in the place of Python, and only running it
// tells which interpreter it starts. That runs the user's own tool, and none of the bot's code.
Path interpreter_behind(const Path& script, const Path& working_folder) {
  Process python({{{script, "-I", "-c", "import sys; print(sys.executable)"}, working_folder}});
  python.input = Descriptor();
  std::string answer;
  const Clock::time_point deadline = Clock::now() + std::chrono::seconds(30);
  while (python.output && Clock::now() < deadline) {
    python.wait_for_output(deadline - Clock::now());
    answer += read_ready(python.output);
    read_ready(python.errors);
  }
  const Path interpreter = trimmed(answer);
  return interpreter.is_absolute() && is_there(interpreter) ? interpreter : script;
}

// Adds what it takes for a word of the command to start the same program in the sandbox as outside.
// Returns the folder that must go on PATH for that, if any.
std::optional<Path> add_program(Environment& environment, const CommandLine& word) {
  Path program = word.program().lexically_normal();
  std::error_code unknown;
  if (!is_regular_file(program, unknown) || !is_executable(program)) return std::nullopt;
  const bool on_path = word.words[0].find('/') == std::string::npos;
  const bool is_python = program.filename().native().starts_with("python");
  if (on_path && is_python && is_script(program))
    program = interpreter_behind(program, word.folder);
  const Path folder = program.parent_path();
  const Path prefix = folder.parent_path();
  add_libraries(environment, program, word.folder);
  if (is_python && !is_there(prefix / "pyvenv.cfg")) add_user_packages(environment);

  if (folder.filename() == "bin" && is_python_environment(prefix)) {
    add_installation(environment, program);
    // A tool of the environment's is a script for the interpreter beside it.
    if (is_there(folder / "python")) add_installation(environment, folder / "python");
    return folder;
  }
  if (!on_path) return std::nullopt;
  const Path substitute = word.program(sandbox_search_path);
  const bool same = !substitute.empty() && equivalent(substitute, program);
  if (same && is_system_path(canonical(program))) return std::nullopt;
  if (is_the_systems(program)) return folder;
  // With nothing to take its place, the bot cannot start, and that is reported.
  if (substitute.empty() && !is_python) return std::nullopt;
  if (folder.filename() == "bin" && !is_script(program)) {
    add_installation(environment, program);
    return folder;
  }
  throw bad_input(
      "{} is {} here, which the sandbox cannot show, so the bot would get the system's instead. "
      "Name the system's by its full path, or take the other off PATH.",
      printable(word.words[0]), printable(program.native()));
}

}  // namespace

bool is_python_environment(const Path& prefix) {
  return is_there(prefix / "pyvenv.cfg") || is_there(prefix / "conda-meta");
}

Environment environment_of(const CommandLine& command) {
  Environment environment;
  std::set<Path> folders;
  for (const std::string& word : possible_programs(command)) {
    if (const auto folder = add_program(environment, {{word}, command.folder}))
      folders.insert(*folder);
  }
  // They keep their order on PATH. One that a version manager stood for was not there, and goes
  // last.
  std::string search_path;
  for (const std::string_view place : split(environment_variable("PATH"), ':')) {
    const Path folder = (command.folder / place / "program").lexically_normal().parent_path();
    if (folders.erase(folder) > 0) search_path += folder.string() + ":";
  }
  for (const Path& folder : folders) search_path += folder.string() + ":";
  environment.variables["PATH"] = search_path.append(sandbox_search_path);
  return environment;
}

}  // namespace agon
