#pragma once

#include "tournament/referees/referee.h"

// relay:COMMAND, for which agon runs the bots and carries lines between them and the referee.
namespace agon::referees {

void settle_relay(Definition& definition);
void prepare_relay(const Definition& definition);
std::unique_ptr<Referee> open_relay(const Definition& definition, const Launch& launch,
                                    std::span<const Entrant> bots);

}  // namespace agon::referees
