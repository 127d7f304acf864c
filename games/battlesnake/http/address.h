#pragma once

#include <string>

namespace agon::battlesnake::http {

// What follows from a bot's URL.
struct Address {
  // Throws bad input if it is not a valid URL.
  explicit Address(const std::string& url);

  std::string info_url;
  std::string start_url;
  std::string move_url;
  std::string end_url;
  std::string origin;  // HOST:PORT
  std::string server;  // the same, with one spelling for this machine
  std::string label;   // the URL without its scheme, password or query
  bool loopback = false;
};

}  // namespace agon::battlesnake::http
