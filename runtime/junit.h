#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

// Test reports in the JUnit XML that CI services show. Any text is safe in them.
namespace agon {

struct JUnitCase {
  // A failure is a verdict. An error kept the case from getting one.
  enum Outcome { passed, failed, error };

  std::string name;
  Outcome outcome = passed;
  std::string type;     // the kind of failure, if there are several
  std::string message;  // for a case that passed, this is its output
  std::string details;  // lines to follow the message
};

struct JUnitSuite {
  std::string name;
  std::vector<JUnitCase> cases;
};

std::string junit_text(std::string_view name, std::span<const JUnitSuite> suites);

}  // namespace agon
