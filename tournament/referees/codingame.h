#pragma once

#include "tournament/referees/referee.h"

// codingame:FILE.jar, a fork of a CodinGame referee that has cg-brutaltester's command line.
namespace agon::referees {

inline constexpr std::string_view jar_command = "java -jar ";

std::string codingame_command(std::string_view jar, const Path& folder);
void settle_codingame(Definition& definition);
void prepare_codingame(const Definition& definition);
std::unique_ptr<Referee> open_codingame(const Definition& definition, const Launch& launch,
                                        std::span<const Entrant> bots);

}  // namespace agon::referees
