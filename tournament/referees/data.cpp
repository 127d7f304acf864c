#include "tournament/referees/data.h"

#include <nlohmann/json.hpp>

#include <charconv>
#include <cmath>

#include "runtime/error.h"
#include "runtime/text.h"
#include "runtime/utf8.h"

namespace agon::referees {
namespace {

constexpr std::size_t key_limit = 1'000;
constexpr std::size_t value_limit_bytes = 200;
constexpr std::size_t data_line_limit_bytes = 1'024;

// Takes "[TEXT]" off the front and returns TEXT, or returns nothing.
std::string_view take_tag(std::string_view& line) {
  const std::size_t end = line.find(']');
  if (!line.starts_with('[') || end == std::string_view::npos) return {};
  const std::string_view tag = line.substr(1, end - 1);
  line.remove_prefix(end + 1);
  return tag;
}

}  // namespace

std::optional<long double> number_in(std::string_view text) {
  if (text.empty() || text.find_first_not_of("0123456789+-.eE") != std::string_view::npos)
    return std::nullopt;
  if (text.starts_with('+')) text.remove_prefix(1);
  const char* const end = text.data() + text.size();
  std::int64_t whole = 0;
  if (const auto [next, error] = std::from_chars(text.data(), end, whole);
      error == std::errc{} && next == end) {
    return whole;
  }
  double real = 0;
  const auto [next, error] = std::from_chars(text.data(), end, real);
  if (error != std::errc{} || next != end) return std::nullopt;
  return real;
}

std::string value_text(const Json& value) {
  return value.is_string() ? value.get<std::string>() : json_text(value);
}

std::string number_text(long double number) {
  if (number == std::trunc(number) && number >= INT64_MIN && number <= INT64_MAX)
    return std::to_string(static_cast<std::int64_t>(number));
  return fmt::format("{}", static_cast<double>(number));
}

void set_value(Data& data, std::string_view key, std::string_view value) {
  if (key.empty() || key.size() > value_limit_bytes || !is_utf8(key)) return;
  if (data.size() >= key_limit && !data.contains(key)) return;
  data[std::string(key)] = first_bytes(value, value_limit_bytes);
}

void set_value(Data& data, std::string_view key, std::string_view turn, std::string_view value) {
  set_value(data, key, value);
  // Half of the room is saved for the values that come when the match is over.
  if (!turn.empty() && data.size() < key_limit / 2)
    set_value(data, fmt::format("{}@{}", key, turn), value);
}

void DataReader::add(std::string_view text) {
  while (!text.empty()) {
    const std::size_t end = text.find('\n');
    line_ += text.substr(0, std::min(end, data_line_limit_bytes - line_.size()));
    if (end == std::string_view::npos) return;
    take_line(trimmed(line_));
    line_.clear();
    text.remove_prefix(end + 1);
  }
}

void DataReader::take_line(std::string_view line) {
  const std::string_view tag = take_tag(line);
  const bool adds = same_name(tag, "PDATA+");
  const bool of_seat = adds || same_name(tag, "PDATA");
  if (!of_seat && !same_name(tag, "TDATA") && !same_name(tag, "DATA")) return;
  const std::string_view turn = take_tag(line);
  const std::size_t equals = line.find('=');
  if (equals == std::string_view::npos) return;
  const std::string_view key = trimmed(line.substr(0, equals));
  const std::string_view value = trimmed(line.substr(equals + 1));
  if (!adds) return set_value(of_seat ? seat_ : match_, key, turn, value);

  const std::optional<long double> more = number_in(value);
  if (!more) return;
  const auto before = seat_.find(key);
  const long double sum = before == seat_.end() ? 0 : number_in(before->second).value_or(0);
  set_value(seat_, key, number_text(sum + *more));
}

Condition::Condition(std::string_view text) {
  constexpr std::string_view signs = "<>=!";
  const std::size_t start = std::min(text.find_first_of(signs), text.size());
  const std::size_t end = std::min(text.find_first_not_of(signs, start), text.size());
  key_ = trimmed(text.substr(0, start));
  comparison_ = text.substr(start, end - start);
  value_ = trimmed(text.substr(end));
  const bool orders =
      comparison_ == "<" || comparison_ == "<=" || comparison_ == ">" || comparison_ == ">=";
  const bool equates = comparison_ == "=" || comparison_ == "==" || comparison_ == "!=";
  if (key_.empty() || value_.empty() || (!orders && !equates)) {
    throw bad_input(
        "'{}' is no condition. Write one such as 'width>20', in quotes, with =, !=, <, <=, > or "
        ">=.",
        excerpt(text));
  }
  if (orders && !number_in(value_))
    throw bad_input("'{}' needs a number after {}. Compare text with =.", excerpt(text),
                    comparison_);
}

bool Condition::holds_for(const Data& data) const {
  const auto found = data.find(key_);
  if (found == data.end()) return false;
  const std::optional<long double> left = number_in(found->second);
  const std::optional<long double> right = number_in(value_);
  const bool numbers = left && right;
  const bool equal = numbers ? *left == *right : found->second == value_;
  if (comparison_ == "!=") return !equal;
  if (equal) return comparison_.ends_with('=');
  return numbers && comparison_.starts_with(*left < *right ? '<' : '>');
}

}  // namespace agon::referees
