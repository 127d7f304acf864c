#include "games/battlesnake/http/endpoint.h"

#include <thread>

#include "runtime/error.h"
#include "runtime/text.h"

namespace agon::battlesnake::http {

Endpoint::Endpoint(const Entrant& entrant, const BotLimits& limits)
    : name(entrant.name),
      start_time(limits.start_ms),
      address(entrant.spec),
      server(Server::at(address, limits.server_matches)),
      call(/*bypass_proxy=*/address.loopback) {}

std::string Endpoint::greet(Client& client, std::chrono::milliseconds limit) {
  call.get(address.info_url);
  client.perform(std::array{&call}, limit);
  InfoAnswer answer = read_info(call.reply());
  if (answer.flaw.empty()) looks = std::move(answer.looks);
  return answer.flaw;
}

void Endpoint::wait_until_up(Client& client) {
  const auto deadline = std::chrono::steady_clock::now() + start_time;
  for (std::string flaw; !(flaw = greet(client, start_time)).empty();) {
    if (std::chrono::steady_clock::now() >= deadline) {
      throw machine_failed(
          "bot '{}': the server at {} has been down for {} ms ({}). Start it again, or raise "
          "--start-ms.",
          printable(name), printable(address.label), start_time.count(), flaw);
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
}

}  // namespace agon::battlesnake::http
