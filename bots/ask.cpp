#include "bots/ask.h"

#include <nlohmann/json.hpp>

#include "bots/host.h"
#include "bots/kinds.h"
#include "bots/process/debugging.h"
#include "bots/process/protocol.h"
#include "bots/process/spec.h"
#include "runtime/json.h"
#include "runtime/match.h"
#include "runtime/match_loop.h"
#include "runtime/text.h"

namespace agon {
namespace {

Seating lone_seating(const Simulation& simulation, int seat, Seed seed) {
  return {simulation, seat, bot_seed(seed, seat), /*match_id=*/seed};
}

ProgramInput program_input(const Seating& seating, const BotLimits& limits) {
  fmt::memory_buffer start;
  append_start(start, seating, limits);
  const Simulation& simulation = seating.simulation;
  return {fmt::to_string(start), std::string(TurnWriter().message(
                                     simulation, seating.seat, simulation.view(seating.seat).data(),
                                     /*tick=*/0, limits.bank_ms))};
}

Answer refusing_illegal(Answer answer, const Simulation& simulation, int seat) {
  const LegalActions* legal = simulation.legal(seat);
  if (!answer.action || legal == nullptr || legal->contains(*answer.action)) return answer;
  try {
    refuse_illegal(*simulation.game().action_type, *std::exchange(answer.action, {}), *legal);
  } catch (const Fault& fault) {
    answer.fault = fault;
  }
  return answer;
}

Answer ask_here(BotContext& context, const Entrant& entrant, Seating seating) {
  const Simulation& simulation = seating.simulation;
  const std::unique_ptr<Bot> bot = open_bot(context, entrant);
  // A bot may look at who else is at the table. These are never started.
  const std::unique_ptr<Bot> other = context.game.make_bot("random");
  std::vector<Bot*> table(simulation.seats(), other.get());
  table[seating.seat] = bot.get();
  seating.bots = table;

  Answer answer;
  std::optional<Clock::time_point> asked;
  try {
    bot->start(seating);
    static_cast<void>(simulation.legal(seating.seat));
    asked = Clock::now();
    const ActionBits action = bot->play(simulation.view(seating.seat).data(), /*tick=*/0);
    answer.action = bot->remote() ? bot->await() : action;
  } catch (const Fault& fault) {
    answer.fault = fault;
  }
  if (asked) answer.ms = std::chrono::duration<double, std::milli>(Clock::now() - *asked).count();

  Placings placings;
  place_seats(simulation, {}, placings);
  BotNotes notes = bot->end(placings[seating.seat].rank, placings[seating.seat].score);
  answer.log = std::move(notes.log);
  for (const auto& [name, samples] : notes.series) {
    if (name != Series::move_times && !samples.empty())
      answer.figures.emplace_back(name, samples[0].value);
  }
  if (notes.missed_moves > 0 && !answer.fault) {
    answer.action.reset();
    answer.fault = {FaultKind::bad_reply, "missed its move, which was late or invalid."};
  }
  return answer;
}

// An answer travels from the host's process as CBOR, which keeps a log that is not UTF-8.
std::string packed_answer(const Answer& answer) {
  Json json{{"ms", answer.ms}, {"log", answer.log}, {"figures", answer.figures}};
  if (answer.action) json["action"] = *answer.action;
  if (answer.fault) json["fault"] = {answer.fault->kind, answer.fault->detail};
  std::string bytes;
  Json::to_cbor(json, bytes);
  return bytes;
}

Answer unpacked_answer(const std::string& bytes) {
  const Json json = Json::from_cbor(bytes);
  Answer answer{.ms = json["ms"], .log = json["log"]};
  json["figures"].get_to(answer.figures);
  if (json.contains("action")) answer.action = json["action"].get<ActionBits>();
  if (json.contains("fault")) answer.fault = Fault{json["fault"][0], json["fault"][1]};
  return answer;
}

}  // namespace

Answer ask_bot(const Entrant& bot, const BotLimits& limits, const Simulation& simulation, int seat,
               Seed seed) {
  BotContext context(simulation.game(), limits);
  const auto ask = [&] {
    return packed_answer(ask_here(context, bot, lone_seating(simulation, seat, seed)));
  };
  try {
    const std::string bytes = run_in_host(
        context, ask, [](const FatalCall& fatal) -> Error { throw Fault(fatal.fault); });
    return refusing_illegal(unpacked_answer(bytes), simulation, seat);
  } catch (const Fault& fault) {
    return {.fault = fault};
  }
}

Answer debug_bot(const Entrant& bot, const BotLimits& limits, const Simulation& simulation,
                 int seat, Seed seed) {
  const Game& game = simulation.game();
  const BotKind& kind = kind_of(game, bot);
  const Seating seating = lone_seating(simulation, seat, seed);
  if (kind.untrusted || limits.sandbox) {
    throw bad_input(
        "--debug runs a bot outside the sandbox. If you trust it, give it as 'cmd:COMMAND' and "
        "without --sandbox.");
  }
  if (kind.command != nullptr && !kind.external) {
    return refusing_illegal(
        debug_program(kind.command(bot), program_input(seating, limits), *game.action_type),
        simulation, seat);
  }
  if (kind.has_process) {
    throw bad_input(
        "a server that agon starts cannot have the terminal. Start it in your debugger, and give "
        "its URL.");
  }
  BotLimits untimed = limits;
  untimed.waits_for_servers = true;
  BotContext context(game, untimed);
  return refusing_illegal(ask_here(context, bot, seating), simulation, seat);
}

std::string input_of_bot(const Entrant& bot, const BotLimits& limits, const Simulation& simulation,
                         int seat, Seed seed) {
  const Seating seating = lone_seating(simulation, seat, seed);
  const BotKind& kind = kind_of(simulation.game(),
                                is_server(bot) ? Entrant{.spec = std::string(server_prefix)} : bot);
  if (kind.request != nullptr) return kind.request(seating, limits);
  const auto [start, turn] = program_input(seating, limits);
  return start + turn;
}

}  // namespace agon
