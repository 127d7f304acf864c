#pragma once

#include "runtime/error.h"

namespace agon {

inline Error damaged_replay(std::string_view flaw) {
  return bad_input("the replay is damaged: {}. Copy or record it again.", flaw);
}

}  // namespace agon
