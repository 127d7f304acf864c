#include "tournament/referees/codingame.h"

#include <fmt/ranges.h>

#include <set>

#include "bots/process/spec.h"
#include "os/fork.h"
#include "runtime/text.h"
#include "tournament/referees/command_referee.h"

namespace agon::referees {
namespace {

constexpr std::string_view warm_referee_source =
#include "tournament/referees/WarmReferee.java.inc"
    ;
constexpr std::string_view polling_source =
#include "tournament/referees/Polling.java.inc"
    ;
constexpr std::string_view ready_mark = "###agon-ready";
// Libraries hold on to some of each game's classes, so a JVM grows.
constexpr int games_per_jvm = 250;

// The optimising compiler and the parallel collector would take cores from the bots, and games are
// too short to gain by them. Old engines need java.lang opened, and Java 8 knows no such option.
constexpr auto java_options =
    name_list("-XX:+IgnoreUnrecognizedVMOptions", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC",
              "-XX:-UsePerfData", "-Xlog:disable", "-Xlog:all=warning:stderr",
              "--add-opens=java.base/java.lang=ALL-UNNAMED", "-Dfile.encoding=UTF-8");

Launch java_with(Launch launch, const std::vector<std::string>& arguments) {
  std::vector<std::string>& words = launch.command.words;
  words.resize(1);
  words.insert(words.end(), java_options.begin(), java_options.end());
  words.insert(words.end(), arguments.begin(), arguments.end());
  return launch;
}

// Where WarmReferee is compiled, or nothing if this Java has no compiler. It is made once in a
// process, and workers that are forked later share it.
const Path& warm_referee_classes(const Definition& definition) {
  static const Path classes = [&] {
    Path folder = new_plain_folder();
    const Path source = folder / "WarmReferee.java";
    const Path polling = folder / "Polling.java";
    write_file(source, warm_referee_source);
    write_file(polling, polling_source);
    RefereeProcess compiler(java_with(launch_of(definition),
                                      {"-m", "jdk.compiler/com.sun.tools.javac.Main", "-proc:none",
                                       "-cp", folder, "-d", folder, source, polling}),
                            {std::chrono::minutes(1), std::chrono::minutes(10)});
    try {
      compiler.finish();
      return folder;
    } catch (const RefereeFailure&) {
      fmt::print(
          stderr,
          "Each match starts a new JVM, which is slow. To keep one warm, agon needs a JDK of "
          "version 9 or later, such as Debian's default-jdk-headless.\n");
      return Path();
    }
  }();
  return classes;
}

// The engine cuts a bot's command at spaces and never says how the bot ended. So it is given a
// launcher for each seat, which notes that. At the end of a match the launcher is ended first, and
// notes nothing.
class Launchers {
 public:
  explicit Launchers(const Definition& definition)
      : definition_(definition), bots_(definition.bots) {}

  void replace_bot(int index, const Entrant& bot) {
    bots_[index] = bot;
    std::error_code unknown;
    for (int seat = 0; seat < definition_.seats; ++seat) remove(launcher_of(index, seat), unknown);
  }

  // Forgets how the seat's last bot ended.
  Path take(int bot, int seat) {
    std::error_code unknown;
    remove(exit_file(seat), unknown);
    Path launcher = launcher_of(bot, seat);
    if (!exists(launcher, unknown)) {
      const Entrant& entrant = bots_[bot];
      write_launcher(launcher, command_of(entrant), "echo $? >" + exit_file(seat).native());
    }
    return launcher;
  }

  [[nodiscard]] std::vector<std::string> exits() const {
    std::vector<std::string> exits(definition_.seats);
    for (int seat = 0; seat < definition_.seats; ++seat) {
      if (std::error_code unknown; !exists(exit_file(seat), unknown)) continue;
      const std::string text = read_bytes(exit_file(seat), "an exit status", mebibyte);
      exits[seat] =
          describe_shell_exit(static_cast<int>(number_in(trimmed(text)).value_or(0)) & 0xff);
    }
    return exits;
  }

