#pragma once

#include <string>
#include <string_view>

#include "runtime/files.h"
#include "runtime/value.h"

// A game's settings and a built-in bot's parameters, as people type them.
namespace agon {

// Applies "KEY=VALUE". `kind` is what a key is called in errors, such as "setting". The path of a
// setting that is read from a file is taken from `folder`.
void assign(Object& object, std::string_view assignment, std::string_view kind,
            const Path& folder = {});

// The field's value as it would be typed.
std::string typed_text(Value value);

// The values that a field accepts, such as "1..25" or "none, box, random".
std::string accepted_values(const Field& field);

}  // namespace agon
