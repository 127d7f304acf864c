#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "cli/answer_output.h"
#include "cli/commands.h"
#include "command/choice_options.h"
#include "os/files.h"
#include "os/program.h"
#include "runtime/junit.h"
#include "runtime/output.h"
#include "tournament/kept_watch.h"
#include "tournament/question.h"
#include "tournament/sharing.h"
#include "tournament/store/position_source.h"
#include "tournament/suite.h"
#include "tournament/workers/pool.h"

namespace agon {
namespace {

std::string expectation_text(const SuitePosition& position) {
  std::string text;
  if (!position.best.empty()) text += fmt::format(" Best: {}.", fmt::join(position.best, ", "));
  if (!position.avoid.empty()) text += fmt::format(" Avoid: {}.", fmt::join(position.avoid, ", "));
  return text;
}

struct TestBot final : Command {
  Choices choices;
  Path path;
  std::string spec;
  std::optional<Path> junit;
  bool show_private = false;

  void declare(Options& options) override {
    options.text("SUITE.toml", path, "the positions, with the best actions or those to avoid");
    options.text("BOT", spec, "the bot, as -b takes it");
    declare_junit_option(options, junit);
    declare_privacy_option(options, show_private);
    declare_match_options(options, choices);
    declare_limit_options(options, choices);
  }

  [[nodiscard]] std::string source_of(const SuitePosition& position) const {
    return path.parent_path() / position.from;
  }

  // All are read first, so that a mistake in the last does not cost the time of the others.
  [[nodiscard]] std::vector<Question> questions_of(const Suite& suite, Games games) const {
    std::vector<Question> questions;
    for (const SuitePosition& position : suite.positions) {
      try {
        questions.push_back(pose(load_position(source_of(position), *suite.game, games),
                                 position.seat, *suite.game, choices));
      } catch (const Error& error) {
        throw error.within(
            fmt::format("{}, position {}", printable(path.native()), questions.size() + 1));
      }
    }
    return questions;
  }

  ExitCode run(Games games) override {
    const Suite suite = read_suite(path, games);
    const Game& game = *suite.game;
    const std::vector<Question> questions = questions_of(suite, games);
    Definition definition = define_asking(questions.front(), spec, choices, games);
    KeptWatch kept(definition);
    const Entrant& bot = definition.bots[0];
    try_out_bots(definition);

    const Redactor redactor = redactor_for(definition, show_private);
    JUnitSuite cases{path.string()};
    Json results = Json::array();
    std::vector<std::size_t> failed;
    for (std::size_t index = 0; index < questions.size(); ++index) {
      const SuitePosition& position = suite.positions[index];
      const Question& question = questions[index];
      const Answer answer =
          ask_bot(bot, definition.limits, *question.set_up(), question.seat, question.seed);
      kept.require_frozen();
      const bool passed = answer.action && position.accepts(*game.action_type, *answer.action);
      const std::string& name = position.name.empty() ? position.from : position.name;
      const std::string text =
          answer_text(answer, game) + (passed ? "" : expectation_text(position));
      if (!passed) failed.push_back(index);
      if (!json)
        fmt::print("{}  {}: {}\n", passed ? "pass" : "FAIL", printable(name), printable(text));
      results.push_back({{"name", name}, {"from", position.from}, {"passed", passed}});
      results.back().update(answer_json(answer, game, question.seat));
      cases.cases.push_back({.name = name,
                             .outcome = passed ? JUnitCase::passed : JUnitCase::failed,
                             .type = std::string(answer.fault ? name_of(answer.fault->kind) : ""),
                             .message = redactor.message(text),
                             .details = passed ? "" : redactor.log(answer.log)});
    }
    if (junit) write_file(*junit, junit_text("bot test", {&cases, 1}), IfExists::replace);

    const std::size_t passed = questions.size() - failed.size();
    std::string text = fmt::format("\n{} passed {} of {}.\n", bot.name, passed,
                                   counted(std::ssize(questions), "position", "positions"));
    if (!failed.empty()) {
      text += fmt::format("To ask about the first failure:\n  {} bot ask {} {} {} --seat {}{}\n",
                          program_name(), game.name, shell_word(spec),
                          shell_word(source_of(suite.positions[failed[0]])),
                          questions[failed[0]].seat, match_options_text(choices));
    }
    print_either(
        {{"bot", bot.name}, {"passed", passed}, {"failed", failed.size()}, {"positions", results}},
        printable_lines(text));
    return failed.empty() ? ExitCode::done : ExitCode::check_failed;
  }
};

}  // namespace

const CommandEntry bot_test_command{"bot test", "Test a bot's moves in a suite of positions",
                                    "bot test suite.toml {bot}", make_command<TestBot>};

}  // namespace agon
