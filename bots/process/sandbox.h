#pragma once

#include "bots/entrant.h"
#include "os/keeper.h"

namespace agon {

// Throws an Error unless a sandbox can be set up now.
void require_sandbox();

// How to run the bot in the sandbox, from a private copy of its files. A submission is built in
// that copy, so its own folder never changes. The copy is made once in a process, and workers that
// are forked later share it. Throws CannotStart if the build fails.
Launch sandboxed_bot(const Entrant& entrant);

}  // namespace agon
