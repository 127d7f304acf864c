// Speaks agon's protocol, and turns its messages into the Config and State of agon's own rules.
#pragma once

#include <nlohmann/json.hpp>

#include <algorithm>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <string>

#include "sim/battlesnake/battlesnake.h"

namespace protocol {

using agon::Battlesnake;
using nlohmann::json;

inline void require(const agon::Problem& problem) {
  if (problem) throw std::runtime_error(std::string(problem.text()));
}

inline std::unique_ptr<Battlesnake::Config> config_of(const json& start) {
  auto config = std::make_unique<Battlesnake::Config>();
  agon::for_each_field<Battlesnake::Config>([&](std::string_view name, auto member, auto&) {
    auto& setting = (*config).*member;
    using Setting = std::remove_reference_t<decltype(setting)>;
    const json& value = start["config"].at(std::string(name));
    if constexpr (agon::NamedEnum<Setting>) {
      const auto names = names_of(setting);
      setting = Setting(std::ranges::find(names, value.get<std::string>()) - names.begin());
    } else {
      setting = value;
    }
  });
  require(Battlesnake::prepare(*config, start["seats"]));
  return config;
}

inline Battlesnake::State state_of(const json& turn, const Battlesnake::Config& config) {
  const auto read_cells = [](const json& cells, auto& list) {
    for (const json& cell : cells) list.push_back(agon::cell_at(cell[0], cell[1]));
  };
  const auto snapshot = std::make_unique<Battlesnake::Snapshot>();
  snapshot->turn = turn["turn"];
  for (const json& snake : turn["view"]["snakes"]) {
    auto& listed = snapshot->snakes.push_back({});
    listed.health = snake["health"];
    read_cells(snake["body"], listed.body);
  }
  read_cells(turn["view"]["food"], snapshot->food);
  read_cells(turn["view"]["hazards"], snapshot->hazards);
  Battlesnake::State state;
  require(Battlesnake::restore(state, config, *snapshot));
  return state;
}

// Calls `choose(state, config, seat)` on each turn, and sends the JSON object that it returns.
void play(auto choose) {
  std::ios::sync_with_stdio(false);
  std::unique_ptr<Battlesnake::Config> config;
  int seat = 0;
  for (std::string line; std::getline(std::cin, line);) {
    const json message = json::parse(line);
    if (message["type"] == "start") {
      config = config_of(message);
      seat = message["seat"];
      std::cout << "{}" << std::endl;
    } else if (message["type"] == "turn") {
      std::cout << choose(state_of(message, *config), *config, seat) << std::endl;
    }
  }
}

}  // namespace protocol
