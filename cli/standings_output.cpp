#include "cli/standings_output.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "cli/standings_text.h"
#include "cli/tuning_output.h"
#include "cli/verdict_output.h"
#include "os/program.h"
#include "runtime/json_number.h"
#include "runtime/output.h"
#include "runtime/text.h"
#include "tournament/sharing.h"

namespace agon {
namespace {

Json to_json(const Results& results) {
  return {{"wins", results.wins}, {"draws", results.draws}, {"losses", results.losses}};
}

Json to_json(const std::vector<Results>& by_seat) {
  Json json = Json::array();
  for (const Results& results : by_seat) json.push_back(to_json(results));
  return json;
}

Json lead_json(const Standings& standings, const Standing& row, const Standing& next) {
  const Pairing& pair = standings.pairing(row, next);
  if (!pair.lead) return {};
  Json json{{"lead", pair.lead->value},
            {"lead95", or_null(pair.lead->margin)},
            {"table95", or_null(pair.table_margin)},
            {"told_apart", standings.told_apart(row, next)}};
  if (standings.solo) json["los"] = or_null(pair.superiority);
  return json;
}

Json weaker_bots_json(const Definition& definition, const Standings& standings,
                      const Standing& row) {
  Json names = Json::array();
  for (const Standing& other : standings.rows) {
    if (standings.pairing(row, other).stronger) names.push_back(definition.bots[other.bot].name);
  }
  return names;
}

Json row_json(const Definition& definition, const Standings& standings, const Standing& row) {
  const std::string strength = standings.solo ? "mean" : "elo";
  Json json{{"bot", definition.bots[row.bot].name},
            {strength, row.strength.value},
            {strength + "95", or_null(row.strength.margin)},
            {"matches", row.total()},
            {"wins", row.wins},
            {"draws", row.draws},
            {"losses", row.losses},
            {"faults", row.fault_count()},
            {"missed_moves", row.missed_moves},
            {"seeds", row.seeds},
            {"group", or_null(row.group)},
            {"approximate", row.approximate},
            {"stronger_than", weaker_bots_json(definition, standings, row)},
            {"over_next",
             &row == &standings.rows.back() ? Json() : lead_json(standings, row, *(&row + 1))},
            {"by_seat", to_json(row.by_seat)}};
  if (!definition.has_states()) json["excused"] = row.excused;
  if (!standings.relative) return json;
  json["relative"] = row.strength.value / 100;
  json["relative95"] = row.strength.margin ? Json(*row.strength.margin / 100) : Json();
  json["mean"] = row.mean_score ? Json(row.mean_score->value) : Json();
  json["mean95"] = row.mean_score ? or_null(row.mean_score->margin) : Json();
  return json;
}

Json matrix_json(const Standings& standings, std::int64_t Results::*count) {
  Json matrix = Json::array();
  for (const Standing& row : standings.rows) {
    Json& line = matrix.emplace_back();
    for (const Standing& other : standings.rows)
      line.push_back(standings.pairing(row, other).*count);
  }
  return matrix;
}

Json to_json(const RunReader& run, const Standings& standings) {
  const Definition& definition = run.definition();
  Json json = standings.verdict ? verdict_json(*standings.verdict) : Json::object();
  json.update(Json{{"game", definition.game->name},
                   {"run", run.path()},
                   {"seed", seed_is_secret(definition, standings) ? Json() : Json(definition.seed)},
                   {"matches", standings.matches},
                   {"scheduled", standings.scheduled},
                   {"ticks", standings.ticks},
                   {"digest", hex(standings.digest)},
                   {"distinct_games", standings.distinct_games},
                   {"distinct_games_exact", standings.distinct_games_exact},
                   {"rated_seeds", standings.rated_seeds},
                   {"distinct_seeds", standings.distinct_seeds},
                   {"groups", standings.groups}});
  if (!definition.has_states()) {
    json["repeatable"] = or_null(standings.repeatable);
    json["seed_ignored"] = standings.seed_ignored;
  }
  for (const Standing& row : standings.rows)
    json["standings"].push_back(row_json(definition, standings, row));
  json["retired"] = Json::array();
  for (const Addition& addition : definition.additions) {
    for (const int bot : addition.retired) json["retired"].push_back(definition.bots[bot].name);
  }
  json["left_out"] = Json::array();
  for (const auto& [folder_name, reason] : definition.left_out)
    json["left_out"].push_back({{"entrant", folder_name}, {"reason", reason}});
  json["by_seat"] = to_json(standings.by_seat);
  json["head_to_head"] = {{"wins", matrix_json(standings, &Results::wins)},
                          {"draws", matrix_json(standings, &Results::draws)}};
  return json;
}

std::string match_source(const RunReader& run, std::int64_t match) {
  return shell_word(fmt::format("{}:{}", run.path().string(), match));
}

std::string faults_text(const RunReader& run, const Standings& standings) {
  std::string text;
  for (const Standing& row : standings.rows) {
    const std::string name = printable(run.definition().bots[row.bot].name);
    for (std::size_t kind = 0; kind < row.faults.size(); ++kind) {
      const FaultTally& tally = row.faults[kind];
      if (tally.count == 0) continue;
      text += fmt::format("{}: {} x {}. In match {}: {}\n  Its log: {} logs {}\n", name,
                          tally.count, names_of(FaultKind{})[kind], tally.first_match,
                          excerpt(tally.first_detail, 300), program_name(),
                          match_source(run, tally.first_match));
    }
    if (row.excused > 0) {
      text +=
          paragraph(fmt::format("{}: was late or failed in {}, but not when that was played again "
                                "alone. This is not scored.",
                                name, counted(row.excused, "match", "matches")));
    }
    if (row.missed_moves > 0) {
      text += fmt::format("{}: {}, replaced by the default move.\n", name,
                          counted(row.missed_moves, "late or bad move", "late or bad moves"));
    }
  }
  return text;
}

// How to get what is not shown.
std::string closing_text(const RunReader& run, const Standings& standings, bool unsettled,
                         bool pairs_left_out) {
  const Definition& definition = run.definition();
  std::string text;
  const auto offer = [&](std::string_view what, std::string_view command, std::string_view flags) {
    text += fmt::format("{}:\n  {} {} {}{}\n", what, program_name(), command,
                        shell_word(run.path().string()), flags);
  };
  const bool decided = standings.verdict && standings.verdict->decision != Decision::undecided;
  if (standings.matches < standings.scheduled && !decided) {
    offer("To play the rest, unless the run is still going", "resume", "");
  } else if (standings.verdict && !decided) {
    offer("To go on", "resume", fmt::format(" --seeds {}", 2 * definition.seeds));
  } else if (unsettled) {
    offer("To tell more bots apart", "resume",
          fmt::format(" --seeds {}", std::max(4 * definition.seeds, 2 * fewest_telling_seeds)));
  }
  if (pairs_left_out)
    offer("To see every pair (or, with --bot NAME, one bot's)", "standings", " --head-to-head");
  if (standings.matches == 0) return text;
  if (!definition.has_states()) {
    return text +
           fmt::format("Stored in {}. For the referee's log of a match:\n  {} logs {} --referee\n",
                       run.path().string(), program_name(),
                       match_source(run, definition.shard.index));
  }
  return text + fmt::format("Stored in {}. To replay a match:\n  {} replay view {}\n",
                            run.path().string(), program_name(),
                            match_source(run, definition.shard.index));
}

void print_text(const RunReader& run, const Standings& standings, const StandingsView& view) {
  const Definition& definition = run.definition();
  const StandingsText text(definition, standings);
  const std::optional<Verdict>& verdict = standings.verdict;
  const auto bots = std::ssize(standings.rows);
  const bool many = bots > StandingsText::bots_across;
  const bool pairs = view.head_to_head || (bots > 2 && !many && !verdict && !view.bot);
  // More seeds do not help two bots that play alike, repeat their games or are always partners.
  const bool unsettled = !verdict && definition.shard.count == 1 &&
                         std::ranges::any_of(text.unsettled_places(), [&](int place) {
                           const Pairing& pair =
                               standings.pairing(standings.rows[place - 1], standings.rows[place]);
                           return (pair.seeds > 0 || !standings.teams) && !pair.always_level() &&
                                  !pair.always_same_games();
                         });
  std::vector<std::string> parts{
      text.heading(),
      text.table(),
      specs_of_namesakes(definition),
      text.cautions() + text.neighbours(),
      pairs ? text.head_to_head() : "",
      view.bot ? text.against_each(*view.bot) : "",
      text.seats(),
      faults_text(run, standings),
      printable_lines(left_out_text(definition.left_out)),
      verdict ? verdict_text(*verdict, definition.bots[0].name, definition.bots[1].name) : "",
      closing_text(run, standings, unsettled, many && !pairs && !view.bot)};
  std::erase(parts, "");
  fmt::print("{}", fmt::join(parts, "\n"));
}

}  // namespace

ExitCode print_standings(const Path& run, Games games, const StandingsView& view) {
  RunReader reader(run, games);
  if (reader.definition().tuning) {
    if (view.bot || view.head_to_head || !view.where.empty())
      throw bad_input(
          "a tuning run has values and no ratings. Give standings no option but --json.");
    print_tuning(reader, view.json);
    return ExitCode::done;
  }
  if (view.bot) choose_named("bot", *view.bot, reader.definition().bots);
  const std::vector<referees::Condition> conditions(view.where.begin(), view.where.end());
  const Standings standings = compute_standings(reader, conditions);
  if (view.json) {
    print_json(to_json(reader, standings));
  } else {
    print_text(reader, standings, view);
  }
  return standings.verdict ? exit_code_of(*standings.verdict) : ExitCode::done;
}

}  // namespace agon
