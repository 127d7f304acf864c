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

std::string report_text(const CheckReport& report);
Json reports_json(std::span<const CheckReport> reports, std::span<const CheckError> errors);
// A suite for each tournament file and a case for each match.
std::string junit_text(std::span<const CheckReport> reports, std::span<const CheckError> errors);

}  // namespace agon
