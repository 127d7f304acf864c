#pragma once

#include <string>
#include <vector>

#include "tournament/definition.h"

namespace agon {

// What the report of a tuning run says. All of it is plain text, with nothing private left in it.
struct TuningPage {
  struct Finding {
    double value = 0;
    bool matters = false;
    double cost = 0;
    std::string remark;
  };

  std::string facts;
  std::string gain;
  std::vector<std::string> cautions;
  std::string spec;
  std::string values;
  std::vector<Finding> parameters;
  std::string failures;
  std::vector<std::string> failure_examples;
};

// One page without scripts, with a plot of each parameter over the definition's rounds.
std::string tuning_html(const Definition& definition, const TuningPage& page);

}  // namespace agon
