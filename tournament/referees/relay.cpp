#include "tournament/referees/relay.h"

#include <deque>

#include "bots/process/line_bot.h"
#include "bots/redactor.h"
#include "runtime/checksum.h"
#include "runtime/text.h"
#include "runtime/utf8.h"
#include "tournament/referees/relay_protocol.h"

namespace agon::referees {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view seed_line_prefix = "###Seed ";
constexpr std::size_t transcript_limit_bytes = 128 * mebibyte;
// So that no bot can fill the transcript.
constexpr std::size_t reply_limit_bytes = 16 * mebibyte;

std::string opening_lines(const Definition& definition, Seed seed) {
  const std::string& prefix = definition.referee->seed_prefix;
  return (prefix.empty() ? "" : fmt::format("{}{}\n", prefix, seed)) +
         fmt::format("###Start {}\n", definition.seats);
}

// Each of these would let a bot speak for the referee or for the next seat, or break the referee.
void require_plain(std::string_view reply) {
  const auto has = [&](auto... parts) { return (... || (reply.find(parts) != reply.npos)); };
  if (reply.starts_with("###") || has("\n###")) {
    throw Fault{FaultKind::bad_reply,
                "wrote a line that begins with ###, which only the referee may."};
  }
  if (!is_utf8(reply) || has('\r', '\0', "\u0085", "\u2028", "\u2029")) {
    throw Fault{FaultKind::bad_reply, fmt::format("wrote '{}', which is not a line of plain text.",
                                                  excerpt(trimmed(reply)))};
  }
}

// One match, from the start of its programs to their end.
class RelayedMatch {
 public:
  RelayedMatch(const Launch& launch, Patience patience, bool fills_with_moves)
      : referee_(launch, patience), fills_with_moves_(fills_with_moves) {}
  RelayedMatch(const RelayedMatch&) = delete;
  ~RelayedMatch() {
    for (Seat& seat : seats_) seat.bot.stop();
  }

  RefereeResult play(std::span<LineBot* const> bots, std::string_view opening) && {
    result_.seats.resize(bots.size());
    for (LineBot* bot : bots) {
      Seat& seat = seats_.emplace_back(*bot, result_.data, result_.seats[seats_.size()].data);
      bot->start([&seat](std::string_view text) { seat.reader.add(text); });
    }
    send(opening);
    // The seed's line says nothing of how the game went.
    const std::size_t first_move = result_.log.size();
    try {
      relay();
    } catch (const RefereeFailure& failure) {
      // Not every referee can go on without a seat, but with at most one left it need not.
      if (faults_ == 0 || std::ssize(seats_) - faults_ > 1) throw referee_.failure(failure.what);
      for (SeatResult& seat : result_.seats) seat.rank = 1;
    }
    for (std::size_t index = 0; index < seats_.size(); ++index) {
      SeatResult& seat = result_.seats[index];
      seat.notes = seats_[index].bot.finish(seats_[index].input);
      seats_[index].reader.finish();
      result_.ticks = std::max(result_.ticks, seats_[index].requests);
    }
    take_standard_error();
    // Those that failed in the same turn tie.
    for (SeatResult& seat : result_.seats) {
      if (seat.fault) seat.rank = 0;
    }
    result_.moves = checksum(std::string_view(result_.log).substr(first_move));
    result_.hash = checksum(result_.log);
    return std::move(result_);
  }

 private:
  struct Seat {
    Seat(LineBot& seated, Data& of_match, Data& of_seat) : bot(seated), reader(of_match, of_seat) {}

    LineBot& bot;
    DataReader reader;
    std::string input;  // that it has not been sent yet
    int requests = 0;
    std::size_t reply_bytes = 0;
  };

  void relay() {
    LineReader lines(referee_);
    Seat* addressed = nullptr;
    for (RelayLine line; line.kind != RelayLine::Kind::end;) {
      const std::string_view text = lines.next();
      result_.log.append(received_mark).append(text) += '\n';
      if (result_.log.size() > transcript_limit_bytes)
        throw RefereeFailure{fmt::format("went on for {} MiB", transcript_limit_bytes / mebibyte)};
      line = parse_relay_line(text, static_cast<int>(seats_.size()));
      if (line.kind == RelayLine::Kind::text) {
        if (addressed != nullptr) addressed->input.append(text) += '\n';
        continue;
      }
      addressed = line.kind == RelayLine::Kind::input ? &seats_[line.seat] : nullptr;
      if (line.kind == RelayLine::Kind::output && line.count > 0) ask(line.seat, line.count);
      take(line);
    }
  }

  void take(const RelayLine& line) {
    take_verdict(line, std::max(seats_[line.seat].requests - 1, 0), result_);
  }

  // A bot gets its input only with the request, so that its clock starts no earlier.
  void ask(int index, int count) {
    Seat& seat = seats_[index];
    SeatResult& outcome = result_.seats[index];
    const int tick = seat.requests++;
    try {
      if (!outcome.fault) {
        const std::string_view reply = seat.bot.ask(tick, seat.input, count);
        seat.input.clear();
        require_plain(reply);
        if ((seat.reply_bytes += reply.size()) > reply_limit_bytes / seats_.size())
          throw Fault{FaultKind::bad_reply, "wrote more in this match than agon passes on."};
        last_line_ = reply.substr(0, reply.find('\n'));
        return send(reply);
      }
    } catch (const Fault& fault) {
      outcome.fault = fault;
      outcome.fault_tick = tick;
      ++faults_;
      seat.bot.stop();
    }
    // The protocol has no word for a lost seat. Most referees put it out for an empty line.
    seat.input.clear();
    for (int line = 0; line < count; ++line) send((fills_with_moves_ ? last_line_ : "") + '\n');
  }

