#pragma once

#include <string>
#include <string_view>

#include "runtime/simulation.h"

namespace agon {

// The compact form of a tape that a run stores: a byte of flags, the actions at 2, 4 or 8 bits a
// byte (through zstd if they are long), and four bytes of checksum. Both overwrite their output.
void pack_actions(Tape actions, std::string& packed);

// Throws bad input unless `packed` is whole and holds `size` bytes of actions.
void unpack_actions(std::string_view packed, std::size_t size, std::string& actions);

}  // namespace agon
