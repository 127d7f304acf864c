#include "games/battlesnake/http/endpoint.h"

#include <array>

namespace agon::battlesnake::http {

std::string Endpoint::greet(Client& client) {
  call.get(address.info_url);
  client.perform(std::array{&call}, std::chrono::milliseconds(limits.start_ms));
  InfoAnswer answer = read_info(call.reply());
  if (answer.flaw.empty()) looks = std::move(answer.looks);
  return answer.flaw;
}

}  // namespace agon::battlesnake::http
