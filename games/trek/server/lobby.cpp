#include "games/trek/server/lobby.h"

#include <cassert>

#include "games/trek/server/log.h"
#include "os/waiting.h"
#include "runtime/error.h"

namespace agon::shared_trek {
namespace {

constexpr std::size_t connection_limit = 128;
constexpr std::size_t bytes_per_tick = 1024;
// For a client to say who they are, and for a player to read again.
constexpr std::chrono::seconds patience{60};

bool is_player(const LobbyClient& client) { return !client.name.empty() && client.link.open(); }

void send_away(LobbyClient& client, std::string_view reason) {
  client.link.send(Farewell{reason});
  client.link.close();
}

}  // namespace

void Lobby::serve(const LocalListener& listener, Clock::time_point until, SharedGame* game) {
  std::vector<pollfd> sources{{listener.descriptor(), POLLIN}};
  for (const LobbyClient& client : clients_) {
    const bool heard = client.link.open() && client.bytes_this_tick < bytes_per_tick;
    sources.push_back({heard ? client.link.descriptor() : -1, POLLIN});
  }
  wait_for_any(sources, until - Clock::now());
  auto source = sources.begin();
  for (LobbyClient& client : clients_) {
    if ((++source)->revents != 0) listen_to(client, game);
  }
  clients_.remove_if([](const LobbyClient& client) { return !client.link.open() && !client.ship; });
  if (sources.front().revents != 0) accept(listener);
}

void Lobby::accept(const LocalListener& listener) {
  Descriptor socket = listener.accept();
  if (!socket) return;
  if (clients_.size() == connection_limit) {
    // There are far fewer ships than connections, so some have not said who they are.
    const auto nameless = std::ranges::find(clients_, "", &LobbyClient::name);
    assert(nameless != clients_.end());
    clients_.erase(nameless);
  }
  clients_.push_back({Link(std::move(socket), client_message_limit), Clock::now()});
}

void Lobby::listen_to(LobbyClient& client, SharedGame* game) {
  client.bytes_this_tick += client.link.read();
  while (client.link.open()) {
    const std::optional<Message> message = client.link.next_message();
    if (!message) break;
    const auto* hello = std::get_if<Hello>(&*message);
    const auto* orders = std::get_if<trek::Action>(&*message);
    if (hello != nullptr && client.name.empty()) {
      greet(client, *hello);
    } else if (orders != nullptr && !client.name.empty()) {
      if (client.ship) game->order(*client.ship, *orders);
    } else if (std::holds_alternative<Stop>(*message)) {
      asked_to_stop_ = true;
    } else {
      client.link.close();
    }
  }
}

void Lobby::greet(LobbyClient& client, const Hello& hello) {
  if (hello.protocol != protocol_version) {
    send_away(client, fmt::format("the master speaks protocol {} and this agon speaks {}. Use the "
                                  "same release as the player who started it.",
                                  protocol_version, hello.protocol));
  } else if (std::ranges::count_if(clients_, is_player) == ships_for_people_) {
    send_away(client,
              fmt::format("the game is full: all {} ships are taken. Join when one has left.",
                          trek::max_ships));
  } else {
    client.name = hello.name.text();
    client.link.send(welcome_);
  }
}

const LobbyClient* Lobby::first_player() const {
  const auto first = std::ranges::find_if(clients_, is_player);
  return first == clients_.end() ? nullptr : &*first;
}

void Lobby::update_ships(SharedGame* game) {
  for (LobbyClient& client : clients_) {
    client.bytes_this_tick = 0;
    if (client.link.flush() && is_player(client)) client.last_in_order = Clock::now();
    if (Clock::now() > client.last_in_order + patience) client.link.close();
    if (client.link.open() || !client.ship) continue;
    game->leave(*client.ship);
    log_line(fmt::format("{} left ship {}{}", client.name, *client.ship,
                         client.link.sent_rubbish() ? ", dropped for a bad message" : ""));
    client.ship.reset();
  }
  if (game == nullptr || game->over()) return;
  for (LobbyClient& client : clients_) {
    if (!is_player(client) || client.ship) continue;
    client.ship = game->join(client.name);
    log_line(fmt::format("{} joined as ship {}", client.name, *client.ship));
    for (LobbyClient& each : clients_) each.has_roster = false;
  }
}

void Lobby::take_back_ships() {
  for (LobbyClient& client : clients_) client.ship.reset();
}

void Lobby::send_views(const SharedGame& game) {
  for (LobbyClient& client : clients_) {
    if (!client.ship || !client.link.flush()) continue;
    if (!std::exchange(client.has_roster, true)) client.link.send(game.roster());
    client.link.send(game.view(*client.ship));
  }
}

void Lobby::say_farewell(std::string_view reason) {
  for (LobbyClient& client : clients_) {
    if (is_player(client)) send_away(client, reason);
  }
}

}  // namespace agon::shared_trek
