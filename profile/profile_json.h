#pragma once

#include "profile/profile.h"
#include "runtime/files.h"
#include "runtime/json.h"

namespace agon {

// With the change since `earlier`, unless that is null.
Json profile_json(const Profile& profile, const Profile* earlier);

// Reads back the workload, the speed and the phases. Throws bad input for any other file.
Profile read_profile(const Path& path);

}  // namespace agon
