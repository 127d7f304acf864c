#pragma once

#include "tournament/choices.h"

namespace agon {

struct TuningChoices {
  std::vector<Parameter> parameters;
  bool environment = false;  // has those that the spec does not name
  std::optional<std::int64_t> games;
  std::optional<std::int64_t> confirm_seeds;
};

// The first bot of `choices` is tuned, and any others are a field for it to play against. Throws
// bad input with the cause and the fix.
Definition define_tuning(Choices choices, const TuningChoices& asked, Games games);

// The definition's tuning with the budgets that are asked for, which may only grow.
Tuning with_budget(const Definition& definition, const TuningChoices& asked);

// How many seeds the confirmation of the present budget is to have.
std::int64_t seeds_to_confirm(const Tuning& tuning);

}  // namespace agon
