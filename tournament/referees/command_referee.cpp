#include "tournament/referees/command_referee.h"

#include <fmt/format.h>

#include <set>

#include "bots/process/spec.h"
#include "os/folder.h"
#include "runtime/text.h"
#include "tournament/referees/engine_log.h"

namespace agon::referees {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t log_file_limit_bytes = 256 * mebibyte;

// Such as {log} or {p2}. In {index04} the number is the width to pad to.
struct Placeholder {
  std::string name;
  int number = 0;
};

std::optional<Placeholder> parse_placeholder(std::string_view text) {
  const std::size_t digits = std::min(text.find_first_of("0123456789"), text.size());
  const std::string_view name = text.substr(0, digits);
  const std::string_view number = text.substr(digits);
  if (number.size() > 2 || number.find_first_not_of("0123456789") != std::string_view::npos)
    return std::nullopt;
  const auto is = [&](std::string_view known) { return same_name(name, known); };
  const int value = static_cast<int>(number_in(number).value_or(0));
  for (const char* known : {"seed", "index"}) {
    if (is(known)) return Placeholder{known, value};
  }
  if (is("p") && !number.empty()) return Placeholder{"p", value};
  for (const char* known : {"log", "folder", "players"}) {
    if (is(known) && number.empty()) return Placeholder{known};
  }
  return std::nullopt;
}

// Other braces stay as they are, since a word may be a script.
std::string filled(std::string_view word, auto value_of) {
  std::string text;
  for (std::size_t close = 0; (close = word.find('}')) != std::string_view::npos;) {
    const std::size_t open = word.rfind('{', close);
    const std::optional<Placeholder> found =
        open == std::string_view::npos ? std::nullopt
                                       : parse_placeholder(word.substr(open + 1, close - open - 1));
    text += found ? std::string(word.substr(0, open)) + value_of(*found)
                  : std::string(word.substr(0, close + 1));
    word.remove_prefix(close + 1);
  }
  return text.append(word);
}

struct Placeholders {
  std::set<std::string> names;
  std::set<int> players;

  explicit Placeholders(const CommandLine& command) {
    for (const std::string& word : command.words) {
      filled(word, [&](const Placeholder& each) {
        names.insert(each.name);
        if (each.name == "p") players.insert(each.number);
        return std::string();
      });
    }
  }
};

Path largest_file_in(const Path& folder) {
  Path largest;
  std::uintmax_t most = 0;
  std::error_code unknown;
  for (const auto& entry : fs::directory_iterator(folder, unknown)) {
    if (!entry.is_regular_file(unknown) || entry.file_size(unknown) <= most) continue;
    most = entry.file_size(unknown);
    largest = entry;
  }
  return largest;
}

class CommandReferee final : public Referee {
 public:
  CommandReferee(const Definition& definition, const Launch& launch)
      : definition_(definition),
        launch_(launch),
        patience_(patience_of(definition)),
        used_(launch.command) {
    if (used_.players.empty() && !used_.names.contains("players"))
      launch_.command.words.emplace_back("{players}");
    for (std::size_t bot = 0; bot < definition.bots.size(); ++bot)
      commands_.push_back(definition.is_retired(bot) ? ""
                                                     : command_text(bot, definition.bots[bot]));
  }

  RefereeResult play(const Fixture& fixture, int /*failures*/) override {
    std::error_code unknown;
    const bool has_folder = used_.names.contains("folder");
    if (used_.names.contains("log")) fs::remove_all(log_, unknown);
    if (has_folder) {
      fs::remove_all(folder_, unknown);
      fs::create_directory(folder_, unknown);
    }
    RefereeProcess referee(launch_for(fixture), patience_);
    referee.process.input = Descriptor();
    referee.finish();
    referee.process.kill();
    const bool logs_in_folder = has_folder && !used_.names.contains("log");
    RefereeResult result =
        collect_result(definition_, referee, logs_in_folder ? largest_file_in(folder_) : log_);
    // A referee that is told only the index may have a seed of its own for each.
    if (!used_.names.contains("seed") && used_.names.contains("index")) result.echoed_seed.reset();
    return result;
  }

  void replace_bot(int index, const Entrant& bot) override {
    commands_[index] = command_text(index, bot);
  }

