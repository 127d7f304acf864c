#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace agon {

// Names that users type match in any letter case.
bool same_name(std::string_view a, std::string_view b);
bool starts_with_name(std::string_view text, std::string_view name);
// The text after the first `part` in any letter case, if there is one.
std::optional<std::string_view> text_after(std::string_view text, std::string_view part);

// The index of `word` among `choices`. Otherwise throws an error that names the nearest choice.
// `kind` is what the choices are, such as "game".
std::size_t choose(std::string_view kind, std::string_view word,
                   std::span<const std::string_view> choices);

// The same for the keys of one table, where two spellings must not name one choice. `given` has a
// flag for each choice, and this sets it.
std::size_t choose_once(std::string_view kind, std::string_view word,
                        std::span<const std::string_view> choices, std::vector<bool>& given);

// The item whose `name` member is `word`.
template <class Items>
const auto& choose_named(std::string_view kind, std::string_view word, const Items& items) {
  std::vector<std::string_view> names;
  names.reserve(items.size());
  for (const auto& item : items) names.emplace_back(item.name);
  return items[choose(kind, word, names)];
}

// Parses a decimal whole number in min..max. `what` names it in the error.
std::int64_t parse_integer(std::string_view what, std::string_view text, std::int64_t min,
                           std::int64_t max);

// The same for a finite number that may have a point or an exponent.
double parse_real(std::string_view what, std::string_view text);

std::string_view trimmed(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);

// Makes users' text safe for a terminal: control characters and invalid UTF-8 become escapes.
std::string printable(std::string_view text);

// Users' text cut to a length that suits an error message.
std::string excerpt(std::string_view text, std::size_t limit = 80);

// Quotes one word for a POSIX shell, where it needs it.
std::string shell_word(std::string_view word);

std::string hex(std::uint64_t bits);

// "1 match", "2,500 matches".
std::string counted(std::int64_t count, std::string_view one, std::string_view many);

}  // namespace agon
