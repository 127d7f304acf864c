#pragma once

#include <span>

#include "check/check.h"
#include "runtime/error.h"
#include "runtime/json.h"

// What a check found, for people and for programs.
namespace agon {

// A tournament file that got no verdict.
struct CheckError {
  Path file;
  Error error;
};

// "greedy v random".
std::string lineup_text(const Definition& definition, const Fixture& match);

// One line: the tick, and the field or else the cause. Both are safe for a terminal.
std::string failure_headline(const CheckReport& report, const CheckFailure& failure);
// Indented lines: the cause, and the commands that show the match.
std::string failure_details(const CheckReport& report, const CheckFailure& failure);

std::string report_text(const CheckReport& report);
Json reports_json(std::span<const CheckReport> reports, std::span<const CheckError> errors);

}  // namespace agon
