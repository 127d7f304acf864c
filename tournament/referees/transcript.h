#pragma once

#include "replay/verify.h"
#include "tournament/record.h"

// Verifies relayed matches by feeding their transcripts to the referee again. No bot is started.
namespace agon::referees {

class TranscriptVerifier {
 public:
  // `spec` is the referee as the user names it, since a run's own could be any program. Throws bad
  // input unless it is a relay referee.
  explicit TranscriptVerifier(std::string_view spec);

  // Whether the referee says again what the transcript has it say.
  [[nodiscard]] std::optional<Mismatch> verify(std::string_view transcript) const;
  // Also whether the record follows from its transcript.
  [[nodiscard]] std::optional<Mismatch> verify(const Definition& definition,
                                               const MatchRecord& record) const;

 private:
  Definition named_;
};

// Throws bad input, which says what is possible, for a run that cannot be verified as it is asked.
void require_verifiable(const Definition& definition, bool referee_is_named);

bool is_transcript(const Path& file);
std::string read_transcript(const Path& file);

}  // namespace agon::referees
