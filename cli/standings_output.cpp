#include "cli/standings_output.h"

#include <nlohmann/json.hpp>

#include "cli/output.h"
#include "runtime/program.h"
#include "runtime/text.h"
#include "tournament/standings.h"

namespace agon {
namespace {

std::int64_t fault_count(const Standing& row) {
  std::int64_t count = 0;
  for (const FaultTally& tally : row.faults) count += tally.count;
  return count;
}

Json to_json(const RunReader& run, const Standings& standings) {
  const Definition& definition = run.definition();
  Json json{{"game", definition.game->name},
            {"run", run.path()},
            {"seed", definition.seed},
            {"matches", standings.matches},
            {"scheduled", Schedule(definition).matches_in(definition.shard)},
            {"ticks", standings.ticks},
            {"digest", hex(standings.digest)}};
  for (const Standing& row : standings.rows) {
    json["standings"].push_back({{"bot", definition.bots[row.bot].name},
                                 {"matches", row.matches},
                                 {"wins", row.wins},
                                 {"draws", row.draws},
                                 {"losses", row.losses},
                                 {"faults", fault_count(row)},
                                 {"missed_moves", row.missed_moves}});
  }
  return json;
}

std::string match_source(const RunReader& run, std::int64_t match) {
  return shell_word(fmt::format("{}:{}", run.path().string(), match));
}

void print_faults(const RunReader& run, const Standings& standings) {
  for (const Standing& row : standings.rows) {
    const std::string name = printable(run.definition().bots[row.bot].name);
    for (std::size_t kind = 0; kind < row.faults.size(); ++kind) {
      const FaultTally& tally = row.faults[kind];
      if (tally.count == 0) continue;
      fmt::print("\n{}: {} x {}. In match {}: {}\n  Its log: {} logs {}\n", name, tally.count,
                 names_of(FaultKind{})[kind], tally.first_match, excerpt(tally.first_detail, 300),
                 program_name(), match_source(run, tally.first_match));
    }
    if (row.missed_moves > 0) {
      fmt::print("\n{}: {}, replaced by the default move.\n", name,
                 counted(row.missed_moves, "late or bad move", "late or bad moves"));
    }
  }
}

void print_text(const RunReader& run, const Standings& standings) {
  const Definition& definition = run.definition();
  fmt::print("{}: {}, {}, digest {}\n\n", definition.game->name,
             counted(standings.matches, "match", "matches"),
             counted(standings.ticks, "tick", "ticks"), hex(standings.digest));
  TextTable table("rlrrrrr");
  table.add({"#", "bot", "matches", "wins", "draws", "losses", "faults"});
  int place = 0;
  for (const Standing& row : standings.rows) {
    using std::to_string;
    table.add({to_string(++place), definition.bots[row.bot].name, to_string(row.matches),
               to_string(row.wins), to_string(row.draws), to_string(row.losses),
               to_string(fault_count(row))});
  }
  fmt::print("{}", table.text());
  print_faults(run, standings);
  fmt::print("\nStored in {}. To replay a match:\n  {} replay dump {}\n", run.path().string(),
             program_name(), match_source(run, definition.shard.index));
}

}  // namespace

void print_standings(const Path& run, Games games, bool json) {
  RunReader reader(run, games);
  const Standings standings = compute_standings(reader);
  if (json) return print_json(to_json(reader, standings));
  print_text(reader, standings);
}

}  // namespace agon
