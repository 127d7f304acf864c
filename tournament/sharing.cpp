#include "tournament/sharing.h"

#include <fmt/format.h>

#include <map>

#include "bots/kinds.h"
#include "runtime/no_state.h"
#include "runtime/text.h"
#include "tournament/referees/games.h"
#include "tournament/store/replay_source.h"

namespace agon {
namespace {

bool every_table_has_played(RunReader& run, std::int64_t match) {
  const Schedule schedule(run.definition());
  const std::int64_t seed = schedule.seed_index(match);
  for (std::int64_t number = schedule.first_of_seed(seed);
       number < schedule.matches() && schedule.seed_index(number) == seed;
       number = schedule.next_by_seed(number)) {
    if (!run.has_match(number) && !schedule.seats_retired_bot(number)) return false;
  }
  return true;
}

}  // namespace

Redactor redactor_for(const Definition& definition, bool show_private) {
  return show_private ? Redactor() : Redactor(*definition.game, definition.programs());
}

bool holds_secrets(const Definition& definition) {
  return definition.has_bot(&BotKind::untrusted) ||
         redactor_for(definition, false).hides_anything();
}

bool is_over(const Definition& definition, const Standings& standings) {
  const Schedule schedule(definition);
  return (standings.verdict && standings.verdict->decision != Decision::undecided) ||
         standings.matches == schedule.matches() - schedule.dropped();
}

bool seed_is_secret(const Definition& definition, const Standings& standings) {
  return definition.has_bot(&BotKind::untrusted) && !is_over(definition, standings);
}

bool seed_is_secret(RunReader& run) {
  return run.definition().has_bot(&BotKind::untrusted) &&
         !is_over(run.definition(), compute_standings(run));
}

Replay load_shared_replay(std::string_view source, Games games) {
  const auto [path, is_run, match] = parse_replay_source(source);
  if (!match) return load_replay(source, games);
  RunReader run(path, games);
  if (!run.definition().has_states()) throw needs_state();
  Replay replay = run.replay(*match);
  if (seed_is_secret(run) && !every_table_has_played(run, *match)) {
    throw bad_input(
        "a replay holds its seed, on which this contest still has matches to play. Finish or merge "
        "the run first, or add --show-private.");
  }
  redactor_for(run.definition(), false).clean(replay);
  return replay;
}

std::string shared_game(const Definition& definition, const Redactor& redactor) {
  if (!definition.referee) return std::string(definition.game->name);
  return referees::spec_of(*definition.game, redactor.spec(definition.referee->program));
}

std::string specs_of_namesakes(const Definition& definition) {
  std::map<std::string, std::vector<const Entrant*>> by_name;
  for (const Entrant& bot : definition.bots) {
    const BotKind& kind = kind_of(*definition.game, bot);
    if (kind.built_in || kind.untrusted || !bot.kept.empty()) continue;
    const std::string name = fitted_name(kind.default_name(bot));
    if (bot.name == name || bot.name.starts_with(name + '-')) by_name[name].push_back(&bot);
  }
  std::string text;
  for (const auto& [name, bots] : by_name) {
    const std::string& first = bots[0]->spec;
    if (std::ranges::count(bots, first, &Entrant::spec) == std::ssize(bots)) continue;
    for (const Entrant* bot : bots)
      text += printable(fmt::format("{:{}} is {}", bot->name, name.size() + 2, bot->spec)) + '\n';
  }
  return text;
}

}  // namespace agon
