#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/run_files.h"
#include "command/choice_options.h"
#include "os/files.h"
#include "os/interrupt.h"
#include "os/program.h"
#include "replay/agr.h"
#include "runtime/json_writer.h"
#include "runtime/output.h"
#include "tournament/export.h"
#include "tournament/kept_watch.h"
#include "tournament/openings.h"
#include "tournament/referees/account.h"
#include "tournament/referees/games.h"
#include "tournament/sharing.h"
#include "tournament/store/position_source.h"
#include "tournament/workers/pool.h"

namespace agon {
namespace {

// One match has room for far more of its logs than each match of a run.
constexpr int match_log_kb = 8'192;

std::string ending_text(const Game& game, const MatchRecord& record, int seat) {
  if (const Forfeit* forfeit = record.forfeit_of(seat)) {
    return fmt::format("{} at tick {}: {}", name_of(forfeit->fault.kind), forfeit->tick,
                       forfeit->fault.detail);
  }
  return cause_of(game, record, seat) + (was_trapped(record, seat) ? ", trapped" : "");
}

void print_result(const Definition& definition, const MatchRecord& record) {
  fmt::print("{}, seed {}: {}, hash {}\n\n", definition.game->name, record.seed,
             counted(record.ticks, "tick", "ticks"), hex(record.hash));
  TextTable table("rlrrl");
  table.add({"seat", "bot", "rank", "score"});
  for (int seat = 0; seat < definition.seats; ++seat) {
    table.add({std::to_string(seat), definition.bots[seat].name,
               std::to_string(record.placings[seat].rank), score_text(record, seat),
               ending_text(*definition.game, record, seat)});
  }
  fmt::print("{}", table.text());
  if (const std::string specs = specs_of_namesakes(definition); !specs.empty())
    fmt::print("\n{}", specs);
  for (const SeatNotes& notes : record.notes) {
    const std::string name = printable(definition.bots[notes.seat].name);
    if (notes.missed_moves > 0)
      fmt::print("\n{} missed {}.\n", name, counted(notes.missed_moves, "move", "moves"));
    std::vector<std::string_view> lines = split(notes.log, '\n');
    if (lines.empty()) continue;
    constexpr std::size_t shown = 10;
    fmt::print("\n{} of {}:\n", lines.size() > shown ? "End of the log" : "Log", name);
    for (const std::string_view line : std::span(lines).last(std::min(shown, lines.size())))
      fmt::print("  {}\n", excerpt(line, 200));
  }
}

// "From turn 12, mine played ash and random played elm (you)."
std::string seating_text(const Definition& definition, const Position& position) {
  std::string text =
      position.turn ? fmt::format("From turn {}", *position.turn) : "From the position";
  for (int seat = 0; seat < definition.seats; ++seat) {
    text +=
        fmt::format("{}{} played {}{}", seat > 0 && seat + 1 == definition.seats ? " and " : ", ",
                    printable(definition.bots[seat].name), excerpt(position.players[seat]),
                    seat == position.you ? " (you)" : "");
  }
  return text + '.';
}

Json with_players(Json result, const Position& position) {
  for (int seat = 0; seat < std::ssize(position.players); ++seat) {
    result["seats"][seat]["player"] = position.players[seat];
    result["seats"][seat]["you"] = seat == position.you;
  }
  return result;
}

// Gives the position's settings, seed and seats to whatever the user left open.
void adopt(const Position& position, Choices& choices) {
  choices.base_settings = position.settings;
  if (!choices.seed && position.seed) choices.seed = std::to_string(*position.seed);
  const std::size_t seats = position.players.size();
  if (choices.bots.empty()) choices.bots.assign(seats, {.spec = "random"});
  if (choices.bots.size() == seats) return;
  throw bad_input("the position has {}, not {}. Give one -b for each, in this order: {}.",
                  counted(std::ssize(position.players), "seat", "seats"), choices.bots.size(),
                  excerpt(fmt::to_string(fmt::join(position.players, ", ")), 400));
}

struct PlayMatch final : Command {
  Choices choices;
  std::optional<Path> recording;
  std::optional<std::string> from;
  bool show_private = false;

  void declare(Options& options) override {
    options.text("GAME", choices.game, "the game; each -b adds a seat");
    declare_game_options(options, choices);
    options.text("--record F.agr", recording,
                 "write the replay, or a referee's log, to a new file");
    declare_privacy_option(options, show_private);
    options.text("--from POSITION", from,
                 "play on from F.agr:TICK, RUN.db:MATCH:TICK, or F.json:TURN of Battlesnake "
                 "requests, a log or a hosted game");
    options.number("--opening-ticks N", choices.opening_ticks, 0, opening_tick_limit,
                   "start after this many ticks of random play, as in a run (0)");
    declare_limit_options(options, choices, {.log_kb = match_log_kb});
    declare_jobs_option(options, choices.jobs);
  }

  ExitCode run(Games games) override {
    const Game& game = from ? find_game(games, choices.game) : chosen_game(choices, games);
    if (from && choices.opening_ticks) throw bad_input("give either --from or --opening-ticks.");
    std::optional<Position> position;
    if (from) adopt(position.emplace(load_position(*from, game, games)), choices);
    if (choices.bots.empty() && referees::game_of_spec(choices.game) == nullptr)
      choices.bots.assign(choices.default_seats(game), {.spec = "random"});
    if (!choices.bots.empty()) choices.seats = choices.bots.size();
    Definition definition = define(choices, games);
    KeptWatch kept(definition);
    std::optional<Object> start;
    if (position) start = starting_state(*position, *definition.simulate(), definition.seed);
    if (recording) require_new_file(*recording);
    try_out_bots(definition);
    const InterruptGuard guard;
    const MatchRecord record = play_one_match(definition, definition.seed,
                                              start ? std::optional(start->value()) : std::nullopt);
    kept.require_frozen();
    if (recording && !definition.has_states()) {
      write_file(*recording, referee_log_of(record));
    } else if (recording) {
      Replay replay;
      unpack_replay(definition, record, replay);
      if (start) replay.start = json_text(start->value());
      redactor_for(definition, show_private).clean(replay);
      write_file(*recording, agr_text(replay));
    }

    if (json) {
      fmt::memory_buffer line;
      ResultWriter(definition).append_json_line(line, record, ResultWriter::Numbered::no);
      const Json result = parse_json(fmt::to_string(line));
      print_json(position ? with_players(result, *position) : result);
      return ExitCode::done;
    }
    print_result(definition, record);
    if (position) fmt::print("\n{}\n", seating_text(definition, *position));
    if (!record.account.empty() &&
        referees::parse_account(record.account, definition.seats).seed_ignored)
      fmt::print("\nThe referee did not play on this seed, so the match cannot be repeated.\n");
    if (recording && definition.has_states())
      fmt::print("\nTo replay it:\n  {} replay view {}\n", program_name(),
                 shell_word(recording->string()));
    return ExitCode::done;
  }
};

}  // namespace

const CommandEntry match_command{"match", "Play one match",
                                 "match {game} -b random -b {bot} --record duel.agr",
                                 make_command<PlayMatch>};

}  // namespace agon
