#include "tournament/store/log_copy.h"

#include <array>
#include <fstream>

#include "os/files.h"

namespace agon {
namespace {

// Ends the file. It is written last, so a copy that was cut short has none.
struct LogCopyFooter {
  std::int64_t start = 0;
  std::array<char, 8> mark{'a', 'g', 'o', 'n', '-', 'w', 'a', 'l'};
};
static_assert(sizeof(LogCopyFooter) == 16);

}  // namespace

// SQLite follows links before it names its side files.
Path log_path(const Path& run) { return weakly_canonical(absolute(run)) += "-wal"; }

bool append_log_copy(const Path& run, int file, std::int64_t pages_end) {
  if (!append_file_at(file, pages_end, log_path(run))) return false;
  const LogCopyFooter footer{pages_end};
  return write_all(file, {reinterpret_cast<const char*>(&footer), sizeof footer});
}

void restore_log(const Path& run) {
  std::error_code unknown;
  if (exists(log_path(run), unknown) || !uses_log(run)) return;
  std::ifstream file(run, std::ios::binary);
  LogCopyFooter footer;
  const std::int64_t end = file.seekg(-std::streamoff{sizeof footer}, std::ios::end).tellg();
  if (!file.read(reinterpret_cast<char*>(&footer), sizeof footer) ||
      footer.mark != LogCopyFooter().mark || footer.start <= 0 || footer.start > end)
    return;
  std::string log(end - footer.start, '\0');
  if (file.seekg(footer.start).read(log.data(), std::ssize(log))) write_file(log_path(run), log);
}

bool uses_log(const Path& run) {
  // See "File format version numbers" in SQLite's description of its header.
  constexpr int version_offset = 19;
  return std::ifstream(run, std::ios::binary).seekg(version_offset).get() == 2;
}

}  // namespace agon
