#include "tournament/referees/transcript.h"

#include "os/files.h"
#include "runtime/checksum.h"
#include "runtime/text.h"
#include "tournament/referees/account.h"
#include "tournament/referees/referee.h"
#include "tournament/referees/relay_protocol.h"

namespace agon::referees {
namespace {

bool is_relayed(const Game* game) { return game == game_named("relay"); }

// The ranks and scores that follow from the referee's last lines and the recorded faults.
Placings placings_from(std::string_view transcript, const MatchRecord& record) {
  const int seats = record.bots.size();
  RefereeResult result{.seats = std::vector<SeatResult>(seats)};
  for (const auto& [tick, seat, fault] : record.forfeits)
    result.seats[seat] = {.fault = fault, .fault_tick = tick};
  for (const std::string_view line : split(transcript, '\n')) {
    if (!line.starts_with(received_mark)) continue;
    const RelayLine said = parse_relay_line(line.substr(received_mark.size()), seats);
    if (said.kind != RelayLine::Kind::error) take_verdict(said, 0, result);
  }
  for (SeatResult& seat : result.seats) {
    if (seat.fault) seat.rank = 0;
  }
  return placings_of(result, false);
}

}  // namespace

TranscriptVerifier::TranscriptVerifier(std::string_view spec)
    : named_{.game = game_named("relay"), .settings = "{}"} {
  const Game* game = game_of_spec(spec);
  if (game != nullptr && !is_relayed(game))
    throw bad_input(
        "only a relay referee's matches can be verified. Write --referee relay:COMMAND.");
  const std::string whole = game != nullptr ? std::string(spec) : fmt::format("relay:{}", spec);
  named_.referee = {program_of_spec(whole, std::filesystem::current_path())};
}

std::optional<Mismatch> TranscriptVerifier::verify(std::string_view transcript) const {
  RefereeProcess referee(launch_of(named_), patience_of(named_));
  LineReader lines(referee);
  int turn = 0;
  try {
    for (const std::string_view line : split(transcript, '\n')) {
      const std::string_view text = line.substr(std::min(line.size(), sent_mark.size()));
      if (line.starts_with(sent_mark[0])) {
        referee.send(fmt::format("{}\n", text));
      } else if (!line.starts_with(received_mark[0])) {
        return Mismatch{turn, fmt::format("'{}' is no line of a transcript", excerpt(line))};
      } else if (const std::string_view said = lines.next(); said != text) {
        return Mismatch{turn, fmt::format("the referee wrote '{}', but the transcript has '{}'",
                                          excerpt(said), excerpt(text))};
      } else if (text.starts_with("###Output 0")) {
        ++turn;
      }
    }
  } catch (const RefereeFailure& failure) {
    return Mismatch{turn, "the referee " + failure.what};
  }
  return std::nullopt;
}

std::optional<Mismatch> TranscriptVerifier::verify(const Definition& definition,
                                                   const MatchRecord& record) const {
  if (parse_account(record.account, definition.seats).log_cut)
    return Mismatch{0, "its transcript was cut to fit log_kb"};
  const Fixture fixture = Schedule(definition)[record.number];
  if (fixture.seed != record.seed || fixture.bots != record.bots)
    return Mismatch{0, "the seed and bots are not those of the schedule"};
  const std::string transcript = unpack_log(record.referee_log);
  const std::string& prefix = definition.referee->seed_prefix;
  if (checksum(transcript) != record.hash ||
      (!prefix.empty() &&
       !transcript.starts_with(fmt::format("{}{}{}\n", sent_mark, prefix, record.seed)))) {
    return Mismatch{0, "the transcript is not that of this match"};
  }
  const bool has_end = transcript.find("\n< ###End") != std::string::npos;
  const bool is_settled =
      !record.forfeits.empty() && definition.seats - std::ssize(record.forfeits) <= 1;
  try {
    if ((!has_end && !is_settled) || placings_from(transcript, record) != record.placings)
      return Mismatch{record.ticks, "the recorded result is not the transcript's"};
  } catch (const RefereeFailure& failure) {
    if (!is_settled)
      return Mismatch{record.ticks, "in the transcript, the referee " + failure.what};
  }
  return verify(transcript);
}

void require_verifiable(const Definition& definition, bool referee_is_named) {
  if (definition.has_states()) return;
  if (!is_relayed(definition.game)) {
    throw bad_input(
        "the run's referee started the bots itself, so there are no moves or states to verify.");
  }
  if (referee_is_named) return;
  throw bad_input(
      "relayed matches can be verified only by their referee, and agon starts no program that a "
      "run "
      "names. If you trust the referee, add --referee 'relay:COMMAND'.");
}

bool is_transcript(const Path& file) {
  return without_byte_order_mark(start_of_file(file, 16)).starts_with("> ###");
}

std::string read_transcript(const Path& file) {
  std::string text = read_text(file, "a transcript", 256 * mebibyte);
  if (text.find("\n< ###End") != std::string::npos) return text;
  throw bad_input("{} stops before ###End, so it is not a whole match.", file.string());
}

}  // namespace agon::referees
