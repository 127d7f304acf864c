#include "profile/instructions.h"

#include <nlohmann/json.hpp>

#include <future>

#include "os/callgrind.h"
#include "os/files.h"
#include "os/folder.h"
#include "runtime/checksum.h"
#include "runtime/error.h"
#include "runtime/json_number.h"

namespace agon {
namespace {

// Callgrind runs some tens of millions of instructions a second.
constexpr std::int64_t usual_instructions = 4'000'000;
// An earlier count's matches are cut short here, as they may have been chosen for far quicker bots.
constexpr std::int64_t most_instructions = 200'000'000;
// For the passes of all phases together.
constexpr std::int64_t most_phase_instructions = 500'000'000;

struct CountJob {
  Definition definition;
  bool batch = false;
  std::int64_t earlier_matches = 0;
  AllocationCounter count_allocations = nullptr;
};

// A probe that lets callgrind count only while one phase runs. Callgrind has a single counter,
// which is quick to switch and slow to read, so each phase takes a pass of its own.
struct PhaseSwitch : PhaseProbe {
  explicit PhaseSwitch(int counted_phase)
      : PhaseProbe{setup_phase,
                   [](PhaseProbe& self) { static_cast<PhaseSwitch&>(self).note_change(); }},
        wanted(counted_phase) {}

  void note_change() {
    if (counting) Callgrind::toggle();
    counting = phase == wanted;
    if (!counting) return;
    ++visits;
    Callgrind::toggle();
  }

  std::int64_t count(Callgrind& callgrind, const std::function<void()>& work) {
    return callgrind.count([&] {
      enter(setup_phase);
      work();
      if (!counting) Callgrind::toggle();
    });
  }

  int wanted;
  bool counting = true;
  std::int64_t visits = 0;
};

// A probe that counts the allocations within ticks, and so not those between matches.
struct TickAllocations : PhaseProbe {
  explicit TickAllocations(AllocationCounter counter)
      : PhaseProbe{setup_phase,
                   [](PhaseProbe& self) { static_cast<TickAllocations&>(self).note_change(); }},
        count_allocations(counter) {}

  void note_change() {
    const std::int64_t now = count_allocations();
    if (in_tick) total += now - at_last_mark;
    at_last_mark = now;
    in_tick = phase != setup_phase;
  }

