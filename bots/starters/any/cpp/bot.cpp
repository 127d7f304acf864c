// A bot for @GAME@ that always takes the first action that it may.
//
// `agon rules @GAME@` describes the view and the actions. Standard error is the bot's log.

#include <nlohmann/json.hpp>

#include <iostream>
#include <string>

using nlohmann::json;

json choose(const json& /*start*/, const json& turn) {
  // turn["view"] is what this seat can see.
  return turn.contains("legal") ? turn["legal"][0] : json::parse(R"(@ACTION@)");
}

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
      std::cout << json{{"action", choose(start, message)}} << std::endl;
    }
  }
}
