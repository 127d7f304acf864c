#pragma once

#include <string>

#include "runtime/error.h"
#include "runtime/json.h"
#include "stats/sequential_test.h"

namespace agon {

// Why the games are no evidence, and what to do about it.
std::string defect_sentences(Defect defect, std::string_view candidate, std::string_view baseline);

Json verdict_json(const Verdict& verdict);

// The figures, then one sentence.
std::string verdict_text(const Verdict& verdict, std::string_view candidate,
                         std::string_view baseline);

// "H1: new is stronger than old."
std::string verdict_sentence(const Verdict& verdict, std::string_view candidate,
                             std::string_view baseline);

// "LLR 1.20 (-2.94, 2.94) after 300 seeds, lead 12.1 ±20.4 Elo".
std::string evidence_line(const Verdict& verdict);

// "H0: a lead of 0; H1: of 5 normalized Elo".
std::string hypotheses_line(const TestPlan& plan);

ExitCode exit_code_of(const Verdict& verdict);

}  // namespace agon
