#include "runtime/text.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <numeric>

#include "runtime/error.h"

namespace agon {
namespace {

bool same_letter(unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); }

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (same_letter(letter, to[i - 1]) ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

bool same_name(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, same_letter);
}

bool starts_with_name(std::string_view text, std::string_view name) {
  return same_name(text.substr(0, name.size()), name);
}

std::optional<std::string_view> text_after(std::string_view text, std::string_view part) {
  const auto found = std::ranges::search(text, part, same_letter);
  if (found.empty()) return std::nullopt;
  return std::string_view(found.end(), text.end());
}

std::size_t choose(std::string_view kind, std::string_view word,
                   std::span<const std::string_view> choices) {
  auto found = std::ranges::find(choices, word);
  if (found == choices.end()) {
    found = std::ranges::find_if(choices, [&](auto choice) { return same_name(choice, word); });
  }
  if (found != choices.end()) return found - choices.begin();

  const std::string shown = excerpt(word);
  if (choices.empty())
    throw bad_input("unknown {} '{}': there are none. Leave it out.", kind, shown);
  const auto nearest =
      std::ranges::min(choices, {}, [&](auto choice) { return edit_distance(shown, choice); });
  throw bad_input("unknown {} '{}'. The nearest is '{}'. Choose from: {}.", kind, shown, nearest,
                  fmt::join(choices, ", "));
}

std::size_t choose_once(std::string_view kind, std::string_view word,
                        std::span<const std::string_view> choices, std::vector<bool>& given) {
  const std::size_t index = choose(kind, word, choices);
  if (given[index]) throw bad_input("{} is given twice. Delete one.", choices[index]);
  given[index] = true;
  return index;
}

std::int64_t parse_integer(std::string_view what, std::string_view text, std::int64_t min,
                           std::int64_t max) {
  text = trimmed(text);
  std::int64_t number = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (failure == std::errc::invalid_argument || end != text.data() + text.size()) {
    throw bad_input("{} is '{}', but must be a whole number from {} to {}.", what, excerpt(text),
                    min, max);
  }
  if (failure != std::errc{} || number < min || number > max) {
    const bool low = failure == std::errc{} ? number < min : text.starts_with('-');
    throw bad_input("{} is {}, but must be from {} to {}. The nearest valid value is {}.", what,
                    excerpt(text), min, max, low ? min : max);
  }
  return number;
}

double parse_real(std::string_view what, std::string_view text) {
  const std::string digits(trimmed(text));
  char* end = nullptr;
  const double number = std::strtod(digits.c_str(), &end);
  if (!digits.empty() && *end == '\0' && std::isfinite(number)) return number;
  throw bad_input("{} is '{}', but must be a number, such as 0.5.", what, excerpt(text));
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    parts.push_back(text.substr(start, end - start));
    start = end + 1;
  }
  return parts;
}

std::string printable(std::string_view text) {
  // fmt's debug form also escapes quotes and backslashes, which are harmless here.
  const std::string escaped = fmt::format("{:?}", text);
  std::string shown;
  for (std::size_t i = 1; i + 1 < escaped.size(); ++i) {
    if (escaped[i] == '\\' && (escaped[i + 1] == '"' || escaped[i + 1] == '\\')) ++i;
    shown += escaped[i];
  }
  return shown;
}

std::string excerpt(std::string_view text, std::size_t limit) {
  return printable(text.substr(0, limit)) + (text.size() > limit ? "..." : "");
}

std::string shell_word(std::string_view word) {
  const auto harmless = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("%+,-./:=@_").find(static_cast<char>(letter)) != std::string::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, harmless)) return std::string(word);
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
  return quoted + "'";
}

std::string hex(std::uint64_t bits) { return fmt::format("{:016x}", bits); }

std::string counted(std::int64_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", fmt::group_digits(count), count == 1 ? one : many);
}

}  // namespace agon
