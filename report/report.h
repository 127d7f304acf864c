#pragma once

#include <string>
#include <vector>

#include "tournament/standings.h"

namespace agon {

struct ReportPlan {
  int replay_mb = 4;                   // the room for recorded matches
  std::vector<std::int64_t> matches;   // recorded whatever the room
  std::vector<std::int64_t> reviewed;  // those of them whose blunders are marked
  bool no_logs = false;
  bool show_private = false;
};

// The standings in words, as the terminal has them.
struct ReportRemarks {
  std::string cautions;
  std::string neighbours;
  // Of a sequential test.
  std::string verdict;
  std::string hypotheses;
  std::string evidence;

  struct Row {
    std::string lead_on_next;
    std::string stronger_than;
  };
  std::vector<Row> rows;  // by place
};

struct Report {
  std::string html;
  std::int64_t recorded = 0;
  std::int64_t left_out = 0;  // matches that more room would have let in
  std::string warning;        // also on the page, if matches no longer end as recorded
};

// One page that needs no other file. The same run and plan give the same bytes.
Report make_report(RunReader& run, const Standings& standings, const ReportRemarks& remarks,
                   const ReportPlan& plan);

}  // namespace agon
