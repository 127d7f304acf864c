#include "python/sample_reader.h"

#include <cstring>

#include "replay/playback.h"
#include "runtime/no_state.h"
#include "runtime/opponents.h"
#include "runtime/text.h"

namespace agon::python {
namespace {

std::unique_ptr<Simulation> simulation_for(const Definition& definition) {
  if (!definition.has_states()) throw needs_state();
  return definition.simulate();
}

}  // namespace

SampleReader::SampleReader(const Path& path, Games games, std::string_view observation,
                           std::span<const std::string> bots)
    : run_(path, games),
      simulation_(simulation_for(definition())),
      observer_(*simulation_, observation),
      chosen_(definition().bots.size(), bots.empty()) {
  for (const std::string& name : bots)
    chosen_[&choose_named("bot", name, definition().bots) - definition().bots.data()] = true;
  run_.rewind(Reading::results);
}

std::size_t SampleReader::read(const SampleBatch& batch) {
  const ActionSpace& actions = observer_.actions();
  std::uint16_t* places = batch.action;
  std::size_t count = 0;
  for (; count < batch.facts.size() && (!unread_.empty() || next_tick()); ++count) {
    const int seat = *unread_.begin();
    unread_.remove(seat);
    const LegalActions* legal = simulation_->legal(seat);
    const void* view = simulation_->view(seat).data();
    observer_.observe(view, seat, batch.observation + count * observer_.bytes());
    observer_.mask(view, seat, legal, batch.mask + count * actions.mask_size());
    ActionBits action = 0;
    const auto bytes = replay_.action(tick_, seat);
    std::memcpy(&action, bytes.data(), replay_.game->action_type->size);
    for (const ActionRange::Part& part : actions.parts())
      *places++ = ActionSpace::place_in(action, part);
    batch.facts[count] = facts_[seat];
    batch.facts[count].tick = tick_;
  }
  return count;
}

// A seat that forfeits has chosen nothing, and in some games nobody moves in that tick.
Seats SampleReader::choosing() const {
  if (tick_ == replay_.ticks) return {};
  const Game& game = simulation_->game();
  Seats seats = simulation_->acting() & wanted_;
  for (const Forfeit& forfeit : replay_.forfeits) {
    if (forfeit.tick == tick_ && (game.takes_turns || game.has_illegal_actions)) return {};
    if (forfeit.tick <= tick_) seats.remove(forfeit.seat);
  }
  return seats;
}

bool SampleReader::next_tick() {
  while (!ended_ && unread_.empty()) {
    if (tick_ < replay_.ticks) {
      const bool stepped = advance(*simulation_, replay_, tick_, tick_ + 1) > tick_;
      if (!stepped || (++tick_ == replay_.ticks && simulation_->hash() != replay_.hash)) {
        throw bad_input("{}: match {} no longer ends as recorded. Use the build that played it.",
                        run_.path().string(), facts_[0].match);
      }
    } else {
      ended_ = !next_match();
    }
    if (!ended_) unread_ = choosing();
  }
  return !ended_;
}

bool SampleReader::next_match() {
  const MatchRecord* record = nullptr;
  for (wanted_ = {}; wanted_.empty();) {
    record = run_.next();
    if (record == nullptr) return false;
    for (int seat = 0; seat < record->bots.size(); ++seat) {
      if (chosen_[record->bots[seat]]) wanted_.add(seat);
    }
  }
  unpack_replay(definition(), *record, replay_);
  rewind(*simulation_, replay_);
  tick_ = 0;
  for (int seat = 0; seat < replay_.seats(); ++seat) {
    const Placing& own = record->placings[seat];
    const auto order = [&](int other) { return record->placings[other].rank <=> own.rank; };
    facts_[seat] = {.match = record->number,
                    .score = own.score,
                    .outcome = lead_over_opponents(*simulation_, seat, order),
                    .bot = static_cast<std::int16_t>(record->bots[seat]),
                    .seat = static_cast<std::uint8_t>(seat),
                    .rank = static_cast<std::uint8_t>(own.rank)};
  }
  return true;
}

}  // namespace agon::python
