#pragma once

#include <span>

#include "runtime/files.h"
#include "runtime/game.h"

namespace agon {

// Joins all the shards of one run, given in any order, into a new file. Throws bad input, and
// writes nothing, if a shard is missing, repeated, unfinished or of another run, which includes one
// that was played with other files or another game.
void merge_shards(std::span<const Path> shards, const Path& out, Games games);

}  // namespace agon
