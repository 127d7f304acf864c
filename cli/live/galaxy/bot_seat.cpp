#include "cli/live/galaxy/bot_seat.h"

#include <sys/socket.h>
#include <unistd.h>

#include "cli/live/galaxy/log.h"
#include "runtime/error.h"
#include "runtime/match.h"
#include "runtime/text.h"
#include "sim/trek/view.h"

namespace agon::galaxy {
namespace {

// Waits for a state, and skips to the newest.
bool receive_state(Simulation& simulation) {
  std::vector<std::byte> state(simulation.state().size());
  if (TEMP_FAILURE_RETRY(recv(STDIN_FILENO, state.data(), state.size(), 0)) <= 0) return false;
  while (recv(STDIN_FILENO, state.data(), state.size(), MSG_DONTWAIT) > 0) continue;
  simulation.set_state(state);
  return true;
}

void play_game(Bot& bot, Simulation& simulation, int ship, Seed match_seed, int report) {
  bot.start({simulation, ship, bot_seed(match_seed, ship)});
  while (receive_state(simulation) && !simulation.over()) {
    const auto& view = simulation.view(ship).as<trek::View>();
    if (!view.me) continue;
    ActionBits action = bot.play(&view, view.tick);
    if (bot.remote()) action = bot.await();
    if (!write_all(report, {reinterpret_cast<const char*>(&action), sizeof action})) break;
  }
  Placings placings;
  place_seats(simulation, {}, placings);
  bot.end(placings[ship].rank, placings[ship].score);
}

}  // namespace

BotSeat::BotSeat(const Entrant& entrant, const BotLimits& limits, Simulation& simulation, int ship,
                 Seed match_seed)
    : ship_(ship) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw machine_failed("cannot seat a bot: {}. Use fewer bots.", std::strerror(errno));
  }
  states_ = Descriptor(ends[0]);
  const Descriptor theirs(ends[1]);
  const auto work = [&](int report) {
    try {
      play_game(*open_bot(simulation.game(), entrant, limits), simulation, ship, match_seed,
                report);
    } catch (const Fault& fault) {
      log_line(fmt::format("bot '{}': {}: {}", entrant.name, name_of(fault.kind), fault.detail));
      _exit(EXIT_FAILURE);
    } catch (const Error& error) {
      log_line(fmt::format("bot '{}': {}", entrant.name, error.what()));
      _exit(EXIT_FAILURE);
    }
  };
  process_.emplace(work, theirs.get());
}

void BotSeat::show(const Simulation& simulation) const {
  const std::span<const std::byte> state = simulation.state();
  send(states_.get(), state.data(), state.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
}

std::optional<trek::Action> BotSeat::answer() const {
  static_assert(sizeof(trek::Action) == sizeof(ActionBits));
  std::array<trek::Action, 64> actions;
  const ssize_t size = read(process_->reports(), actions.data(), sizeof actions);
  if (size <= 0) return std::nullopt;
  return actions[size / sizeof(trek::Action) - 1];
}

std::optional<int> BotSeat::exit_status() {
  return process_->ended() ? std::optional(process_->wait()) : std::nullopt;
}

}  // namespace agon::galaxy
