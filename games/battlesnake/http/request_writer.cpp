#include "games/battlesnake/http/request_writer.h"

#include <fmt/compile.h>

#include "runtime/json.h"
#include "runtime/text.h"

namespace agon::battlesnake::http {
namespace {

using battlesnake::Config;
using battlesnake::Move;
using battlesnake::Snapshot;

// For snakes without a server, so that a viewer of the log can tell them apart.
constexpr std::array colors{"#e6550d", "#3182bd", "#31a354", "#756bb1",
                            "#d6b600", "#17becf", "#e377c2", "#8c564b"};

// In the form of a version 4 UUID, like the official ids.
std::string draw_id(Stream& stream) {
  std::string id = hex(stream.next());
  id += hex(stream.next());
  id[12] = '4';
  id[16] = '8';
  for (const int place : {20, 16, 12, 8}) id.insert(id.begin() + place, '-');
  return id;
}

std::string game_object_of(const Config& config, std::string_view id, int timeout_ms) {
  return fmt::format(
      R"({{"id":"{}","ruleset":{{"name":"{}","version":"cli","settings":{{"foodSpawnChance":{},)"
      R"("minimumFood":{},"hazardDamagePerTurn":{},"hazardMap":"","hazardMapAuthor":"",)"
      R"("royale":{{"shrinkEveryNTurns":{}}},"squad":{{"allowBodyCollisions":false,)"
      R"("sharedElimination":false,"sharedHealth":false,"sharedLength":false}}}}}},)"
      R"("map":"{}","timeout":{},"source":""}})",
      id, name_of(config.ruleset), config.food_chance, config.minimum_food, config.hazard_damage,
      config.shrink_every, name_of(config.map), timeout_ms);
}

void append(fmt::memory_buffer& out, std::string_view text) { out.append(text); }

void append_cells(fmt::memory_buffer& out, std::span<const Cell> cells) {
  constexpr std::string_view longest = R"({"x":-32768,"y":-32768},)";
  out.push_back('[');
  out.reserve(out.size() + cells.size() * longest.size());
  char* end = out.end();
  for (const Cell cell : cells) {
    end = fmt::format_to(end, FMT_COMPILE(R"({{"x":{},"y":{}}},)"), cell.x, cell.y);
  }
  out.resize(end - out.begin() - (cells.empty() ? 0 : 1));
  out.push_back(']');
}

// The official engine lists the trail that each snake is about to leave, a board's height above it.
std::vector<Cell> with_coming_trails(const Config& config, const Snapshot& state) {
  std::vector<Cell> hazards(state.hazards.begin(), state.hazards.end());
  for (const ListedSnake& snake : state.snakes) {
    const Body& body = snake.body;
    if (body.empty() || body.back() == body[body.size() - 2]) continue;
    hazards.insert(hazards.end(), body.size(),
                   cell_at(body.back().x, body.back().y + config.height));
  }
  return hazards;
}

}  // namespace

Cell cell_after(const Config& config, Cell cell, Move move) {
  const int x = cell.x + (move == Move::right ? 1 : 0) - (move == Move::left ? 1 : 0);
  const int y = cell.y + (move == Move::up ? 1 : 0) - (move == Move::down ? 1 : 0);
  return config.wrapped ? cell_at(wrap(x, config.width), wrap(y, config.height)) : cell_at(x, y);
}

RequestWriter::RequestWriter(const Config& config, int seats, std::uint64_t match_id,
                             std::span<const std::string_view> names, int timeout_ms)
    : config_(config), snakes_(seats) {
  Stream ids(match_id);
  game_ = game_object_of(config, draw_id(ids), timeout_ms);
  for (int seat = 0; seat < seats; ++seat) {
    snakes_[seat].id = draw_id(ids);
    snakes_[seat].name = json_string(names.empty() ? fmt::format("seat {}", seat) : names[seat]);
    set_looks(seat, {colors[seat % colors.size()], "default", "default"});
  }
}

void RequestWriter::set_looks(int seat, const Looks& looks) {
  snakes_[seat].looks =
      fmt::format(R"({{"color":{},"head":{},"tail":{}}})", json_string(looks.color),
                  json_string(looks.head), json_string(looks.tail));
}

void RequestWriter::set_answer(int seat, int latency_ms, std::string_view shout) {
  snakes_[seat].latency_ms = latency_ms;
  snakes_[seat].shout = shout.empty() ? R"("")" : json_string(shout);
}

void RequestWriter::remember_move(const Snapshot& before, int seat, Move move) {
  const battlesnake::Body& old = before.snakes[seat].body;
  std::vector<Cell>& body = snakes_[seat].last_body;
  body.assign(1, cell_after(config_, old[0], move));
  body.insert(body.end(), old.begin(), old.end() - 1);
  if (std::ranges::count(before.food, body[0]) > 0) body.push_back(body.back());
  if (config_.constrictor && body.back() != body[body.size() - 2]) body.push_back(body.back());
}

void RequestWriter::append_snake(fmt::memory_buffer& out, const Snake& snake,
                                 std::span<const Cell> body) {
  fmt::format_to(fmt::appender(out),
                 FMT_COMPILE(R"({{"id":"{}","name":{},"latency":"{}","health":{},"body":)"),
                 snake.id, snake.name, snake.latency_ms, snake.health);
  append_cells(out, body);
  fmt::format_to(fmt::appender(out),
                 FMT_COMPILE(R"(,"head":{{"x":{},"y":{}}},"length":{},"shout":{},"squad":"",)"
                             R"("customizations":{}}})"),
                 body[0].x, body[0].y, body.size(), snake.shout, snake.looks);
}

void RequestWriter::set_state(const Snapshot& state) {
  shared_.clear();
  fmt::format_to(
      fmt::appender(shared_),
      FMT_COMPILE(R"({{"game":{},"turn":{},"board":{{"height":{},"width":{},"snakes":[)"), game_,
      state.turn, config_.height, config_.width);
  std::string_view separator;
  for (int seat = 0; seat < state.snakes.size(); ++seat) {
    const battlesnake::Body& body = state.snakes[seat].body;
    Snake& snake = snakes_[seat];
    snake.health = state.snakes[seat].health;
    snake.text_size = 0;
    if (body.empty()) continue;
    snake.last_body.assign(body.begin(), body.end());
    append(shared_, std::exchange(separator, ","));
    snake.text_start = shared_.size();
    append_snake(shared_, snake, body);
    snake.text_size = shared_.size() - snake.text_start;
  }
  append(shared_, R"(],"food":)");
  append_cells(shared_, state.food);
  append(shared_, R"(,"hazards":)");
  if (config_.map == Map::snail_mode) {
    append_cells(shared_, with_coming_trails(config_, state));
  } else {
    append_cells(shared_, state.hazards);
  }
  append(shared_, R"(},"you":)");
}

void RequestWriter::append_body(std::string& out, int you) const {
  const Snake& snake = snakes_[you];
  out.append(shared_.data(), shared_.size());
  if (snake.text_size > 0) {
    out.append(&shared_[snake.text_start], snake.text_size);
  } else {
    fmt::memory_buffer eliminated;
    append_snake(eliminated, snake, snake.last_body);
    out.append(eliminated.data(), eliminated.size());
  }
  out += '}';
}

}  // namespace agon::battlesnake::http
