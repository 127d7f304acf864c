#pragma once

#include <optional>
#include <string>

#include "runtime/files.h"

namespace agon {

// "carol" for carol.zip or carol.tar.gz. Nothing if the name is not that of an archive.
std::optional<std::string> archive_stem(const Path& file);

// Unpacks an archive that is not trusted into an empty folder, and writes nowhere else. Throws bad
// input if it is damaged, names a path outside the folder, or holds more than a bot's folder may.
void unpack_archive(const Path& file, const Path& folder);

}  // namespace agon
