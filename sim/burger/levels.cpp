#include "sim/burger/level.h"

namespace agon::burger {

std::span<const std::string_view, level_count> built_in_level_files() {
  static constexpr std::array<std::string_view, level_count> files{
#include "sim/burger/levels/1.level.inc"
      ,
#include "sim/burger/levels/2.level.inc"
      ,
#include "sim/burger/levels/3.level.inc"
      ,
#include "sim/burger/levels/4.level.inc"
      ,
#include "sim/burger/levels/5.level.inc"
      ,
#include "sim/burger/levels/6.level.inc"
  };
  return files;
}

}  // namespace agon::burger
