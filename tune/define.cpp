#include "tune/define.h"

#include <boost/algorithm/string/predicate.hpp>

#include <utility>

#include "bots/kept/kept.h"
#include "bots/kinds.h"
#include "runtime/error.h"
#include "runtime/text.h"
#include "tournament/trial.h"
#include "tune/method/tuner.h"

namespace agon {
namespace {

// A built-in bot takes a parameter by its name, and a command may take it from the environment.
std::string with_every_parameter(const Game& game, const Entrant& bot, const TuningChoices& asked) {
  const BotKind& kind = kind_of(game, bot);
  if (asked.environment && kind.command == nullptr)
    throw bad_input("only a command has an environment. Leave --env out.");
  const std::vector<std::string_view> named = placeholders_in(bot.spec);
  std::string spec = bot.spec;
  std::string variables;
  for (const Parameter& parameter : asked.parameters) {
    const std::string& name = parameter.name;
    if (std::ranges::any_of(named, [&](auto each) { return same_name(each, name); })) continue;
    const std::string assignment = fmt::format("{0}={{{0}}}", name);
    if (asked.environment) {
      variables += assignment + ' ';
    } else if (kind.built_in) {
      if (boost::icontains(spec, ':' + name + '=') || boost::icontains(spec, ',' + name + '='))
        throw bad_input("{} is to be tuned, so leave its value out of the bot's spec.", name);
      spec += (spec.find(':') == std::string::npos ? ':' : ',') + assignment;
    } else {
      throw bad_input("the bot is never given {0}. Put {{{0}}} in its spec{1}.", name,
                      kind.command != nullptr ? ", or add --env to set a variable" : "");
    }
  }
  return variables.empty() ? spec : spec.insert(spec.find(':') + 1, "env " + variables);
}

// A built-in bot has ranges of its own, and says so when it is opened.
void require_accepted_ranges(const Definition& definition) {
  const Tuning& tuning = *definition.tuning;
  BotContext context(*definition.game, definition.limits);
  Entrant bot = definition.bots[candidate_bot];
  for (std::size_t index = 0; index < tuning.parameters.size(); ++index) {
    const auto& [name, range] = tuning.parameters[index];
    Values values = starts_of(tuning.ranges());
    for (const double bound : {range.min, range.max}) {
      values[index] = bound;
      bot.spec = tuning.spec_with(values);
      try {
        open_bot(context, bot);
      } catch (const Error& error) {
        throw error.within(fmt::format("the range of {}", name));
      }
    }
  }
}

}  // namespace

Definition define_tuning(Choices choices, const TuningChoices& asked, Games games) {
  const Game& game = chosen_game(choices, games);
  if (choices.bots.empty())
    throw bad_input("no bot is named. Give one, as in --bot 'cmd:./bot {{food}}'.");
  require_sound(asked.parameters);
  if (!asked.games) throw bad_input("tuning needs a budget. Give one, such as --games 20000.");
  const int seats = chosen_seats(choices, games);
  Entrant bot = resolve_kept(choices.bots[0]);
  // The tuned spec is to be pasted, and would then run the original and not the copy.
  if (!std::exchange(bot.kept, {}).empty() && !kind_of(game, bot).built_in)
    throw bad_input("a kept bot never changes. Tune the original, and then keep the result.");
  Tuning tuning{.spec = with_every_parameter(game, bot, asked),
                .parameters = asked.parameters,
                .trial = trial_of(seats, std::ssize(choices.bots) - 1)};

  bot.spec = tuning.spec_with(starts_of(tuning.ranges()));
  bot.name = "baseline";
  choices.bots[0] = bot;
  bot.name = "candidate";
  choices.bots.insert(choices.bots.begin(), bot);
  Definition definition = define_comparison(choices, tuning.trial, games);
  definition.tuning = tuning;
  require_accepted_ranges(definition);
  tuning = with_budget(definition, asked);
  tuning.rounds = {Tuner(tuning.ranges()).next_round(tuning.budget)};
  definition.seeds = tuning.seeds();
  definition.tuning = tuning;
  return definition;
}

Tuning with_budget(const Definition& definition, const TuningChoices& asked) {
  Tuning tuning = *definition.tuning;
  const std::int64_t per_seed = Schedule(definition).matches_per_seed();
  if (asked.games) {
    const std::int64_t least = std::max<std::int64_t>(tuning.budget, 1) * per_seed;
    if (*asked.games < least) {
      throw bad_input("--games is the whole budget, and {} {}. Give {} or more.",
                      tuning.budget > 0 ? "this run already has" : "one seed takes",
                      counted(least, "game", "games"), least);
    }
    tuning.budget = *asked.games / per_seed;
  }
  constexpr int fewest_to_confirm = 10;
  if (asked.confirm_seeds > 0 && asked.confirm_seeds < fewest_to_confirm) {
    throw bad_input("so few seeds give no margin of error. Make --confirm-seeds {} or more, or 0.",
                    fewest_to_confirm);
  }
  if (asked.confirm_seeds) tuning.confirm_seeds = asked.confirm_seeds;
  const std::int64_t confirmed = tuning.seeds() - tuning.searched_seeds();
  if (confirmed + tuning.budget + seeds_to_confirm(tuning) > match_limit / per_seed) {
    throw bad_input("a run holds at most {}, with its confirmations. Lower --games.",
                    counted(match_limit, "match", "matches"));
  }
  return tuning;
}

std::int64_t seeds_to_confirm(const Tuning& tuning) {
  return tuning.confirm_seeds.value_or(std::max<std::int64_t>(tuning.budget / 5, 200));
}

}  // namespace agon
