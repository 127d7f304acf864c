#pragma once

#include "tournament/held_files.h"

namespace agon {

// Watches the kept bots of a command that is no run, such as a single match, as a run would. A copy
// that misses a file or reads a changed original is not the bot that was kept, so its play must not
// be taken for that bot's. Other bots are left alone.
class KeptWatch {
 public:
  // Gives the definition's kept bots their watches, so it must not be played after this has gone.
  explicit KeptWatch(Definition& definition);

  // Throws bad input if what they have read so far shows that one is not frozen.
  void require_frozen();

 private:
  Definition held_;
  std::optional<HeldFiles> files_;
};

}  // namespace agon
