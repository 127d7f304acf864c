#include "tournament/folder_listings.h"

#include <algorithm>
#include <optional>

#include "runtime/checksum.h"
#include "runtime/text.h"

namespace agon {
namespace {

// Each name takes eight digits and a space.
constexpr std::size_t listed_name_bytes = 9;
constexpr std::size_t listing_limit_bytes = 5'000 * listed_name_bytes;
// Stands for a listing past the limit, or of a folder that cannot be read.
constexpr std::string_view any_names = "any";

std::string listed_name(const Path& file) {
  return fmt::format("{:08x} ", static_cast<std::uint32_t>(checksum(file.filename().native())));
}

std::string listing_key(const Path& file) {
  return (file.has_parent_path() ? file.parent_path().native() : ".") + "//";
}

bool has_name(const std::string& listing, const std::string& name) {
  return listing == any_names || listing.find(name) != std::string::npos;
}

bool add_name(std::string& listing, const std::string& name) {
  if (has_name(listing, name)) return false;
  listing += name;
  if (listing.size() > listing_limit_bytes) listing = any_names;
  return true;
}

// The file, or the nearest folder above it, that is in a listed folder.
std::optional<Path> listed_part(const FileVersions& versions, Path file) {
  for (; file.has_filename() && file.filename() != ".."; file = file.parent_path()) {
    if (versions.contains(listing_key(file))) return file;
  }
  return std::nullopt;
}

}  // namespace

bool is_listing(const std::string& key) { return key.ends_with("//"); }

bool list_folder_of(FileVersions& versions, const Path& command_folder, const Path& file) {
  const auto [entry, is_new] = versions.try_emplace(listing_key(file));
  if (!is_new) return false;
  std::string& listing = entry->second;
  std::error_code error;
  std::filesystem::directory_iterator next(command_folder / file.parent_path(), error);
  for (; next != end(next) && listing.size() <= listing_limit_bytes; next.increment(error))
    listing += listed_name(next->path());
  if (error || listing.size() > listing_limit_bytes) listing = any_names;
  return true;
}

bool add_to_listing(FileVersions& versions, const Path& file) {
  const std::optional<Path> part = listed_part(versions, file);
  return part && add_name(versions[listing_key(*part)], listed_name(*part));
}

bool was_absent(const FileVersions& versions, const Path& file) {
  const std::optional<Path> part = listed_part(versions, file);
  return part && !has_name(versions.at(listing_key(*part)), listed_name(*part));
}

void join_listings(std::string& listing, const std::string& more) {
  if (more == any_names) listing = more;
  if (more == listing) return;
  for (std::size_t at = 0; at < more.size(); at += listed_name_bytes)
    add_name(listing, more.substr(at, listed_name_bytes));
}

}  // namespace agon
