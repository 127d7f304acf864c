#include "games/trek/server/bot_crew.h"

#include "bots/redactor.h"
#include "games/trek/server/log.h"

namespace agon::galaxy {

BotCrew::BotCrew(Round& round, std::span<const Entrant> bots, const BotLimits& limits,
                 Seed match_seed)
    : round_(round), match_seed_(match_seed) {
  for (const Entrant& bot : bots) {
    const int ship = round.join(name_from(bot.name, "bot"), Round::Pilot::bot);
    const bool seated = attempt([&] {
      members_.push_back(
          {ship, std::make_unique<live::BotHost>(round.simulation(), bot, limits,
                                                 live::BotHost::Purpose::join_once_loaded)});
    });
    if (!seated) round.leave(ship);
  }
}

bool BotCrew::attend(Member& member) {
  live::BotHost& host = *member.host;
  if (!member.aboard || host.busy()) return false;
  if (const std::optional<Fault>& fault = host.fault()) {
    log_line(fmt::format("bot '{}' left ship {}: {}: {}", host.entrant().name, member.ship,
                         name_of(fault->kind), fault->detail));
    round_.leave(member.ship);
    member.aboard = false;
    return false;
  }
  if (!std::exchange(member.started, true)) {
    host.start(round_.simulation(), member.ship, bot_seed(match_seed_, member.ship),
               round_.number(), round_.names());
    return false;
  }
  if (const std::optional<int> question = std::exchange(member.question, std::nullopt)) {
    round_.order(member.ship, std::bit_cast<trek::Action>(host.answer_to(*question).value_or(0)));
  }
  return true;
}

void BotCrew::take_orders() {
  for (Member& member : members_) attend(member);
}

void BotCrew::ask() {
  for (Member& member : members_) {
    if (!attend(member) || !round_.simulation().acting().contains(member.ship)) continue;
    member.question = round_.tick();
    member.host->ask(round_.simulation(), round_.tick(), {}, round_.tick());
  }
}

bool BotCrew::wind_up() {
  Placings placings;
  place_seats(round_.simulation(), {}, placings);
  bool done = true;
  for (Member& member : members_) {
    if (!member.host->busy() && std::exchange(member.started, false)) {
      member.host->end(round_.simulation(), placings[member.ship]);
    }
    done = done && !member.started && !member.host->busy();
  }
  return done;
}

std::vector<SeatNotes> BotCrew::notes() const {
  std::vector<SeatNotes> all;
  for (const Member& member : members_) {
    SeatNotes notes{member.host->notes(), member.ship};
    notes.log = Redactor(round_.simulation().game(), {&member.host->entrant(), 1}).log(notes.log);
    if (!notes.log.empty()) all.push_back(std::move(notes));
  }
  return all;
}

}  // namespace agon::galaxy
