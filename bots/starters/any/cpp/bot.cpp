// A bot for @GAME@ that always does the same thing.
//
// `agon rules @GAME@` describes the view and the actions. Standard error is the bot's log.

#include <nlohmann/json.hpp>

#include <iostream>
#include <string>

using nlohmann::json;

json choose(const json& /*start*/, const json& /*view*/) { return json::parse(R"(@ACTION@)"); }

int main() {
  std::ios::sync_with_stdio(false);
  json start;
  for (std::string line; std::getline(std::cin, line);) {
    const json message = json::parse(line);
    // std::endl flushes. Without that a reply would sit in a buffer, and the bot would time out.
    if (message["type"] == "start") {
      start = message;  // holds "seat", "config" and a "seed" for any random choices
      std::cout << "{}" << std::endl;
    } else if (message["type"] == "turn") {
      std::cout << json{{"action", choose(start, message["view"])}} << std::endl;
    }
  }
}
