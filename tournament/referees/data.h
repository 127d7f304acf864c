#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "runtime/json.h"

// The values that referees and bots report about a match, such as the width of its map.
namespace agon::referees {

using Data = std::map<std::string, std::string, std::less<>>;

// None unless all of the text is one finite number. The type holds every 64-bit integer exactly.
std::optional<long double> number_in(std::string_view text);
std::string number_text(long double number);
// A string without its quotes, and anything else as JSON.
std::string value_text(const Json& value);

// Sets a value, cut to a length that suits one. Keys past the limit on their count are dropped.
void set_value(Data& data, std::string_view key, std::string_view value);
// A value of one turn is kept as KEY@TURN, and the latest also as KEY.
void set_value(Data& data, std::string_view key, std::string_view turn, std::string_view value);

// Finds lines such as `[PDATA] depth = 7` in one seat's log, which may come in any pieces.
class DataReader {
 public:
  DataReader(Data& match, Data& seat) : match_(match), seat_(seat) {}

  void add(std::string_view text);
  // Takes a last line that has no newline.
  void finish() { add("\n"); }

 private:
  void take_line(std::string_view line);

  Data& match_;
  Data& seat_;
  std::string line_;
};

// KEY=VALUE, or the same with !=, <, <=, > or >=. Numbers compare as numbers.
class Condition {
 public:
  // Throws bad input.
  explicit Condition(std::string_view text);

  [[nodiscard]] const std::string& key() const { return key_; }
  // False if there is no such key.
  [[nodiscard]] bool holds_for(const Data& data) const;

 private:
  std::string key_;
  std::string comparison_;
  std::string value_;
};

}  // namespace agon::referees
