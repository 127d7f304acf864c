#include "bots/starters/starters.h"

#include <boost/algorithm/string/replace.hpp>

#include <array>
#include <map>

#include "os/files.h"
#include "os/this_process.h"
#include "runtime/error.h"
#include "runtime/json_writer.h"
#include "runtime/text.h"

namespace agon {
namespace {

struct Language {
  std::string_view name;
  std::string_view spec_prefix;
  std::string_view program;
  std::string_view comment_line;  // these three are how a line of each kind begins
  std::string_view import_line;
  std::string_view main_line;
};

constexpr std::array languages{
    Language{"python", "cmd:python3 ", "bot.py", "#", "import ", "def main("},
    Language{"javascript", "cmd:node ", "bot.mjs", "//", "import ", "let start;"},
    Language{"cpp", "cmd:", "bot", "//", "#include <", "int main("},
    Language{"plugin", "plugin:", "bot.so", "//", "#include <", "AGON_PLUGIN("},
    Language{"search", "cmd:", "bot", "//", "#include <", "int main("},
};

constexpr StarterFile general_files[] = {
#include "bots/starters/any.inc"
};

// Fills the marks in a game's own file from the general file of the same name.
std::string joined(std::string_view own, std::string_view general, const Language& language) {
  const std::size_t main_start = general.find(language.main_line);
  if (main_start == std::string_view::npos) return std::string(own);
  std::string imports;
  for (const std::string_view line : split(general, '\n')) {
    if (line.starts_with(language.import_line) && own.find(line) == std::string_view::npos)
      imports.append(line) += '\n';
  }
  const auto mark = [&](auto name) { return fmt::format("{} {}\n", language.comment_line, name); };
  const std::string text = boost::replace_all_copy(std::string(own), mark("@IMPORTS@"), imports);
  return boost::replace_all_copy(text, mark("@MAIN@"), general.substr(main_start));
}

// As one word of a command in a Makefile.
std::string own_folder_for_make() {
  const std::string word = shell_word(own_executable().parent_path().native());
  return boost::replace_all_copy(boost::replace_all_copy(word, "$", "$$"), "#", "\\#");
}

std::map<std::string, std::string> files_for(const Language& language, const Game& game) {
  const std::string action = json_text(Object(*game.action_type).value());
  std::map<std::string, std::string> files;
  const Starters* own = game.extensions.find<Starters>();
  const std::string prefix = fmt::format("{}/", language.name);
  for (const Starters& source : {Starters{general_files}, own != nullptr ? *own : Starters{}}) {
    for (const auto& [path, text] : source.files) {
      if (!path.starts_with(prefix)) continue;
      std::string& file = files[std::string(path.substr(prefix.size()))];
      file = joined(text, file, language);
      boost::replace_all(file, "@GAME@", game.name);
      boost::replace_all(file, "@ACTION@", action);
      boost::replace_all(file, "@AGON@", own_folder_for_make());
    }
  }
  return files;
}

}  // namespace

std::vector<std::string_view> starter_languages() {
  std::vector<std::string_view> names;
  for (const Language& language : languages) names.push_back(language.name);
  return names;
}

std::vector<Path> write_new_files(const Path& folder,
                                  const std::map<std::string, std::string>& files) {
  if (std::error_code error; !create_directories(folder, error) && error) {
    throw bad_input("cannot make the folder {}: {}. Choose another.", folder.string(),
                    error.message());
  }
  for (const auto& [name, text] : files) require_new_file(folder / name);

  std::vector<Path> written;
  for (const auto& [name, text] : files) write_file(written.emplace_back(folder / name), text);
  return written;
}

Starter write_starter(std::string_view language_name, const Game& game, const Path& folder) {
  const Language& language = choose_named("language", language_name, languages);
  const std::map<std::string, std::string> files = files_for(language, game);
  if (files.empty())
    throw bad_input("{} has no {} starter. Choose another language, such as cpp.", game.name,
                    language.name);
  Starter starter{.files = write_new_files(folder, files)};
  // A path must not pass for an option.
  const Path place = folder.native().starts_with('-') ? "." / folder : folder;
  if (files.contains("Makefile")) starter.build_command = "make -C " + shell_word(place.native());
  const std::string program = place / language.program;
  const bool is_command = language.spec_prefix.starts_with("cmd:");
  starter.spec = std::string(language.spec_prefix) + (is_command ? shell_word(program) : program);
  return starter;
}

}  // namespace agon
