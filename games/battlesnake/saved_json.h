#pragma once

#include <simdjson.h>

#include <optional>
#include <string>
#include <vector>

#include "sim/core/cell.h"

// JSON as Battlesnake's authors save it.
namespace agon::battlesnake {

inline constexpr std::string_view expected_files =
    "Expected a request body of the Battlesnake API, an official log, a hosted game or a replay.";

// A JSON value that knows where it stands, for errors. Keys match whatever their letter case and
// underscores, since each language that a file passes through spells them its own way.
class Node {
 public:
  Node(simdjson::dom::element value, std::string path) : value_(value), path_(std::move(path)) {}

  // Null counts as missing.
  [[nodiscard]] std::optional<Node> find(std::string_view key) const;
  // The others throw bad input for a value that is missing or of another kind.
  Node operator[](std::string_view key) const;
  [[nodiscard]] std::vector<Node> items(int limit) const;
  [[nodiscard]] std::vector<Cell> cells(int limit) const;
  [[nodiscard]] int integer(int min, int max) const;
  [[nodiscard]] std::string text() const;

  // The text under a key, or "" if there is none.
  [[nodiscard]] std::string text_at(std::string_view key) const;
  // A string without its quotes, or any other value as JSON.
  [[nodiscard]] std::string word() const;
  [[nodiscard]] bool is_list() const { return value_.is_array(); }
  [[nodiscard]] bool is_object() const { return value_.is_object(); }
  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  [[nodiscard]] std::string path_to(std::string_view key) const;
  void require(bool holds, std::string_view kind) const;

  simdjson::dom::element value_;
  std::string path_;
};

// Walks through the objects and lists of a text, with or without anything between them.
class JsonValues {
 public:
  explicit JsonValues(std::string_view text);

  // Valid until the next call. Throws bad input.
  std::optional<Node> next();

  // Where the value that was last looked at starts.
  [[nodiscard]] std::ptrdiff_t line() const;

 private:
  std::string_view text_;
  std::string_view rest_;
  std::string_view here_;
  simdjson::dom::parser parser_;
};

}  // namespace agon::battlesnake
