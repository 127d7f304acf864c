#pragma once

#include "check/report.h"

namespace agon {

// JUnit XML with a suite for each tournament file and a case for each match.
std::string junit_text(std::span<const CheckReport> reports, std::span<const CheckError> errors);

}  // namespace agon