  AllocationCounter count_allocations;
  bool in_tick = false;
  std::int64_t at_last_mark = 0;
  std::int64_t total = 0;
};

// Doubles the matches until they are enough. `play` plays that many and returns their ticks.
InstructionCount count_loop(Callgrind& callgrind, const CountJob& job,
                            const std::function<std::int64_t(std::int64_t matches)>& play) {
  InstructionCount count{.counter = "callgrind", .cpu = Callgrind::cpu(), .matches = 1};
  const auto is_enough = [&](std::int64_t instructions) {
    if (job.earlier_matches == 0) return instructions >= usual_instructions;
    return count.matches >= job.earlier_matches || instructions >= most_instructions;
  };
  for (;; count.matches *= 2) {
    const std::int64_t instructions = callgrind.count([&] { count.ticks = play(count.matches); });
    if (!is_enough(instructions)) continue;
    if (count.ticks == 0) throw bad_input("the matches are over before their first tick.");
    count.per_tick = static_cast<double>(instructions) / static_cast<double>(count.ticks);
    return count;
  }
}

// The instructions that the marks themselves add to each visit to a phase.
double cost_of_a_visit(Callgrind& callgrind) {
  PhaseSwitch probe(LoopPhase::views);
  // Volatile, so that it is called through a pointer here as it is in the loop.
  void (*const volatile mark)(PhaseProbe&) = probe.on_enter;
  const std::int64_t instructions = probe.count(callgrind, [&] {
    while (probe.visits < 1'000) {
      probe.phase = LoopPhase::views;
      mark(probe);
      probe.phase = LoopPhase::recording;
      mark(probe);
    }
  });
  return static_cast<double>(instructions) / static_cast<double>(probe.visits);
}

std::vector<PhaseInstructions> count_phases(Callgrind& callgrind, ProfiledTable& table,
                                            const InstructionCount& whole) {
  const std::vector<int> phases = table.phases();
  const auto ticks = static_cast<double>(whole.ticks);
  if (whole.per_tick * ticks * static_cast<double>(phases.size()) > most_phase_instructions)
    return {};
  const double visit = cost_of_a_visit(callgrind);
  std::vector<PhaseInstructions> counts;
  for (const int phase : phases) {
    PhaseSwitch probe(phase);
    const auto instructions = static_cast<double>(
        probe.count(callgrind, [&] { table.play_many(0, whole.matches, &probe); }));
    const double marks = visit * static_cast<double>(probe.visits);
    counts.push_back({table.phase_name(phase), std::max(instructions - marks, 0.0) / ticks});
  }
  return counts;
}

InstructionCount count_matches(const CountJob& job, Callgrind& callgrind) {
  BotContext context(*job.definition.game, job.definition.limits);
  ProfiledTable table(job.definition, context);
  table.play(0);  // loads the plugins, and whatever else is done only once
  InstructionCount count =
      count_loop(callgrind, job, [&](std::int64_t matches) { return table.play_many(0, matches); });

  TickAllocations allocations(job.count_allocations);
  std::uint64_t digest = 0;
  for (std::int64_t match = 0; match < count.matches; ++match) {
    const PlayedMatch& played = table.play(match, &allocations);
    digest = checksum(played.actions, digest);
    for (const Placing& placing : played.placings)
      digest = checksum(std::to_string(placing.score), digest);
  }
  count.allocations = allocations.total;
  count.digest = hex(digest);
  count.phases = count_phases(callgrind, table, count);
  count.fault = table.first_fault();
  return count;
}

InstructionCount count_batch(const CountJob& job, Callgrind& callgrind) {
  const Definition& definition = job.definition;
  const std::unique_ptr<Simulation> simulation = definition.simulate();
  std::int64_t allocations = 0;
  const auto play = [&](std::int64_t matches) {
    const std::int64_t before = job.count_allocations();
    const BatchRun run =
        definition.game->play_batch(simulation->config(), match_seed(definition.seed, 0), matches);
    allocations = job.count_allocations() - before;
    return run.ticks;
  };
  play(1);
  InstructionCount count = count_loop(callgrind, job, play);
  count.allocations = allocations;
  // A batch keeps no actions.
  count.digest = hex(checksum(std::to_string(count.ticks)));
  return count;
}

Json read_job_file(const Path& path) {
  return parse_json(read_text(path, "a counting job", 32 * mebibyte));
}

}  // namespace

void require_countable(const Definition& definition) {
  for (const Entrant& bot : definition.bots) {
    const BotKind& kind = kind_of(*definition.game, bot);
    if (kind.built_in || kind.in_worker) continue;
    throw bad_input(
        "the instructions of bot '{}' cannot be counted, since programs and servers work in other "
        "processes. Use built-in bots and plugins, or leave out --instructions.",
        printable(bot.name));
  }
  require_valgrind();
}

InstructionCount count_instructions(const Definition& definition, bool batch,
                                    const InstructionCount* earlier) {
  const Path folder = new_scratch_folder();
  write_file(folder / "job.json",
             json_text({{"definition", definition_text(definition)},
                        {"batch", batch},
                        {"earlier_matches", earlier != nullptr ? earlier->matches : 0}}));
  run_self_under_callgrind(
      {"profile", std::string(definition.game->name), std::string(count_job_option), folder},
      folder);
  const Json result = read_job_file(folder / "result.json");
  if (result.contains("error"))
    throw Error(result["code"].get<ExitCode>(), result["error"].get<std::string>());
  std::optional<InstructionCount> count = read_instructions(result);
  if (!count) throw machine_failed("the count under valgrind has no result.");
  if (!result["fault"].is_null()) count->fault = result["fault"].get<std::string>();
  if (earlier != nullptr && (earlier->counter != count->counter || earlier->cpu != count->cpu)) {
    throw bad_input(
        "the earlier profile was counted by {} for {}, and this one by {} for {}, so they cannot "
        "be compared. Make the earlier profile again on this kind of machine.",
        excerpt(earlier->counter), excerpt(earlier->cpu), count->counter, count->cpu);
  }
  return *count;
}

void run_count_job(const Path& folder, Games games, AllocationCounter count_allocations) {
  const Json order = read_job_file(folder / "job.json");
  Json result;
  try {
    const CountJob job{parse_definition(order.at("definition").get<std::string>(), games),
                       order.at("batch").get<bool>(),
                       order.at("earlier_matches").get<std::int64_t>(), count_allocations};
    Callgrind callgrind(folder);
    // This thread only waits, but on a busy machine it may begin to do so in the middle of a count.
    Callgrind::toggle();
    // What memcpy and malloc cost depends on addresses, and the first thread's move with the size
    // of the environment and the arguments. A new thread has a stack and a heap of its own.
    const InstructionCount count =
        std::async(std::launch::async, job.batch ? count_batch : count_matches, std::cref(job),
                   std::ref(callgrind))
            .get();
    add_instructions(result, count);
    result["fault"] = or_null(count.fault);
  } catch (const Error& error) {
    result = {{"code", error.code()}, {"error", error.what()}};
  }
  write_file(folder / "result.json", json_text(result));
}

void add_instructions(Json& profile, const InstructionCount& count) {
  profile["instructions_per_tick"] = count.per_tick;
  profile["instructions"] = {{"counter", count.counter},         {"cpu", count.cpu},
                             {"matches", count.matches},         {"ticks", count.ticks},
                             {"allocations", count.allocations}, {"digest", count.digest}};
  for (std::size_t place = 0; place < count.phases.size(); ++place) {
    Json& phase = profile["phases"][place];
    phase["name"] = count.phases[place].name;
    phase["instructions_per_tick"] = count.phases[place].per_tick;
  }
}

std::optional<InstructionCount> read_instructions(const Json& profile) {
  if (profile.value("instructions_per_tick", Json()).is_null()) return std::nullopt;
  const Json& about = profile.at("instructions");
  InstructionCount count{
      .per_tick = profile["instructions_per_tick"].get<double>(),
      .counter = about.at("counter").get<std::string>(),
      .cpu = about.at("cpu").get<std::string>(),
      .matches = parse_integer("matches", json_text(about.at("matches")), 1, match_limit),
      .ticks = whole_number_at<std::int64_t>(about, "ticks"),
      .allocations = whole_number_at<std::int64_t>(about, "allocations"),
      .digest = about.at("digest").get<std::string>()};
  if (count.per_tick <= 0) throw bad_input("instructions_per_tick must be above 0.");
  for (const Json& phase : profile.value("phases", Json::array())) {
    if (!phase.contains("instructions_per_tick")) continue;
    count.phases.push_back(
        {phase.at("name").get<std::string>(), phase["instructions_per_tick"].get<double>()});
  }
  return count;
}

}  // namespace agon