 private:
  [[nodiscard]] Path launcher_of(int bot, int seat) const {
    return folder_ / fmt::format("bot{}-seat{}", bot, seat);
  }
  [[nodiscard]] Path exit_file(int seat) const { return folder_ / fmt::format("exit{}", seat); }

  const Definition& definition_;
  std::vector<Entrant> bots_;
  Path folder_ = new_plain_folder();
};

class CodinGameReferee final : public Referee {
 public:
  CodinGameReferee(const Definition& definition, Launch launch)
      : definition_(definition),
        settings_(definition.referee->settings),
        launch_(std::move(launch)),
        jar_(launch_.command.words.back()),
        classes_(settings_.warm ? warm_referee_classes(definition) : Path()),
        launchers_(definition) {}

  RefereeResult play(const Fixture& fixture, int /*failures*/) override {
    std::error_code unknown;
    remove(log_, unknown);
    try {
      const std::vector<std::string> arguments = arguments_for(fixture);
      classes_.empty() ? play_cold(arguments) : play_warm(arguments);
      RefereeResult result = collect_result(definition_, *jvm_, log_, launchers_.exits());
      if (jvm_->has_exited() || ++games_ % games_per_jvm == 0) jvm_.reset();
      return result;
    } catch (...) {
      jvm_.reset();
      throw;
    }
  }

  void replace_bot(int index, const Entrant& bot) override { launchers_.replace_bot(index, bot); }

 private:
  [[nodiscard]] std::vector<std::string> arguments_for(const Fixture& fixture) {
    std::vector<std::string> words;
    for (int seat = 0; seat < definition_.seats; ++seat) {
      words.push_back(fmt::format("-p{}", seat + 1));
      words.push_back(launchers_.take(fixture.bots[seat], seat));
    }
    // This comes first, since a fork without -league reads that as -l with the file "eague".
    words.insert(words.end(), {"-l", log_});
    if (const std::string& prefix = definition_.referee->seed_prefix; !prefix.empty()) {
      const std::string option = prefix + std::to_string(fixture.seed);
      for (const std::string_view word : split(option, ' ')) words.emplace_back(word);
    }
    if (definition_.referee->takes_league)
      words.insert(words.end(), {"-league", std::to_string(settings_.league)});
    return words;
  }

  void start_jvm(std::vector<std::string> arguments) {
    if (settings_.league > 0)
      arguments.insert(arguments.begin(), fmt::format("-Dleague.level={}", settings_.league));
    jvm_.emplace(java_with(launch_, arguments), patience_of(definition_));
  }

  void play_cold(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"-jar", jar_});
    start_jvm(std::move(arguments));
    jvm_->process.input = Descriptor();
    jvm_->finish();
  }

  void play_warm(const std::vector<std::string>& arguments) {
    if (!jvm_) {
      start_jvm({"-cp", classes_, "agon.WarmReferee", jar_, std::string(ready_mark)});
      if (!await_ready_mark()) throw jvm_->early_exit(" before it could play");
      own_processes_ = jvm_->process.usage().processes;
    }
    jvm_->begin_match();
    jvm_->send(fmt::format("{}\n", fmt::join(arguments, "\t")));
    const std::optional<std::string> league = await_ready_mark();
    // Some forks end every game with System.exit.
    if (!league) return jvm_->finish();
    if (!jvm_->process.kill_all_but(own_processes_))
      throw jvm_->failure("left a process behind that could not be ended");
    if (settings_.league > 0 && *league != std::to_string(settings_.league)) {
      throw bad_input(
          "this referee sets its league to {}, whatever it is told. Leave --set league out.",
          excerpt(*league));
    }
  }

