#pragma once

#include <vector>

#include "runtime/value.h"

// A value as a row of numbers in listed order, which owes nothing to its layout in memory. A list,
// a text or a maybe is its count and then its items; an array is only its items.
namespace agon {

using FlatValue = std::vector<std::int64_t>;

// Overwrites `words`.
void flatten(Value value, FlatValue& words);

// Sets every listed field and leaves the rest. Returns false if the words do not fit the type.
[[nodiscard]] bool unflatten(const FlatValue& words, Object& into);

}  // namespace agon