  void send(std::string_view lines) {
    referee_.send(lines);
    for (std::size_t end = 0; (end = lines.find('\n')) != lines.npos; lines.remove_prefix(end + 1))
      result_.log.append(sent_mark).append(lines.substr(0, end + 1));
  }

  // This is where the referees of old contests write ###Error.
  void take_standard_error() {
    referee_.read_errors();
    Data unowned;
    DataReader reader(result_.data, unowned);
    reader.add(referee_.errors);
    for (const std::string_view text : split(referee_.errors, '\n')) {
      if (!text.starts_with("###Error ")) continue;
      try {
        take(parse_relay_line(text, static_cast<int>(seats_.size())));
      } catch (const RefereeFailure&) {
        // Standard error is no part of the protocol, so nothing on it can spoil a match.
      }
    }
  }

  RefereeProcess referee_;
  bool fills_with_moves_;
  RefereeResult result_;
  std::deque<Seat> seats_;
  int faults_ = 0;  // that agon saw
  std::string last_line_;
};

class RelayReferee final : public Referee {
 public:
  RelayReferee(const Definition& definition, Launch launch, std::span<const Entrant> bots)
      : definition_(definition), launch_(std::move(launch)), patience_(patience_of(definition)) {
    for (const Entrant& bot : bots) bots_.emplace_back(std::in_place, bot, context_);
  }

  RefereeResult play(const Fixture& fixture, int failures) override {
    std::vector<LineBot*> seated;
    for (const int bot : fixture.bots) seated.push_back(&*bots_[bot]);
    // A referee that an empty line breaks may go on if a lost seat repeats the last move made.
    return RelayedMatch(launch_, patience_, /*fills_with_moves=*/failures > 0)
        .play(seated, opening_lines(definition_, fixture.seed));
  }

  void replace_bot(int index, const Entrant& bot) override { bots_[index].emplace(bot, context_); }

 private:
  const Definition& definition_;
  Launch launch_;
  Patience patience_;
  BotContext context_{*definition_.game, definition_.limits};
  std::deque<std::optional<LineBot>> bots_;
};

// Some referees skip their first line unread, and would take ###Start for a move. Given only a
// seed, such a one begins the game, while one that knows the line waits for more.
bool waits_after_seed(const Definition& definition) {
  RefereeProcess referee(launch_of(definition), patience_of(definition));
  referee.send(fmt::format("{}1\n", seed_line_prefix));
  // Where no process is seen to be reading, as with an event loop, a long sleep must do.
  constexpr int long_sleep_looks = 100;
  for (int asleep = 0; asleep < long_sleep_looks;) {
    const bool has_read = referee.has_read_input();
    const Usage usage = referee.process.usage();
    asleep = has_read && usage.asleep ? asleep + (waits_for_input(usage) ? 25 : 1) : 0;
    referee.serve(5ms);
    if (referee.has_exited()) throw referee.early_exit(" when it was sent a seed");
    for (const char* word : {"###Input", "###Output", "###End"}) {
      if (referee.output.find(word) != std::string::npos) return false;
    }
  }
  return true;
}

bool takes_seed(const Definition& definition) {
  try {
    return with_retries("", [&](int /*failures*/) { return waits_after_seed(definition); });
  } catch (const Error& error) {
    if (error.code() == ExitCode::interrupted) throw;
    return false;
  }
}

// All that the referee writes before it needs a bot.
std::string first_input(const Definition& definition, Seed seed) {
  return with_retries("before the first match", [&](int /*failures*/) {
    RefereeProcess referee(launch_of(definition), patience_of(definition));
    referee.send(opening_lines(definition, seed));
    LineReader lines(referee);
    std::string input;
    for (bool addressed = false; input.size() < transcript_limit_bytes;) {
      const std::string_view text = lines.next();
      const RelayLine::Kind kind = parse_relay_line(text, definition.seats).kind;
      if (kind != RelayLine::Kind::text) addressed = kind == RelayLine::Kind::input;
      if (kind == RelayLine::Kind::output || kind == RelayLine::Kind::end) return input;
      // What it writes for nobody, such as an echo of the seed, proves nothing.
      input.append(addressed ? text : "") += '\n';
    }
    throw referee.failure("wrote without end, and asked no bot for a move");
  });
}

}  // namespace

void settle_relay(Definition& definition) {
  Terms& terms = *definition.referee;
  try_out(definition);
  if (takes_seed(definition)) terms.seed_prefix = seed_line_prefix;
  const std::string first = first_input(definition, 1);
  terms.seed_use = SeedUse::ignored;
  if (terms.seed_prefix.empty() || first_input(definition, 1) != first) return;
  // Its luck may come later in the game, so the same start on every seed leaves the question open.
  terms.seed_use = SeedUse::doubtful;
  for (const Seed seed : {2, 1'234'567, 987'654'321}) {
    if (first_input(definition, seed) == first) continue;
    // One that goes by the clock's seconds may only have seen a new second begin.
    terms.seed_use = first_input(definition, 1) == first ? SeedUse::used : SeedUse::ignored;
    return;
  }
}

void prepare_relay(const Definition& definition) {
  BotContext context(*definition.game, definition.limits);
  for (const Entrant& bot : definition.bots) {
    if (definition.is_retired(&bot - definition.bots.data())) continue;
    try {
      LineBot(bot, context).try_out();
    } catch (const Error& error) {
      throw error_of_bot(error, *definition.game, bot);
    }
  }
}

std::unique_ptr<Referee> open_relay(const Definition& definition, const Launch& launch,
                                    std::span<const Entrant> bots) {
  return std::make_unique<RelayReferee>(definition, launch, bots);
}

}  // namespace agon::referees
