#include "games/battlesnake/http/http_match.h"

#include <algorithm>
#include <utility>

#include "games/battlesnake/http/running_server.h"

namespace agon::battlesnake::http {
namespace {

using battlesnake::Move;
using battlesnake::Snapshot;

Client& client() {
  static Client one_for_the_process;
  return one_for_the_process;
}

// Straight on, or up for a snake that has not moved yet.
Move default_move(const battlesnake::Config& config, const battlesnake::Body& body) {
  for (const Move move : battlesnake::all_moves) {
    if (cell_after(config, body[1], move) == body[0]) return move;
  }
  return Move::up;
}

}  // namespace

HttpMatch::HttpMatch(const Seating& seating, std::span<Endpoint* const> endpoints,
                     const BotLimits& limits)
    : simulation_(seating.simulation),
      config_(simulation_.config().as<battlesnake::Config>()),
      limits_(limits),
      only_job_(seating.only_job),
      players_(endpoints.size()),
      writer_(config_, simulation_.seats(), seating.match_id, seating.names, limits.move_ms) {
  for (const int seat : simulation_.acting()) {
    players_[seat].endpoint = endpoints[seat];
    if (endpoints[seat] == nullptr) continue;
    playing_.add(seat);
    endpoints[seat]->log.keep_times(seating.keeps_times);
  }
  take_places();
  send_start();
}

const Snapshot& HttpMatch::state() const { return simulation_.snapshot().as<Snapshot>(); }

void HttpMatch::take_places() {
  // Forks see the same addresses, so all jobs take servers in one order and none waits in a circle.
  for (const int seat : playing_) servers_.insert(players_[seat].endpoint->server);
  servers_.erase(nullptr);
  for (const std::shared_ptr<Server>& server : servers_) places_.push_back(server->places.take());
}

// One bot's call does the work of all, so a fault is kept for the seat that it belongs to.
void HttpMatch::unless_it_forfeits(int seat, auto work) {
  try {
    work(*players_[seat].endpoint);
  } catch (const Fault& fault) {
    players_[seat].fault = fault;
    playing_.remove(seat);
  }
}

void HttpMatch::require_playing(int seat) const {
  if (players_[seat].fault) throw Fault(*players_[seat].fault);
}

// Servers are asked side by side, but the seats of one server in turn, each with the whole limit.
void HttpMatch::post(Seats seats, std::string Address::*route, auto on_reply) {
  using Task = RunningServer::Task;
  const bool starting = route == &Address::start_url;
  while (!seats.empty()) {
    Seats round;
    FixedVector<const Server*, seat_limit> servers;
    FixedVector<Call*, seat_limit> calls;
    for (const int seat : seats) {
      Player& player = players_[seat];
      Endpoint& endpoint = *player.endpoint;
      if (std::ranges::count(servers, endpoint.server.get()) > 0) continue;
      player.request.clear();
      writer_.append_body(player.request, seat);
      endpoint.call.post(endpoint.address.*route, player.request);
      if (RunningServer* own = endpoint.call.server())
        own->expect(starting ? Task::start : Task::move);
      round.add(seat);
      if (endpoint.server) servers.push_back(endpoint.server.get());
      calls.push_back(&endpoint.call);
    }
    const std::chrono::milliseconds limit(starting ? limits_.start_ms : limits_.move_ms);
    client().perform(calls, limits_.waits_for_servers ? std::chrono::days(1) : limit);
    for (const int seat : round)
      unless_it_forfeits(seat, [&](Endpoint& endpoint) { on_reply(seat, endpoint); });
    if (std::ranges::any_of(servers, &Server::has_aliases)) client().hang_up();
    seats = seats.without(round);
  }
}

void HttpMatch::send_start() {
  for (const int seat : Seats(playing_)) {
    unless_it_forfeits(seat, [&](Endpoint& endpoint) {
      endpoint.begin_match(client());
      writer_.set_looks(seat, *endpoint.looks);
    });
  }
  writer_.set_state(state());
  // A server that was down between two matches has not heard of this one.
  Seats unheard;
  post(playing_, &Address::start_url, [&](int seat, Endpoint& endpoint) {
    const Response& reply = endpoint.call.reply();
    if (!reply.down()) return;
    const bool was_gone = reply.status == 0 && !reply.late;
    if (reply.late) endpoint.log.add(fmt::format("/start: {}\n", reply.failure));
    if (endpoint.recover(client()) || was_gone) unheard.add(seat);
  });
  send_start_again(unheard);
}

void HttpMatch::send_start_again(Seats seats) {
  post(seats, &Address::start_url, [](int, Endpoint&) {});
}

void HttpMatch::ask(int tick) {
  if (std::exchange(asked_tick_, tick) == tick) return;
  const Snapshot& now = state();
  writer_.set_state(now);
  for (const int seat : playing_& simulation_.acting()) players_[seat].endpoint->begin_tick(tick);
  Seats restarted;
  post(playing_ & simulation_.acting(), &Address::move_url, [&](int seat, Endpoint& endpoint) {
    take_move(now, seat, endpoint.call.reply());
    // This also lets a server finish a late move before anyone's next one is timed.
    if (endpoint.call.reply().down() && endpoint.recover(client())) restarted.add(seat);
  });
  send_start_again(restarted);
}

void HttpMatch::take_move(const Snapshot& now, int seat, const Response& reply) {
  Player& player = players_[seat];
  const MoveAnswer answer = read_move(reply);
  player.move = answer.move;
  if (!answer.flaw.empty()) {
    player.move = default_move(config_, now.snakes[seat].body);
    ++player.missed_moves;
    player.endpoint->log.add(fmt::format("turn {}: went {} by default: {}\n", now.turn,
                                         name_of(player.move), answer.flaw));
  }
  Log& log = player.endpoint->log;
  for (const auto& [name, value] : answer.figures) log.add_figure(name, value);
  if (log.wants_times()) log.add_move_time(reply.time);
  writer_.set_answer(seat, reply.latency_ms, answer.shout);
  writer_.remember_move(now, seat, player.move);
}

void HttpMatch::send_end() {
  writer_.set_state(state());
  for (const int seat : playing_) players_[seat].endpoint->begin_tick(LogPart::ending);
  post(playing_, &Address::end_url,
       [&](int, Endpoint& endpoint) { endpoint.end_match(client(), simulation_.seats()); });
  // A single-threaded server would wait on an idle connection instead of serving another job.
  if (!only_job_) client().hang_up();
  places_.clear();
}

BotNotes HttpMatch::end(int seat) {
  if (!std::exchange(ended_, true)) send_end();
  const Player& player = players_[seat];
  if (player.endpoint == nullptr) return {};
  BotNotes notes = player.endpoint->log.take();
  notes.missed_moves = player.missed_moves;
  return notes;
}

}  // namespace agon::battlesnake::http
