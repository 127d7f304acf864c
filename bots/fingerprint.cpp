#include "bots/entrant.h"
#include "bots/plugin/plugin_bot.h"
#include "runtime/checksum.h"
#include "runtime/text.h"

namespace agon {
namespace {

std::uint64_t add_file(std::uint64_t sum, const Path& file) {
  return checksum(read_bytes(file, "a bot's file", 4096 * mebibyte), sum);
}

}  // namespace

std::string fingerprint(const Entrant& entrant) {
  // A built-in bot may play differently in another release.
  std::uint64_t sum = checksum(kind_of(entrant) == BotKind::built_in ? AGON_VERSION : "");
  if (kind_of(entrant) == BotKind::plugin) sum = add_file(sum, PluginSpec(entrant).library);
  for (const Path& file : entrant.files) sum = add_file(sum, entrant.folder / file);
  return hex(sum);
}

}  // namespace agon
