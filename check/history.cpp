#include "check/history.h"

#include <zstd.h>

#include "check/digest.h"
#include "runtime/actions.h"

namespace agon {
namespace {

constexpr int compression_level = 12;
constexpr std::size_t block_limit = 256 * mebibyte;

// Visits the bytes of a tape seat by seat, then field by field, then tick by tick. In that order
// most repeat the one before.
void for_each_place(const Simulation& simulation, std::size_t tape_bytes, auto visit) {
  const Type& action = *simulation.game().action_type;
  const std::vector<std::size_t> offsets = field_offsets(action);
  const std::size_t tick_bytes = simulation.seats() * action.size;
  for (std::size_t seat = 0; seat < tick_bytes; seat += action.size) {
    for (const std::size_t offset : offsets) {
      for (std::size_t at = seat + offset; at < tape_bytes; at += tick_bytes) visit(at);
    }
  }
}

}  // namespace

void HistoryWriter::add(const MatchStart& start, Tape actions) {
  std::string part;
  for_each_place(simulation_, actions.size(), [&](std::size_t at) { part += actions[at]; });
  put_sized(actions_, part);

  part.clear();
  changes_.restart();
  for_each_state(simulation_, start, actions, [&](int /*tick*/) {
    const Value state = simulation_.snapshot();
    changes_.add(state, part);
    note_lengths(state, longest);
    return true;
  });
  put_sized(states_, part);
}

std::string HistoryWriter::packed() const {
  const std::string bytes = actions_ + states_;
  if (bytes.size() > block_limit)
    throw bad_input("a match is too long for a baseline. Lower the setting max_ticks.");
  std::string packed(ZSTD_compressBound(bytes.size()), '\0');
  const std::size_t size =
      ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), compression_level);
  if (ZSTD_isError(size) != 0)
    throw machine_failed("cannot compress the baseline: {}.", ZSTD_getErrorName(size));
  return packed.substr(0, size);
}

History::History(const HistoryBlock& block) : first_(block.first) {
  const std::string& packed = block.packed;
  const std::size_t size = ZSTD_getFrameContentSize(packed.data(), packed.size());
  if (size <= block_limit) bytes_.resize(size);
  if (size > block_limit ||
      ZSTD_decompress(bytes_.data(), size, packed.data(), packed.size()) != size)
    throw damaged_baseline("a block cannot be decompressed");
  ByteReader reader(bytes_);
  for (int index = 0; index < block.count; ++index) actions_.push_back(reader.sized());
  for (int index = 0; index < block.count; ++index) states_.push_back(reader.sized());
}

std::string History::actions(int match, int ticks, const Simulation& simulation) const {
  const Type& action = *simulation.game().action_type;
  const std::string_view stored = actions_[match - first_];
  const std::size_t count = static_cast<std::size_t>(ticks) * simulation.seats();
  if (stored.size() != count * field_offsets(action).size())
    throw damaged_baseline("it does not hold an action for each seat and tick");
  std::string tape(count * action.size, '\0');
  std::size_t next = 0;
  for_each_place(simulation, tape.size(), [&](std::size_t at) { tape[at] = stored[next++]; });
  if (!ActionRange(action).holds(tape)) throw damaged_baseline("an action is not valid");
  return tape;
}

}  // namespace agon
