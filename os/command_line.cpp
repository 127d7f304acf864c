#include "os/command_line.h"

#include <algorithm>
#include <cstdlib>
#include <optional>

#include "os/files.h"
#include "os/this_process.h"
#include "runtime/error.h"
#include "runtime/text.h"
#include "sim/core/fields.h"

namespace agon {
namespace {

bool is_one_of(char letter, std::string_view letters) {
  return letters.find(letter) != std::string_view::npos;
}

// Takes the text up to the closing quote off `line`.
std::string take_quoted(std::string_view& line, char quote) {
  std::string text;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line[at] == quote) {
      line.remove_prefix(at + 1);
      return text;
    }
    const bool escape = quote == '"' && line[at] == '\\' && at + 1 < line.size();
    if (escape && is_one_of(line[at + 1], "\"\\$`")) ++at;
    text += line[at];
  }
  throw bad_input("the command opens a {} quote and never closes it.", quote);
}

std::string take_word(std::string_view& line) {
  std::string word;
  if (const char* home = std::getenv("HOME"); home != nullptr && line.starts_with("~/")) {
    word = home;
    line.remove_prefix(1);
  }
  while (!line.empty() && !is_one_of(line[0], " \t\r\n")) {
    const char letter = line[0];
    line.remove_prefix(1);
    if (letter == '\'' || letter == '"') {
      word += take_quoted(line, letter);
    } else if (letter == '\\' && !line.empty()) {
      word += line[0];
      line.remove_prefix(1);
    } else if (is_one_of(letter, "|&;<>")) {
      throw bad_input(
          "the command holds '{}', but is run without a shell. Quote it, or write sh -c '...'.",
          letter);
    } else {
      word += letter;
    }
  }
  return word;
}

bool is_file(const Path& path) {
  std::error_code unknown;
  return is_regular_file(path, unknown);
}

bool says_nothing(std::string_view name) {
  constexpr auto common = name_list("bot", "main", "__main__", "index", "run", "bin", "build",
                                    "dist", "src", "target", "release", "debug");
  return std::ranges::any_of(common, [&](auto word) { return same_name(word, name); });
}

bool looks_like_script(std::string_view word) {
  constexpr auto endings = name_list(".py", ".js", ".mjs", ".cjs", ".ts", ".jar", ".java", ".rb",
                                     ".pl", ".lua", ".php", ".dll", ".sh");
  return word.find_first_of(" =:") == std::string_view::npos &&
         std::ranges::any_of(endings, [&](auto ending) { return word.ends_with(ending); });
}

}  // namespace

bool is_interpreter(const Path& program) {
  constexpr auto names = name_list("python", "python3", "pypy3", "node", "java", "ruby", "perl",
                                   "lua", "php", "dotnet", "sh", "bash", "env");
  return std::ranges::find(names, program.stem().native()) != names.end();
}

CommandLine CommandLine::parse(std::string_view line, const Path& folder) {
  if (line.find('\0') != std::string_view::npos) throw bad_input("the command holds a NUL byte.");
  CommandLine command{.folder = folder.empty() ? std::filesystem::current_path() : folder};
  for (line = trimmed(line); !line.empty(); line = trimmed(line)) {
    command.words.push_back(take_word(line));
  }
  if (command.words.empty()) {
    throw bad_input("the command is empty. Give one, such as python3 bot.py.");
  }
  return command;
}

Path CommandLine::program() const { return program(environment_variable("PATH")); }

Path CommandLine::program(std::string_view search_path) const {
  if (words[0].find('/') != std::string::npos) return (folder / words[0]).lexically_normal();
  for (const std::string_view place : split(search_path, ':')) {
    Path candidate = folder / place / words[0];
    if (is_file(candidate) && is_executable(candidate)) return candidate;
  }
  return {};
}

std::vector<Path> CommandLine::named_files() const {
  std::vector<Path> files;
  for (const std::string& word : words) {
    if (&word == words.data() && word.find('/') == std::string::npos) continue;
    const Path path = folder / word.substr(word.starts_with('-') ? word.find('=') + 1 : 0);
    if (is_file(path)) files.push_back(path.lexically_normal());
  }
  return files;
}

std::string telling_name(const Path& file) {
  for (Path path = file.lexically_normal().replace_extension(); path.has_filename();
       path = path.parent_path()) {
    if (!says_nothing(path.filename().string())) return path.filename();
  }
  return file.stem();
}

std::size_t CommandLine::entry_point() const {
  if (words[0].find('/') != std::string::npos && !is_interpreter(words[0])) return 0;
  std::string interpreter = Path(words[0]).stem();
  for (std::size_t index = 1; index < words.size(); ++index) {
    const std::string& word = words[index];
    const std::string& before = words[index - 1];
    if (word.starts_with('-') || before == "-cp" || before == "-classpath") continue;
    if (looks_like_script(word)) return index;
    if (before.starts_with("--") && before.find('=') == std::string::npos) continue;
    if (is_interpreter(word)) {
      interpreter = Path(word).stem();
    } else if (interpreter == "java" || (interpreter.starts_with("py") && before == "-m") ||
               is_file(folder / word)) {
      return index;
    }
  }
  return 0;
}

bool CommandLine::names_what_runs(std::size_t index) const {
  const std::size_t entry = entry_point();
  if (index == 0 || index >= entry) return index == 0 || index == entry;
  const std::string& word = words[index];
  return is_interpreter(word) || word == "-jar" || word == "-cp" || word == "-classpath" ||
         (word.size() == 2 && word[0] == '-');
}

std::string CommandLine::short_name() const {
  const std::size_t entry = entry_point();
  const std::string& word = words[entry];
  const bool is_path = entry > 0 || (word.find('/') != std::string::npos && !is_interpreter(word));
  if (is_path && is_file(folder / word)) return telling_name(folder / word);
  // A module, a class or a program on the PATH; or a mistake, which may hold the arguments.
  return Path(word.substr(0, word.find_first_of(" ="))).filename();
}

}  // namespace agon
