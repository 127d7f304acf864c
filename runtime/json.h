#pragma once

#include <nlohmann/json_fwd.hpp>

#include <span>
#include <string>
#include <string_view>

#include "runtime/value.h"

// JSON for everything that is not done on every move. Sources that look inside a Json include
// <nlohmann/json.hpp> themselves, since it is slow to compile.
namespace agon {

using Json = nlohmann::ordered_json;

inline constexpr int json_depth_limit = 64;

// Throws bad input for text that is not JSON, or that nests deeper than the limit.
Json parse_json(std::string_view text);
// The same, but strings do not count toward the limit on its size: they take no more memory when
// they are parsed, and a bot's log may be long.
Json parse_json_with_logs(std::string_view text);

// One line. Invalid UTF-8, as in a bot's output, becomes U+FFFD.
std::string json_text(const Json& json);
std::string json_string(std::string_view text);

// Whether `json` is an object with that key in any letter case.
bool has_key(const Json& json, std::string_view key);

// The object with its keys, which may be in any letter case, spelt as in `keys`. Throws bad input
// for an unknown key, or for two that name one.
Json with_known_keys(Json object, std::span<const std::string_view> keys);

// Sets the fields that `json` names and leaves the rest. Throws bad input for an unknown key, a
// wrong kind of value or one out of range. `what` names the object in that message.
void read_json(const Json& json, Object& into, std::string_view what);

// The same from text, over the type's default values.
Object parse_object(const Type& type, std::string_view text, std::string_view what);

}  // namespace agon
