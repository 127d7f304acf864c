#include "games/battlesnake/http/http_match.h"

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

// A proxy answers with a status of 500 or more for a server that is gone.
bool may_be_down(const Response& reply) { return reply.status == 0 || reply.status >= 500; }

}  // namespace

HttpMatch::HttpMatch(const Seating& seating, std::span<Endpoint* const> endpoints, int move_ms)
    : simulation_(seating.simulation),
      config_(simulation_.config().as<battlesnake::Config>()),
      move_time_(move_ms),
      only_job_(seating.only_job),
      players_(endpoints.size()),
      writer_(config_, simulation_.seats(), seating.match_id, seating.names, move_ms) {
  for (const int seat : simulation_.acting()) {
    players_[seat].endpoint = endpoints[seat];
    if (endpoints[seat] != nullptr) playing_.add(seat);
  }
  take_places();
  send_start();
}

const Snapshot& HttpMatch::state() const { return simulation_.snapshot().as<Snapshot>(); }

void HttpMatch::take_places() {
  // Forks see the same addresses, so all jobs take servers in one order and none waits in a circle.
  for (const int seat : playing_) servers_.insert(players_[seat].endpoint->server);
  for (const std::shared_ptr<Server>& server : servers_) places_.push_back(server->take_place());
}

// Servers are asked side by side, but the seats of one server in turn, each with the whole limit.
void HttpMatch::post(Seats seats, std::string Address::*route, std::chrono::milliseconds limit,
                     auto on_reply) {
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
      round.add(seat);
      servers.push_back(endpoint.server.get());
      calls.push_back(&endpoint.call);
    }
    client().perform(calls, limit);
    for (const int seat : round) on_reply(seat, *players_[seat].endpoint);
    if (std::ranges::any_of(servers, &Server::has_aliases)) client().hang_up();
    seats = seats.without(round);
  }
}

void HttpMatch::send_start() {
  std::chrono::milliseconds limit{};
  for (const int seat : playing_) {
    Endpoint& endpoint = *players_[seat].endpoint;
    if (!endpoint.looks) {
      endpoint.wait_until_up(client());
      if (endpoint.server->has_aliases()) client().hang_up();
    }
    writer_.set_looks(seat, *endpoint.looks);
    limit = endpoint.start_time;
  }
  writer_.set_state(state());
  // A server that was down between two matches has not heard of this one.
  Seats unheard;
  post(playing_, &Address::start_url, limit, [&](int seat, Endpoint& endpoint) {
    const Response& reply = endpoint.call.reply();
    if (!may_be_down(reply)) return;
    if (reply.status == 0 && !reply.late) unheard.add(seat);
    if (reply.late) players_[seat].log.add(fmt::format("/start: {}\n", reply.failure));
    endpoint.wait_until_up(client());
  });
  post(unheard, &Address::start_url, limit, [](int, Endpoint&) {});
}

void HttpMatch::ask(int tick) {
  if (std::exchange(asked_tick_, tick) == tick) return;
  const Snapshot& now = state();
  writer_.set_state(now);
  post(playing_ & simulation_.acting(), &Address::move_url, move_time_,
       [&](int seat, Endpoint& endpoint) {
         take_move(now, seat, endpoint.call.reply());
         // This also lets a server finish a late move before anyone's next one is timed.
         if (may_be_down(endpoint.call.reply())) endpoint.wait_until_up(client());
       });
}

void HttpMatch::take_move(const Snapshot& now, int seat, const Response& reply) {
  Player& player = players_[seat];
  const MoveAnswer answer = read_move(reply);
  player.move = answer.move;
  if (!answer.flaw.empty()) {
    player.move = default_move(config_, now.snakes[seat].body);
    ++player.missed_moves;
    player.log.add(fmt::format("turn {}: went {} by default: {}\n", now.turn, name_of(player.move),
                               answer.flaw));
  }
  writer_.set_answer(seat, reply.latency_ms, answer.shout);
  writer_.remember_move(now, seat, player.move);
}

void HttpMatch::send_end() {
  writer_.set_state(state());
  post(playing_, &Address::end_url, move_time_, [](int, Endpoint& endpoint) {
    if (endpoint.call.reply().late) endpoint.greet(client(), endpoint.start_time);
  });
  // A single-threaded server would wait on an idle connection instead of serving another job.
  if (!only_job_) client().hang_up();
  places_.clear();
}

BotNotes HttpMatch::end(int seat) {
  if (!places_.empty()) send_end();
  return {players_[seat].log.take(), players_[seat].missed_moves};
}

}  // namespace agon::battlesnake::http
