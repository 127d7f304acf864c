#pragma once

#include "stats/outcomes.h"

namespace agon {

// Elo ratings under a weak prior, with intervals that take each seed as one piece of evidence.
Ratings fit_bradley_terry(const Outcomes& outcomes);

}  // namespace agon
