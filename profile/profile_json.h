#pragma once

#include "profile/gate.h"
#include "runtime/files.h"
#include "runtime/json.h"

namespace agon {

// With the change since `earlier`, unless that is null.
Json profile_json(const Profile& profile, const Profile* earlier, const Gate& gate);

// Reads back the workload, the speed, the phases and any instructions. Throws bad input for any
// other file.
Profile read_profile(const Path& path);

}  // namespace agon