 private:
  // As it was written, unless that would mean something else in the referee's folder.
  [[nodiscard]] std::string command_text(std::size_t index, const Entrant& bot) const {
    if (bot.folder == definition_.referee->program.folder)
      return std::string(trimmed(bot.spec.substr(bot.spec.find(':') + 1)));
    const Path launcher = scratch_ / fmt::format("bot{}", index);
    write_launcher(launcher, command_of(bot));
    return launcher;
  }

  [[nodiscard]] Launch launch_for(const Fixture& fixture) const {
    Launch launch = launch_;
    launch.command.words.clear();
    for (const std::string& word : launch_.command.words) {
      // A word that holds {players} is repeated for each seat.
      bool repeats = false;
      for (int seat = 0; seat == 0 || (repeats && seat < definition_.seats); ++seat) {
        launch.command.words.push_back(filled(word, [&](const Placeholder& each) {
          repeats |= each.name == "players";
          return value_of(each, fixture, seat);
        }));
      }
    }
    return launch;
  }

  [[nodiscard]] std::string value_of(const Placeholder& placeholder, const Fixture& fixture,
                                     int seat) const {
    const auto& [name, number] = placeholder;
    if (name == "seed") return fmt::format("{:0{}}", fixture.seed, std::max(number, 1));
    if (name == "index")
      return fmt::format("{:0{}}", seed_index_of(definition_, fixture.number), std::max(number, 1));
    if (name == "log") return log_;
    if (name == "folder") return folder_;
    if (name == "p" && (number < 1 || number > definition_.seats))
      throw bad_input("the referee's command has {{p{}}}, for which there is no seat.", number);
    return commands_[fixture.bots[name == "p" ? number - 1 : seat]];
  }

  const Definition& definition_;
  Launch launch_;
  Patience patience_;
  Placeholders used_;
  Path scratch_ = new_plain_folder();
  Path log_ = scratch_ / "log.json";
  Path folder_ = scratch_ / "match";
  std::vector<std::string> commands_;
};

}  // namespace

void settle_command(Definition& definition) {
  const auto [names, players] = Placeholders(launch_of(definition).command);
  const int seats = definition.seats;
  if (!players.empty() && (*players.begin() < 1 || *players.rbegin() > seats ||
                           (std::ssize(players) < seats && !names.contains("players")))) {
    throw bad_input(
        "a match has {}, so the referee's command needs {}, and no other such word. Change "
        "--seats, or write {{players}}.",
        counted(seats, "seat", "seats"),
        seats == 1 ? "{p1}" : fmt::format("each of {{p1}} to {{p{}}}", seats));
  }
  if (!names.contains("seed") && !names.contains("index"))
    definition.referee->seed_use = SeedUse::ignored;
}

std::unique_ptr<Referee> open_command(const Definition& definition, const Launch& launch,
                                      std::span<const Entrant> /*bots*/) {
  return std::make_unique<CommandReferee>(definition, launch);
}

RefereeResult collect_result(const Definition& definition, const RefereeProcess& referee,
                             const Path& log, std::span<const std::string> exits) {
  RefereeResult result;
  try {
    result = read_result(referee.output, referee.errors, definition.seats);
  } catch (const RefereeFailure& failure) {
    throw referee.failure(failure.what);
  }
  if (std::error_code unknown; is_regular_file(log, unknown)) {
    result.log = read_bytes(log, "a referee's log", log_file_limit_bytes);
    if (read_engine_log(result, exits, definition.limits)) return result;
  } else {
    result.log = referee.output + referee.errors;
  }
  if (definition.referee->settings.minus_one_fails) blame_minus_one(result);
  return result;
}

void write_launcher(const Path& path, const CommandLine& command, std::string_view afterwards) {
  std::string line = afterwards.empty() ? "exec" : "command";
  for (const std::string& word : command.words) line += ' ' + shell_word(word);
  write_file(path,
             fmt::format("#!/bin/sh\ncd {} && {}\n{}\n", shell_word(command.folder.native()), line,
                         afterwards),
             IfExists::replace);
  fs::permissions(path, fs::perms::owner_all);
}

Path new_plain_folder() {
  Path folder = new_scratch_folder();
  if (shell_word(folder.native()) == folder.native()) return folder;
  throw machine_failed(
      "the path {} holds spaces or special characters, which referees cut up. Set TMPDIR to a "
      "plainer one.",
      printable(folder.native()));
}

}  // namespace agon::referees
