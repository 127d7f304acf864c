#pragma once

#include "profile/gate.h"
#include "tournament/choices.h"

namespace agon {

// For a terminal; with the change since `earlier`, unless that is null.
std::string profile_text(const Definition& definition, const Choices& choices,
                         const Profile& profile, const Profile* earlier);

// A line for each check, or nothing if there are none.
std::string gate_text(const Gate& gate);

}  // namespace agon
