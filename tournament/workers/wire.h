#pragma once

#include <string>
#include <string_view>

#include "runtime/error.h"
#include "tournament/record.h"

// What a worker sends to the runner: frames that each hold a record, or the Error that stopped it.
namespace agon {

void append_frame(std::string& bytes, const MatchRecord& record);
void append_frame(std::string& bytes, const Error& error);

// Takes one frame off the front, or returns false if none is whole yet. Throws a frame's Error.
bool take_frame(std::string_view& bytes, MatchRecord& record);

}  // namespace agon
