#pragma once

#include <string>

#include "tournament/definition.h"

// A program may look for a file without opening it, as Python does for a module. So a command's
// record also tells which names its folders held. A folder's listing has the key "FOLDER//", and
// holds only a short checksum of each name. All files here go by their keys in the record.
namespace agon {

bool is_listing(const std::string& key);

// Lists the folder that `file` is in, unless that is done. Returns whether the record changed.
bool list_folder_of(FileVersions& versions, const Path& command_folder, const Path& file);

// Counts the file as having been there. Returns whether the record changed.
bool add_to_listing(FileVersions& versions, const Path& file);

// Whether the file, or a folder on the way to it, is known not to have been there.
bool was_absent(const FileVersions& versions, const Path& file);

void join_listings(std::string& listing, const std::string& more);

}  // namespace agon
