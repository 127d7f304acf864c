#pragma once

#include "profile/profile.h"
#include "tournament/choices.h"

namespace agon {

// For a terminal; with the change since `earlier`, unless that is null.
std::string profile_text(const Definition& definition, const Choices& choices,
                         const Profile& profile, const Profile* earlier);

}  // namespace agon
