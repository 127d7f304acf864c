#include "tournament/store/replay_source.h"

#include "os/files.h"
#include "replay/replay_file.h"
#include "runtime/error.h"
#include "runtime/no_state.h"
#include "runtime/text.h"
#include "tournament/store/run_reader.h"

namespace agon {

ReplaySource parse_replay_source(std::string_view text) {
  std::error_code unknown;
  const std::size_t colon = text.rfind(':');
  if (colon == std::string_view::npos || exists(Path(text), unknown))
    return {text, is_database(text)};
  const Path front = text.substr(0, colon);
  const bool names_a_match = !exists(front, unknown) &&
                             front.native().find(':') != std::string::npos &&
                             is_database(text.substr(0, front.native().rfind(':')));
  if (names_a_match || front.extension() == ".agr") {
    throw bad_input(
        "{} ends with a tick, which only `match --from` takes there. Write {}, and add --tick {} "
        "if the command has that option.",
        text, front.string(), text.substr(colon + 1));
  }
  return {front, true, parse_integer("the match", text.substr(colon + 1), 0, match_limit)};
}

Replay load_replay(std::string_view source, Games games) {
  const auto [path, is_run, match] = parse_replay_source(source);
  if (match) {
    RunReader run(path, games);
    if (!run.definition().has_states()) throw needs_state();
    return run.replay(*match);
  }
  if (is_run)
    throw bad_input("{0} is a whole run. Name one of its matches, as in {0}:0.", path.string());
  ReplayFile contents = read_replay_file(path, games);
  try {
    contents.require_sound();
  } catch (const Error& error) {
    throw error.within(path.string());
  }
  return std::move(contents.replay);
}

}  // namespace agon
