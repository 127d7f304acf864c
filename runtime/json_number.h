#pragma once

#include <nlohmann/json.hpp>

#include <limits>
#include <optional>

#include "runtime/json.h"
#include "runtime/text.h"

namespace agon {

// Throws bad input for a fraction or a number out of range, which Json::get would cut or wrap.
template <class Number = int>
Number whole_number(const Json& json, std::string_view what) {
  using Limits = std::numeric_limits<Number>;
  constexpr auto largest = std::min<std::uint64_t>(Limits::max(), INT64_MAX);
  return static_cast<Number>(parse_integer(what, json_text(json), Limits::min(), largest));
}

template <class Number = int>
Number whole_number_at(const Json& object, const char* key) {
  return whole_number<Number>(object.at(key), key);
}

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

}  // namespace agon
