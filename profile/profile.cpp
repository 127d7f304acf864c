#include "profile/profile.h"

#include <nlohmann/json.hpp>

#include <numeric>

#include "profile/trace.h"
#include "runtime/error.h"
#include "runtime/json.h"

namespace agon {
namespace {

std::int64_t sum(const PhaseCounts& counts) { return std::reduce(counts.begin(), counts.end()); }

// The bots are left out: two versions of a bot are what people compare.
Json workload_of(const Definition& definition, bool batch) {
  return {{"game", definition.game->name},
          {"settings", parse_json(definition.settings)},
          {"seats", definition.seats},
          {"seed", definition.seed},
          {"batch", batch}};
}

void require_same_workload(const Json& now, const Json& earlier) {
  const auto is_change = [](const Json& edit) { return edit["op"] == "replace"; };
  const Json edits = Json::diff(now, earlier);
  const auto change = std::find_if(edits.begin(), edits.end(), is_change);
  if (change == edits.end()) return;
  const std::string path = (*change)["path"];
  throw bad_input("the earlier profile has another workload: its '{}' is {}. Use the same options.",
                  path.substr(path.rfind('/') + 1), json_text((*change)["value"]).substr(0, 80));
}

Speed time_rounds(const ProfileOptions& options, SpeedTrial trial) {
  if (options.earlier != nullptr) trial.round_matches = options.earlier->speed.round_matches;
  trial.may_shorten_round = options.gated;
  return measure_speed(trial);
}

Profile profile_batch(const Definition& definition, const ProfileOptions& options) {
  const Game& game = *definition.game;
  if (game.play_batch == nullptr)
    throw bad_input("{} has no batch engine. Leave --batch out.", game.name);
  if (std::ranges::any_of(definition.bots, [](const Entrant& bot) { return bot.spec != "random"; }))
    throw bad_input("a batch has `random` in every seat. Leave out either -b or --batch.");
  if (options.trace)
    throw bad_input("a batch has no phases to trace. Leave out either --trace or --batch.");

  const std::unique_ptr<Simulation> simulation = definition.simulate();
  Profile result{
      .cpu_time = true, .state_bytes = simulation->state().size(), .phases = {{"batch", 1}}};
  const auto play = [&](std::int64_t first, std::int64_t count) {
    const std::int64_t before = options.count_allocations();
    result.batch = game.play_batch(simulation->config(), match_seed(definition.seed, first), count);
    result.phases[0].allocations = result.allocations += options.count_allocations() - before;
    result.ticks.ticks += result.batch->ticks;
    return result.batch->ticks;
  };
  result.speed = time_rounds(options, {play, options.time, true});
  result.vector_target = result.batch->target;
  return result;
}

Profile profile_matches(const Definition& definition, BotContext& context,
                        const ProfileOptions& options) {
  ProfiledTable table(definition, context);
  Profile result{.cpu_time = table.never_waits(), .state_bytes = table.simulation().state().size()};
  // First, so that what is allocated only once is counted too.
  result.ticks = time_ticks(table, options.time * 0.2, options.count_allocations);
  result.allocations = sum(result.ticks.allocations);
  result.slowest_seed = table.seed_of(result.ticks.slowest_match);

  const auto play = [&](std::int64_t first, std::int64_t count) {
    return table.play_many(first, count);
  };
  result.speed = time_rounds(options, {play, options.time * 0.5, result.cpu_time});

  const PhaseCounts seen = sample_phases(table, options.time * 0.3);
  result.samples = sum(seen);
  for (const int phase : table.phases()) {
    result.phases.push_back({table.phase_name(phase),
                             static_cast<double>(seen[phase]) / static_cast<double>(result.samples),
                             result.ticks.allocations[phase]});
  }
  if (options.trace)
    result.trace = trace_text(table, result.ticks.slowest_match, result.ticks.slowest_tick);
  result.fault = table.first_fault();
  return result;
}

}  // namespace

Profile profile(const Definition& definition, BotContext& context, const ProfileOptions& options) {
  const Json workload = workload_of(definition, options.batch);
  if (options.earlier != nullptr)
    require_same_workload(workload, parse_json(options.earlier->workload));
  if (options.instructions) require_countable(definition);
  Profile result = options.batch ? profile_batch(definition, options)
                                 : profile_matches(definition, context, options);
  result.workload = json_text(workload);
  // This comes last, since only the passes above can tell that a plugin hangs.
  if (options.instructions) {
    const bool counted_before = options.earlier != nullptr && options.earlier->instructions;
    result.instructions = count_instructions(
        definition, options.batch, counted_before ? &*options.earlier->instructions : nullptr);
    if (!result.fault) result.fault = result.instructions->fault;
  }
  return result;
}

}  // namespace agon
