#include "tournament/record.h"

#include "runtime/checksum.h"
#include "runtime/json_writer.h"
#include "sim/core/hash.h"
#include "tournament/openings.h"
#include "tournament/referees/account.h"

namespace agon {
namespace {

std::optional<double> score_with_fraction(const MatchRecord& record, int seat) {
  if (record.account.empty()) return std::nullopt;
  return referees::parse_account(record.account, record.bots.size()).seats[seat].score;
}

}  // namespace

const Forfeit* MatchRecord::forfeit_of(int seat) const { return agon::forfeit_of(forfeits, seat); }

double exact_score(const MatchRecord& record, int seat) {
  return score_with_fraction(record, seat).value_or(record.placings[seat].score);
}

std::string score_text(const MatchRecord& record, int seat) {
  const std::optional<double> score = score_with_fraction(record, seat);
  return score ? referees::number_text(*score) : std::to_string(record.placings[seat].score);
}

std::string cause_of(const Game& game, const MatchRecord& record, int seat) {
  if (record.forfeit_of(seat) != nullptr) return "forfeit";
  if (!record.account.empty())
    return referees::parse_account(record.account, record.bots.size()).seats[seat].data["cause"];
  if (game.causes.empty()) return {};
  if (record.fates.empty()) return "unknown";
  const int cause = record.fates[seat].cause;
  return cause == 0 ? std::string() : std::string(game.causes[cause]);
}

bool was_trapped(const MatchRecord& record, int seat) {
  return !record.fates.empty() && record.fates[seat].trapped && record.forfeit_of(seat) == nullptr;
}

std::optional<Values> values_at(const Definition& definition, const Fixture& fixture, int seat) {
  const std::optional<Tuning>& tuning = definition.tuning;
  const std::optional<int> side = tuning ? tuning->side_of(fixture.bots[seat]) : std::nullopt;
  if (!side) return std::nullopt;
  const ProbeSchedule probes(*tuning, definition.seed);
  const std::int64_t seed_index = seed_index_of(definition, fixture.number);
  return probes.probe_at(probes.place_of(seed_index))[*side];
}

std::string spec_at(const Definition& definition, const Fixture& fixture, int seat) {
  const std::optional<Values> values = values_at(definition, fixture, seat);
  return values ? definition.tuning->spec_with(*values) : definition.bots[fixture.bots[seat]].spec;
}

double solo_merit(const Definition& definition, const MatchRecord& record) {
  // Far below any score, but finite, so that two failures cancel.
  constexpr double failure = -1e100;
  if (definition.has_relative_scores() && !record.forfeits.empty()) return failure;
  return definition.lower_is_better() ? -exact_score(record, 0) : exact_score(record, 0);
}

void unpack_replay(const Definition& definition, const MatchRecord& record, Replay& replay) {
  replay.game = definition.game;
  replay.settings = definition.settings;
  replay.bots.resize(record.bots.size());
  for (int seat = 0; seat < record.bots.size(); ++seat)
    replay.bots[seat] = definition.bots[record.bots[seat]].name;
  replay.seed = record.seed;
  replay.ticks = record.ticks;
  replay.forfeits = record.forfeits;
  replay.hash = record.hash;
  replay.placings = record.placings;
  replay.notes = record.notes;
  if (!definition.has_states()) return;
  MatchStart start = unpack_start(definition, record, replay.actions);
  replay.start = start.position ? json_text(start.position->value()) : "";
  replay.opening = std::move(start.opening);
  require_consistent(replay);
}

// The final hash would not do: it covers the seed, even where that changes nothing.
std::uint64_t game_hash(const MatchRecord& record) {
  Hasher hasher;
  hasher.add(checksum(record.packed_actions, record.ticks));
  for (const Placing& placing : record.placings) {
    hasher.add(placing.rank);
    hasher.add(placing.score);
  }
  return hasher.hash();
}

std::uint64_t add_to_digest(std::uint64_t digest, const MatchRecord& record) {
  Hasher hasher;
  const auto add = [&](auto... values) { (hasher.add(values), ...); };
  add(digest, record.number, record.seed, record.ticks, record.hash);
  for (int seat = 0; seat < record.bots.size(); ++seat) {
    add(record.bots[seat], record.placings[seat].rank, record.placings[seat].score);
  }
  for (const Forfeit& forfeit : record.forfeits)
    add(forfeit.tick, forfeit.seat, forfeit.fault.kind);
  return hasher.hash();
}

}  // namespace agon
