#include "tournament/workers/probing_player.h"

#include "tournament/held_files.h"

namespace agon {
namespace {

class ProbingPlayer final : public MatchPlayer {
 public:
  ProbingPlayer(const Workload& workload, std::unique_ptr<MatchPlayer> player)
      : tuning_(*workload.definition.tuning),
        probes_(tuning_, workload.definition.seed),
        matches_per_seed_(Schedule(workload.definition).matches_per_seed()),
        bots_(watched_bots(workload.definition, workload.files)),
        player_(std::move(player)) {}

  [[nodiscard]] bool can_stall() const override { return player_->can_stall(); }

  void play(MatchRecord& record) override {
    const ProbeSchedule::Place place = probes_.place_of(record.number / matches_per_seed_);
    if (std::exchange(first_seed_, place.first_seed) != place.first_seed) {
      const Probe probe = probes_.probe_at(place);
      specs_ = {tuning_.spec_with(probe[0]), tuning_.spec_with(probe[1])};
    }
    for (const int bot : record.bots) {
      const std::optional<int> side = tuning_.side_of(bot);
      if (!side || bots_[bot].spec == specs_[*side]) continue;
      bots_[bot].spec = specs_[*side];
      replace_bot(bot, bots_[bot]);
    }
    player_->play(record);
  }

  void replace_bot(int index, const Entrant& bot) override { player_->replace_bot(index, bot); }

 private:
  const Tuning& tuning_;
  ProbeSchedule probes_;
  std::int64_t matches_per_seed_;
  std::vector<Entrant> bots_;
  std::unique_ptr<MatchPlayer> player_;
  std::int64_t first_seed_ = -1;  // of the probe that `specs_` are of
  std::array<std::string, 2> specs_;
};

}  // namespace

std::unique_ptr<MatchPlayer> probing_player(const Workload& workload,
                                            std::unique_ptr<MatchPlayer> player) {
  return std::make_unique<ProbingPlayer>(workload, std::move(player));
}

}  // namespace agon
