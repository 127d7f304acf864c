#pragma once

#include "report/tuning_page.h"
#include "tournament/run.h"
#include "tournament/store/run_reader.h"

// What the commands show of a tuning run.
namespace agon {

// Plays what is missing, and shows meanwhile where each value is heading.
void play_and_show_values(Run& run, std::optional<int> jobs);

void print_tuning(RunReader& run, bool json);

TuningPage tuning_page_of(RunReader& run, const Redactor& redactor, bool with_details);

}  // namespace agon
