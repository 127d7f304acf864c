#include "report/folders.h"

#include <cctype>
#include <cstdlib>
#include <map>

namespace agon::report {
namespace {

bool in_name(unsigned char letter) {
  return std::isalnum(letter) != 0 || letter >= 0x80 || letter == '_' || letter == '-' ||
         letter == '.';
}

// A folder that ends with a slash stands for any one of its subfolders.
void replace_folder(std::string& text, std::string_view folder, std::string_view with) {
  for (std::size_t at = text.find(folder); at != std::string::npos;
       at = text.find(folder, at + 1)) {
    std::size_t end = at + folder.size();
    while (folder.ends_with('/') && in_name(text[end])) ++end;
    // A path may follow a short option, as in -I/path, and may end a sentence.
    const bool starts = at == 0 || !in_name(text[at - 1]) || (at > 1 && text[at - 2] == '-');
    const bool ends = !in_name(text[text[end] == '.' ? end + 1 : end]);
    if (starts && ends) text.replace(at, end - at, with);
  }
}

}  // namespace

std::string without_folders(std::string text, std::span<const Entrant> bots) {
  // In this order a folder comes before those that hold it. Someone else may have played the run.
  std::map<std::string, std::string_view, std::greater<>> folders{
      {"/root", "~"}, {"/home/", "~"}, {"/Users/", "~"}};
  const auto add = [&](const Path& folder, std::string_view with) {
    const Path plain = (folder / "").lexically_normal().parent_path();
    if (plain.is_absolute() && plain.has_filename()) folders.emplace(plain, with);
  };
  for (const Entrant& bot : bots) add(bot.folder, ".");
  if (const char* home = std::getenv("HOME")) add(home, "~");
  for (const auto& [folder, with] : folders) replace_folder(text, folder, with);
  return text;
}

}  // namespace agon::report
