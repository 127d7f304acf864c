#pragma once

#include "tournament/held_files.h"
#include "tournament/store/run_reader.h"

namespace agon {

// What is to change in the field of a stored run.
struct Newcomers {
  std::vector<Entrant> bots;
  std::vector<std::string> retiring;  // the names of bots that are to play no more
};

// Adds them to the definition of the stored run. Bots that are in it already are not added twice,
// so that a command that was stopped can be given again. Throws bad input if the run cannot grow.
void add_newcomers(Definition& definition, const Newcomers& newcomers, RunReader& stored);

// The error, with what to do about a bot that is needed as an opponent but has changed.
Error with_ways_to_add(const ChangedCommand& change, const Definition& definition);

}  // namespace agon
