#include "games/battlesnake/review/findings.h"

#include <cmath>

#include "os/program.h"
#include "runtime/output.h"
#include "runtime/text.h"

namespace agon::battlesnake::review {
namespace {

double rounded_chance(double chance) { return std::round(chance * 1000) / 1000; }

Json json_of(const Blunder& blunder) {
  Json better = Json::array();
  for (const Move move : blunder.better) better.push_back(name_of(move));
  return {{"tick", blunder.tick},
          {"seat", blunder.seat},
          {"played", name_of(blunder.played)},
          {"better", better},
          {"proven", blunder.out_within.has_value()},
          {"out_within", blunder.out_within ? Json(*blunder.out_within) : Json()},
          {"fatal", blunder.fatal},
          {"best_chance", rounded_chance(blunder.best_chance)},
          {"played_chance", rounded_chance(blunder.played_chance)}};
}

std::string verdict_on(const Blunder& blunder) {
  const std::string_view weight = blunder.fatal ? "; its last way out" : "";
  if (blunder.out_within)
    return fmt::format("proven: out within {}{}", counted(*blunder.out_within, "turn", "turns"),
                       weight);
  return fmt::format("judged{}", weight);
}

std::string table_of(const Replay& replay, const Review& review) {
  TextTable table("rrlllll");
  table.add({"tick", "seat", "bot", "played", "better", "chance", "verdict"});
  for (const Blunder& blunder : review.blunders) {
    table.add(
        {std::to_string(blunder.tick), std::to_string(blunder.seat), replay.bots[blunder.seat],
         std::string(name_of(blunder.played)), better_text(blunder),
         fmt::format("{:.0f}% to {:.0f}%", 100 * blunder.best_chance, 100 * blunder.played_chance),
         verdict_on(blunder)});
  }
  return table.text();
}

}  // namespace

std::string Findings::add(const Replay& replay, const Review& review,
                          std::optional<std::int64_t> match) {
  ++matches_;
  const std::string place = match ? fmt::format("{}:{}", source_, *match) : source_;
  for (const Blunder& blunder : review.blunders) {
    blunders_.push_back(json_of(blunder));
    if (match) blunders_.back()["match"] = *match;
    if (to_watch_.empty() || (blunder.fatal && fatal_ == 0))
      to_watch_ = fmt::format("{} --review --tick {}", shell_word(place), blunder.tick);
    proven_ += blunder.out_within ? 1 : 0;
    fatal_ += blunder.fatal ? 1 : 0;
  }
  const std::string table = review.blunders.empty() ? "" : table_of(replay, review) + '\n';
  if (match) {
    return fmt::format("{}, {}{}\n{}", printable(place), counted(replay.ticks, "tick", "ticks"),
                       table.empty() ? ": no blunder found\n" : "", table);
  }
  for (int seat = 0; seat < replay.seats(); ++seat) {
    if (review.chances[seat].samples.empty()) continue;
    Json by_tick = Json::array();
    for (const Sample& sample : review.chances[seat].samples) by_tick.push_back(sample.value / 100);
    chances_.push_back({{"seat", seat}, {"by_tick", by_tick}});
  }
  return table;
}

Json Findings::json() const {
  if (whole_run_) return {{"losses", matches_}, {"blunders", blunders_}};
  return {{"blunders", blunders_}, {"chances", chances_}};
}

std::string Findings::summary() const {
  const std::string scope = whole_run_ ? " in " + counted(matches_, "loss", "losses") : "";
  if (blunders_.empty()) return fmt::format("No blunder found{}.\n", scope);
  return printable_lines(
      fmt::format("{}{}, {} proven. To watch:\n  {} replay view {}",
                  counted(static_cast<std::int64_t>(blunders_.size()), "blunder", "blunders"),
                  scope, proven_, program_name(), to_watch_));
}

}  // namespace agon::battlesnake::review
