#include <nlohmann/json.hpp>

#include "bots/kept/kept.h"
#include "cli/commands.h"
#include "cli/run_files.h"
#include "cli/verdict_output.h"
#include "command/choice_options.h"
#include "runtime/output.h"
#include "tournament/tournament_file.h"
#include "tournament/trial.h"

namespace agon {
namespace {

constexpr std::int64_t default_max_seeds = 100'000;
constexpr std::int64_t cap_limit = 1'000'000'000;
constexpr double unset = std::numeric_limits<double>::infinity();

struct Sprt final : Command {
  Choices choices;
  std::optional<std::string> candidate, baseline, counts;
  TestPlan plan;
  double elo0 = unset, elo1 = unset, gain0 = unset, gain1 = unset;
  std::optional<std::int64_t> cap;
  std::optional<Model> model;
  bool one_table = false;
  std::ptrdiff_t file_bots = 0;  // the first of the choices' bots

  void declare(Options& options) override {
    constexpr double elo_limit = TestPlan::elo_limit;
    options.text("[GAME]", choices.game,
                 "the game, or a tournament file F.toml; its bots and any -b bots are a field that "
                 "both play against");
    options.text("--candidate BOT", candidate,
                 "the new bot, as [NAME=]SPEC or its name in the file");
    options.text("--baseline BOT", baseline, "the bot that it must beat");
    options.real("--elo0 ELO", elo0, -elo_limit, elo_limit, "the candidate's lead under H0 (0)");
    options.real("--elo1 ELO", elo1, -elo_limit, elo_limit, "its lead under H1 (5)");
    options.add("--model normalized|logistic",
                "the kind of Elo (normalized for two bots on two seats, else logistic)",
                [&](const std::string& word) {
                  const bool first =
                      choose("model", word, name_list("normalized", "logistic")) == 0;
                  model = first ? Model::normalized : Model::logistic;
                });
    options.real("--alpha P", plan.alpha, TestPlan::least_risk, TestPlan::most_risk,
                 "the risk of wrongly accepting H1 (0.05)");
    options.real("--beta P", plan.beta, TestPlan::least_risk, TestPlan::most_risk,
                 "the risk of wrongly accepting H0 (0.05)");
    options.number("--max-seeds N", choices.seeds, 1, match_limit,
                   fmt::format("give up after this many seeds ({})", default_max_seeds));
    options.flag("--one-table", one_table, "seat the two together, and the -b bots beside them");
    options.number("--cap POINTS", cap, 1, cap_limit,
                   "solo games: test the mean gain in score, counting up to this much a seed");
    options.real("--gain0 POINTS", gain0, -cap_limit, cap_limit,
                 "with --cap: the gain under H0 (0)");
    options.real("--gain1 POINTS", gain1, -cap_limit, cap_limit, "with --cap: the gain under H1");
    options.text("--counts A,B,C,D,E", counts,
                 "play nothing; judge these counts of pairs worth 0, 0.5, 1, 1.5 and 2 points");
    declare_comparison_options(options, choices);
  }

  ExitCode run(Games games) override {
    if (counts) return judge_counts();
    if (choices.game.empty() || !candidate || !baseline)
      throw bad_input("sprt needs a GAME, --candidate BOT and --baseline BOT, or else --counts.");
    choices.seeds = choices.seeds.value_or(default_max_seeds);
    take_any_file(games);
    // A braced list is evaluated in order.
    const std::array tested{take_bot(*candidate), take_bot(*baseline)};
    settle_plan(trial_at(chosen_seats(choices, games)));
    choices.bots.insert(choices.bots.begin(), tested.begin(), tested.end());
    const Definition definition = define_trial(choices, plan, games);
    Run run(path_for_run(choices.out, definition.game->name), definition, games);
    return play_and_print(run, choices.jobs, games, json);
  }

  // The file's seeds, tables and output are those of its tournament, and not of a test.
  void take_any_file(Games games) {
    const Choices flags = choices;
    choices = with_any_file(flags, games);
    if (choices.entrants)
      throw bad_input("sprt takes no folder of entrants. Give each as a bot, with entrant:PATH.");
    choices.out = flags.out;
    choices.gauntlet.reset();
    choices.shard.reset();
    file_bots = std::ssize(choices.bots) - std::ssize(flags.bots);
  }

  // A bot of the file leaves the field if it is given by its name or its spec.
  Entrant take_bot(const std::string& text) {
    const auto end = choices.bots.begin() + file_bots;
    const auto found = std::find_if(choices.bots.begin(), end, [&](const Entrant& bot) {
      return text == bot.name || text == (bot.kept.empty() ? bot.spec : kept_spec(bot.kept)) ||
             (bot.name.empty() && text == bot.kept);
    });
    if (found == end) return parse_entrant(text, std::filesystem::current_path());
    Entrant bot = std::move(*found);
    choices.bots.erase(found);
    --file_bots;
    return bot;
  }

  [[nodiscard]] Trial trial_at(int seats) const {
    const auto opponents = std::ssize(choices.bots);
    if (one_table && opponents > std::max(seats - 2, 0)) {
      throw bad_input("one table of {} cannot hold {} bots. Give --seats {}.",
                      counted(seats, "seat", "seats"), opponents + 2, opponents + 2);
    }
    const Trial usual = trial_of(seats, one_table && seats == 1 ? 1 : opponents);
    return one_table && usual == Trial::field ? Trial::table : usual;
  }

  void settle_plan(Trial trial) {
    plan.trial = trial;
    plan.model = model.value_or(trial == Trial::duel ? Model::normalized : Model::logistic);
    if (cap || gain0 != unset || gain1 != unset) {
      if (trial != Trial::solo)
        throw bad_input("--cap and --gain1 are for solo games. Use --elo0 and --elo1.");
      if (!cap || gain1 == unset || elo0 != unset || elo1 != unset || model)
        throw bad_input(
            "a test of scores takes --cap and --gain1, and no --elo0, --elo1 or --model.");
      plan.model = Model::score;
      plan.cap = *cap;
    }
    if (const double bound = cap ? gain0 : elo0; bound != unset) plan.bound0 = bound;
    if (const double bound = cap ? gain1 : elo1; bound != unset) plan.bound1 = bound;
    require_sound(plan);
  }

  ExitCode judge_counts() {
    if (!choices.game.empty() || candidate || baseline || !choices.bots.empty() || choices.out)
      throw bad_input("--counts plays nothing. Leave out the game, the bots and --out.");
    const std::vector<std::string_view> cells = split(*counts, ',');
    if (cells.size() != pair_cells) {
      throw bad_input("--counts is '{}', but must be five numbers, such as 10,40,100,50,20.",
                      excerpt(*counts));
    }
    settle_plan(Trial::duel);
    SequentialTest test(plan);
    for (int cell = 0; cell < pair_cells; ++cell) {
      test.add(cell / (pair_cells - 1.0),
               parse_integer("a count", trimmed(cells[cell]), 0, match_limit));
    }
    const Verdict verdict = test.verdict();
    print_either(verdict_json(verdict), verdict_text(verdict, "the candidate", "the baseline"));
    return exit_code_of(verdict);
  }
};

}  // namespace

const CommandEntry sprt_command{
    "sprt", "Play until it is clear whether one bot is stronger than another",
    "sprt {game} --candidate 'cmd:python3 new.py' --baseline 'cmd:python3 old.py'",
    make_command<Sprt>};

}  // namespace agon
