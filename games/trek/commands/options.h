#pragma once

#include "command/command.h"
#include "games/trek/server/master.h"

// The options of the commands for playing trek together.
namespace agon {

// The game's name, which must be trek, and where its files are.
void declare_place_options(Options& options, galaxy::PlaceChoices& choices);

// What only counts when a master starts.
void declare_house_options(Options& options, galaxy::HouseRules& rules,
                           galaxy::PlaceChoices& choices);

}  // namespace agon
