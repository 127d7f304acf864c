#pragma once

#include <vector>

#include "runtime/files.h"

namespace agon {

inline constexpr std::size_t folder_limit_bytes = 512 * mebibyte;
inline constexpr std::size_t folder_limit_entries = 20'000;

// Throws bad input if a bot's folder with that much in it is past the limits.
void require_folder_fits(std::size_t entries, std::size_t bytes);

// The files, folders and links below a bot's folder, sorted. Links are never followed. Throws bad
// input if the folder is past the limits.
std::vector<std::filesystem::directory_entry> entries_below(const Path& folder);

// With its links followed, as far as it exists and can be read.
Path real_path(const Path& path);

// Whether `path` is `folder` or lies below it. Both are absolute and normal.
bool lies_within(const Path& path, const Path& folder);

// A new, empty folder, which is deleted once this process and its workers are gone, however they
// end.
Path new_scratch_folder();
// Whether the path is in one of those.
bool is_scratch(const Path& path);

}  // namespace agon
