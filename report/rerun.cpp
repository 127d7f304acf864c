#include "report/rerun.h"

#include <fmt/format.h>

#include "bots/kinds.h"
#include "report/folders.h"
#include "runtime/json.h"
#include "runtime/settings.h"
#include "runtime/text.h"
#include "tournament/sharing.h"

namespace agon::report {
namespace {

// Each is an option with its value.
using Options = std::vector<std::string>;

void for_each_change(Value value, auto visit) {
  const Object defaults(value.type());
  for (const Field& field : value.type().fields) {
    const std::string text = typed_text(value[field]);
    if (text != typed_text(defaults.value()[field])) visit(field, text);
  }
}

std::string bot_word(const Entrant& bot, const Definition& definition, const Redactor& redactor) {
  const std::string name = bot.name == bot.spec || bot.name == bot.kept ? "" : bot.name + '=';
  return shell_word(name + without_folders(redactor.spec(bot), definition.bots));
}

void add_bots(const Definition& definition, const Standings& standings, const Redactor& redactor,
              Options& options) {
  const std::vector<Entrant>& bots = definition.bots;
  const auto add = [&](std::string_view option, const Entrant& bot) {
    options.push_back(fmt::format("{} {}", option, bot_word(bot, definition, redactor)));
  };
  std::span others = std::span(bots).first(definition.first_bots());
  if (standings.verdict) {
    add("--candidate", bots[0]);
    add("--baseline", bots[1]);
    if (standings.verdict->plan.trial == Trial::copies) return;
    others = others.subspan(2);
  }
  const auto is_submitted = [&](const Entrant& bot) {
    return kind_of(*definition.game, bot).untrusted;
  };
  for (const Entrant& bot : others) {
    if (!is_submitted(bot)) add("-b", bot);
  }
  if (std::ranges::any_of(others, is_submitted)) options.emplace_back("--entrants DIR");
  if (definition.gauntlet)
    options.push_back("--gauntlet " + shell_word(bots[*definition.gauntlet].name));
}

void add_test(const TestPlan& plan, Options& options) {
  if (plan.trial == Trial::table) options.emplace_back("--one-table");
  options.push_back(
      plan.model == Model::score
          ? fmt::format("--cap {} --gain0={} --gain1={}", plan.cap, plan.bound0, plan.bound1)
          : fmt::format("--model {} --elo0={} --elo1={}", name_of(plan.model), plan.bound0,
                        plan.bound1));
  options.push_back(fmt::format("--alpha {} --beta {}", plan.alpha, plan.beta));
}

void add_limits(const BotLimits& limits, Options& options) {
  for_each_change(Value::of(limits), [&](const Field& field, const std::string& value) {
    std::string option = fmt::format("--{}", field.name);
    std::ranges::replace(option, '_', '-');
    options.push_back(field.type->kind == Type::Kind::boolean ? option : option + ' ' + value);
  });
}

// The commands by which the run grew after it began, each on a new line.
std::string later_commands(const Definition& definition, const Redactor& redactor) {
  const std::vector<Addition>& additions = definition.additions;
  std::string text;
  for (std::size_t index = 0; index < additions.size(); ++index) {
    const Entrant& bot = definition.bots[definition.first_bots() + index];
    text += "\nagon add run.db -b " + bot_word(bot, definition, redactor);
    for (const int retired : additions[index].retired)
      text += " --retire " + shell_word(definition.bots[retired].name);
    const std::int64_t seeds =
        index + 1 < additions.size() ? additions[index + 1].seeds : definition.seeds;
    if (seeds > additions[index].seeds)
      text += fmt::format("\nagon resume run.db --seeds {}", seeds);
  }
  return text;
}

std::string wrapped(const Options& options) {
  constexpr std::size_t width = 76;
  std::string text = options[0];
  std::size_t line_start = 0;
  for (const std::string& word : std::span(options).subspan(1)) {
    if (text.size() - line_start + word.size() >= width) line_start = (text += " \\\n ").size();
    text += ' ' + word;
  }
  return text;
}

}  // namespace

Rerun rerun_of(const Definition& definition, const Standings& standings, bool show_private) {
  // A report goes to anyone, and even a finished contest may be given more seeds or entrants.
  const bool foreseeable = !is_over(definition, standings) && definition.seed != Definition{}.seed;
  Rerun rerun{.seed_withheld =
                  !show_private && (foreseeable || definition.has_bot(&BotKind::untrusted))};
  const std::optional<Verdict>& test = standings.verdict;
  const Redactor redactor = redactor_for(definition, show_private);
  const std::string game =
      without_folders(shared_game(definition, redactor), definition.programs());
  Options options{fmt::format("agon {} {}", test ? "sprt" : "tournament", shell_word(game))};
  add_bots(definition, standings, redactor, options);
  if (test) add_test(test->plan, options);
  options.push_back(fmt::format("--seats {}", definition.seats));
  if (!definition.positions.empty()) options.emplace_back("--positions DIR");
  if (definition.opening_ticks > 0)
    options.push_back(fmt::format("--opening-ticks {}", definition.opening_ticks));
  const bool has_grown = !definition.additions.empty();
  options.push_back(fmt::format("--{} {}", test ? "max-seeds" : "seeds",
                                has_grown ? definition.additions[0].seeds : definition.seeds));
  if (has_grown) options.emplace_back("--out run.db");
  options.push_back(rerun.seed_withheld ? "--seed SECRET"
                                        : fmt::format("--seed {}", definition.seed));
  if (const auto [index, count] = definition.shard; count > 1)
    options.push_back(fmt::format("--shard {}/{}", index, count));

  const Object config =
      parse_object(*definition.game->config_type, definition.settings, "settings");
  for_each_change(config.value(), [&](const Field& field, std::string value) {
    if (field.note.from_file) {
      rerun.files.push_back({fmt::format("{}.txt", field.name), value});
      value = rerun.files.back().name;
    }
    options.push_back("--set " + shell_word(fmt::format("{}={}", field.name, value)));
  });
  add_limits(definition.limits, options);
  rerun.command = wrapped(options) + later_commands(definition, redactor);
  return rerun;
}

}  // namespace agon::report
