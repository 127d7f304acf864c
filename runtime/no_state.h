#pragma once

#include "runtime/error.h"

namespace agon {

// For a command that was given a game which only its referee knows.
[[nodiscard]] inline Error needs_state() {
  return bad_input(
      "this needs the game's states, which a referee keeps to itself. Its game can be played with "
      "match, tournament, sprt and check, and `logs --referee` gives its own log of a match.");
}

}  // namespace agon
