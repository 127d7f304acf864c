#pragma once

#include <string>
#include <string_view>

#include "replay/replay.h"
#include "runtime/files.h"

// The .agr file, which docs/replays.md describes.
namespace agon {

std::string agr_text(const Replay& replay);

struct AgrContents {
  Replay replay;
  // Kept apart from other damage, so that verifying an altered file can still name the bad tick.
  bool checksum_holds = false;

  // Throws bad input if the checksum does not hold.
  void require_unaltered() const;
};

// Throws bad input for text that is incomplete, malformed or of a newer format.
AgrContents parse_agr(std::string_view text, Games games);

}  // namespace agon
