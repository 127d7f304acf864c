#include "report/recipe.h"

#include <fmt/format.h>

#include "bots/process/spec.h"
#include "runtime/json.h"
#include "runtime/settings.h"
#include "runtime/text.h"

namespace agon::report {
namespace {

// Each is an option with its value.
using Words = std::vector<std::string>;

void for_each_change(Value value, auto visit) {
  const Object defaults(value.type());
  for (const Field& field : value.type().fields) {
    const std::string text = typed_text(value[field]);
    if (text != typed_text(defaults.value()[field])) visit(field, text);
  }
}

void add_bots(const Definition& definition, const Standings& standings, const Redactor& redact,
              Words& words) {
  const std::vector<Entrant>& bots = definition.bots;
  const auto add = [&](std::string_view option, const Entrant& bot) {
    const std::string name = bot.name == bot.spec ? "" : bot.name + '=';
    words.push_back(fmt::format("{} {}", option, shell_word(name + redact(bot.spec))));
  };
  std::span others(bots);
  if (standings.verdict) {
    add("--candidate", bots[0]);
    add("--baseline", bots[1]);
    if (standings.verdict->plan.trial == Trial::copies) return;
    others = others.subspan(2);
  }
  for (const Entrant& bot : others) {
    if (!is_submission(bot)) add("-b", bot);
  }
  if (std::ranges::any_of(others, is_submission)) words.emplace_back("--entrants DIR");
  if (definition.gauntlet)
    words.push_back("--gauntlet " + shell_word(bots[*definition.gauntlet].name));
}

void add_test(const TestPlan& plan, Words& words) {
  if (plan.trial == Trial::table) words.emplace_back("--one-table");
  words.push_back(
      plan.model == Model::score
          ? fmt::format("--cap {} --gain0={} --gain1={}", plan.cap, plan.bound0, plan.bound1)
          : fmt::format("--model {} --elo0={} --elo1={}", name_of(plan.model), plan.bound0,
                        plan.bound1));
  words.push_back(fmt::format("--alpha {} --beta {}", plan.alpha, plan.beta));
}

void add_limits(const BotLimits& limits, Words& words) {
  for_each_change(Value::of(limits), [&](const Field& field, const std::string& value) {
    std::string option = fmt::format("--{}", field.name);
    std::ranges::replace(option, '_', '-');
    words.push_back(field.type->kind == Type::Kind::boolean ? option : option + ' ' + value);
  });
}

// Whoever knows the seed can foresee the matches that are still to be played.
bool seed_is_secret(const Definition& definition, const Standings& standings) {
  const bool decided = standings.verdict && standings.verdict->decision != Decision::undecided;
  const bool finished = decided || standings.matches == Schedule(definition).matches();
  return !finished && definition.seed != Definition{}.seed;
}

std::string wrapped(const Words& words) {
  constexpr std::size_t width = 76;
  std::string text = words[0];
  std::size_t line_start = 0;
  for (const std::string& word : std::span(words).subspan(1)) {
    if (text.size() - line_start + word.size() >= width) line_start = (text += " \\\n ").size();
    text += ' ' + word;
  }
  return text;
}

}  // namespace

Recipe recipe_of(const Definition& definition, const Standings& standings, const Redactor& redact) {
  Recipe recipe{.seed_withheld = seed_is_secret(definition, standings)};
  const std::optional<Verdict>& test = standings.verdict;
  Words words{fmt::format("agon {} {}", test ? "sprt" : "tournament", definition.game->name)};
  add_bots(definition, standings, redact, words);
  if (test) add_test(test->plan, words);
  words.push_back(fmt::format("--seats {}", definition.seats));
  words.push_back(fmt::format("--{} {}", test ? "max-seeds" : "seeds", definition.seeds));
  words.push_back(recipe.seed_withheld ? "--seed SECRET"
                                       : fmt::format("--seed {}", definition.seed));
  if (const auto [index, count] = definition.shard; count > 1)
    words.push_back(fmt::format("--shard {}/{}", index, count));

  const Object config =
      parse_object(*definition.game->config_type, definition.settings, "settings");
  for_each_change(config.value(), [&](const Field& field, std::string value) {
    if (field.note.from_file) {
      recipe.files.push_back({fmt::format("{}.txt", field.name), value});
      value = recipe.files.back().name;
    }
    words.push_back("--set " + shell_word(fmt::format("{}={}", field.name, value)));
  });
  add_limits(definition.limits, words);
  recipe.command = wrapped(words);
  return recipe;
}

}  // namespace agon::report