  // Takes the mark off the output, and returns what follows it. None if the JVM exits instead.
  std::optional<std::string> await_ready_mark() {
    std::string& output = jvm_->output;
    while (jvm_->read_more()) {
      if (output.size() < 2 || !output.ends_with('\n')) continue;
      const std::size_t start = output.rfind('\n', output.size() - 2) + 1;
      if (output.compare(start, ready_mark.size(), ready_mark) != 0) continue;
      std::string rest(trimmed(output.substr(start + ready_mark.size())));
      output.resize(start);
      jvm_->read_errors();
      return rest;
    }
    return std::nullopt;
  }

  const Definition& definition_;
  Settings settings_;
  Launch launch_;
  std::string jar_;
  Path classes_;
  Launchers launchers_;
  Path log_ = new_plain_folder() / "log.json";
  std::optional<RefereeProcess> jvm_;
  std::vector<pid_t> own_processes_;  // the JVM, and any script that started it
  std::int64_t games_ = 0;
};

// Plays a match with each way of giving the seed, until the referee echoes it. An option that a
// fork lacks fails at once, but one that it ignores costs a whole match, so -d comes after -seed.
void find_seed_option(Definition& definition, Referee& referee) {
  constexpr Seed telling_seed = 1'234'567'891;
  Fixture fixture{.seed = telling_seed};
  for (int seat = 0; seat < definition.seats; ++seat) fixture.bots.push_back(seat);
  Terms& terms = *definition.referee;
  std::optional<Terms> best;
  std::set<std::string> accepted;
  // Each that fails gets a second try, so that a passing failure does not lose the seed.
  for (const char* prefix : {"-seed ", "-d seed=", "-d ", "-seed ", "-d seed=", "-d "}) {
    terms.seed_prefix = prefix;
    if (accepted.contains(prefix)) continue;
    try {
      const std::optional<long double> echo = referee.play(fixture, 0).echoed_seed;
      terms.seed_use = echo ? SeedUse::ignored : SeedUse::doubtful;
      if (echo == telling_seed) terms.seed_use = SeedUse::used;
    } catch (const RefereeFailure& failure) {
      if (failure.hung) throw;
      continue;
    }
    if (terms.seed_use == SeedUse::used) return;
    if (!best || terms.seed_use < best->seed_use) best = terms;
    accepted.insert(prefix);
  }
  if (best) {
    terms = *best;
    return;
  }
  // If it fails without a seed too, that failure is the one to report.
  terms.seed_prefix.clear();
  terms.seed_use = SeedUse::ignored;
  referee.play(fixture, 0);
}

}  // namespace

std::string codingame_command(std::string_view jar, const Path& folder) {
  // A path with spaces may have been written with quotes or without.
  std::error_code unknown;
  std::string path(jar);
  if (!is_regular_file(folder / path, unknown)) {
    const std::vector<std::string> words = CommandLine::parse(jar, folder).words;
    if (words.size() == 1) path = words[0];
  }
  if (!is_regular_file(folder / path, unknown)) {
    throw bad_input("there is no file {}. Write codingame: and the path of the referee's jar.",
                    printable(path));
  }
  return std::string(jar_command) + shell_word(path);
}

void prepare_codingame(const Definition& definition) {
  if (launch_of(definition).command.program().empty())
    throw machine_failed("a CodinGame referee needs java. Install default-jdk-headless.");
  if (definition.referee->settings.warm) warm_referee_classes(definition);
}

void settle_codingame(Definition& definition) {
  prepare_codingame(definition);
  CodinGameReferee referee(definition, launch_of(definition));
  with_retries("before the first match", [&](int failures) {
    // A strict fork refuses -league, and may still take the level from the JVM's option.
    definition.referee->takes_league = definition.referee->settings.league > 0 && failures != 1;
    find_seed_option(definition, referee);
    return true;
  });
}

std::unique_ptr<Referee> open_codingame(const Definition& definition, const Launch& launch,
                                        std::span<const Entrant> /*bots*/) {
  return std::make_unique<CodinGameReferee>(definition, launch);
}

}  // namespace agon::referees
