#pragma once

#include <fmt/format.h>

#include <string>

#include "runtime/json.h"
#include "runtime/value.h"

// Writes listed fields straight to text: views go to bots this way on every move.
namespace agon {

void append_json(fmt::memory_buffer& out, Value value);
std::string json_text(Value value);
// The same as a tree, to look into or to put in another.
Json json_of(Value value);

}  // namespace agon
