#pragma once

#include "tournament/referees/referee.h"

// referee:COMMAND, which starts the bots itself, plays one match and prints its result.
namespace agon::referees {

void settle_command(Definition& definition);
std::unique_ptr<Referee> open_command(const Definition& definition, const Launch& launch,
                                      std::span<const Entrant> bots);

// The result of a referee that has finished, with what its log adds. A referee that wrote no log
// file gets all that it printed as its log. For `exits`, see read_engine_log.
RefereeResult collect_result(const Definition& definition, const RefereeProcess& referee,
                             const Path& log, std::span<const std::string> exits = {});

// A script that runs the command in its folder, whatever its words hold, and then `afterwards`.
void write_launcher(const Path& path, const CommandLine& command, std::string_view afterwards = "");

// A scratch folder whose path no referee will cut up.
Path new_plain_folder();

}  // namespace agon::referees
