#include "tournament/run.h"

#include <chrono>

#include "os/files.h"
#include "os/interrupt.h"
#include "os/program.h"
#include "os/waiting.h"
#include "runtime/error.h"
#include "runtime/text.h"
#include "tournament/same_play.h"
#include "tournament/sharing.h"
#include "tournament/store/log_copy.h"
#include "tournament/store/run_reader.h"
#include "tournament/workers/pool.h"

namespace agon {
namespace {

constexpr auto commit_time = std::chrono::milliseconds(250);

// Another shard's bots may have written a file first, and only play shows that these write it too.
void check_before_play(const Definition& definition, HeldFiles& files) {
  if (files.is_in_doubt() && definition.shard.count == 1) files.require_unchanged();
}

const Path& created(const Path& path, Definition& definition, HeldFiles& files) {
  check_new_run(path, definition, files);
  files.take_news();
  create_run(path, definition);
  return path;
}

class Recorder final : public MatchListener {
 public:
  Recorder(RunWriter& writer, const PlayOptions& options, std::int64_t total,
           std::function<bool()> store_files)
      : writer_(writer),
        options_(options),
        store_files_(std::move(store_files)),
        progress_{0, total} {}

  [[nodiscard]] bool finished() const { return decided_at_ || progress_.stored == progress_.total; }
  [[nodiscard]] std::optional<std::int64_t> decided_at() const { return decided_at_; }
  [[nodiscard]] std::int64_t stored() const { return progress_.stored; }

  void expect(std::int64_t total) { progress_.total = total; }

  void count(const MatchRecord& record) {
    ++progress_.stored;
    if (options_.stopping_rule != nullptr && !decided_at_)
      decided_at_ = options_.stopping_rule->add(record);
  }

  bool on_match(const MatchRecord& record) override {
    writer_.add(record);
    count(record);
    uncommitted_ = true;
    return !decided_at_;
  }

  void on_pulse() override {
    // Files are committed at once: a run that held a bot's own output could not be resumed.
    if (store_files_() || (uncommitted_ && Clock::now() - committed_ >= commit_time)) {
      writer_.commit();
      committed_ = Clock::now();
      uncommitted_ = false;
    }
    writer_.checkpoint_if_due();
    if (options_.on_progress) options_.on_progress(progress_);
  }

 private:
  RunWriter& writer_;
  const PlayOptions& options_;
  std::function<bool()> store_files_;
  RunProgress progress_;
  std::optional<std::int64_t> decided_at_;
  bool uncommitted_ = false;
  Clock::time_point committed_ = Clock::now();
};

void hide_from_others(const Path& run) {
  namespace fs = std::filesystem;
  for (const Path& file : {run, log_path(run)}) {
    if (is_there(file))
      permissions(file, fs::perms::group_all | fs::perms::others_all, fs::perm_options::remove);
  }
}

}  // namespace

void check_new_run(const Path& path, Definition& definition, HeldFiles& files) {
  require_new_file(path);
  const Schedule within_limits(definition);
  hold_bots(definition, files, path);
  try_out_bots(definition, &files);
  check_before_play(definition, files);
}

Run::Run(const Path& path, Definition definition, Games games)
    : path_(path),
      games_(games),
      definition_(std::move(definition)),
      writer_(created(path, definition_, files_)) {}

Run::Run(const Path& path, Games games, std::optional<std::int64_t> seeds)
    : path_(path), games_(games), writer_(path) {
  take_up([&](RunReader& /*stored*/) {
    if (seeds && definition_.tuning)
      throw bad_input("{} is a tuning run. Extend it with --games.", path.string());
    if (seeds && *seeds < definition_.seeds) {
      throw bad_input("{} already has {} seeds, and --seeds is the new total. Give {} or more.",
                      path.string(), definition_.seeds, definition_.seeds);
    }
    definition_.seeds = seeds.value_or(definition_.seeds);
  });
}

Run::Run(const Path& path, Games games, const Newcomers& newcomers)
    : path_(path), games_(games), writer_(path) {
  try {
    take_up([&](RunReader& stored) { add_newcomers(definition_, newcomers, stored); });
  } catch (const ChangedCommand& change) {
    throw with_ways_to_add(change, definition_);
  }
}

void Run::take_up(const std::function<void(RunReader&)>& change) {
  std::optional<RunReader> stored(std::in_place, path_, games_);
  definition_ = stored->definition();
  change(*stored);
  const Schedule within_limits(definition_);
  follow_moved_folders(definition_, path_);
  follow_kept_copies(definition_);
  hold_bots(definition_, files_, path_);
  check_before_play(definition_, files_);
  require_same_play(*stored, definition_);
  try_out_bots(definition_, &files_);
  check_before_play(definition_, files_);
  const bool is_redefined = definition_text(definition_) != definition_text(stored->definition());
  if (holds_secrets(definition_) && !holds_secrets(stored->definition())) hide_from_others(path_);
  files_.take_news();
  // A reader would keep the writer waiting.
  stored.reset();
  if (is_redefined) {
    writer_.redefine(definition_);
    writer_.commit();
  }
}

void Run::retune(const Tuning& tuning) {
  *definition_.tuning = tuning;
  definition_.seeds = tuning.seeds();
  writer_.redefine(definition_);
  writer_.commit();
}

bool Run::store_file_versions() {
  if (!files_.take_news()) return false;
  writer_.redefine(definition_);
  return true;
}

void Run::play(const PlayOptions& options) {
  try {
    play_missing(options);
  } catch (const Error& error) {
    throw Error(error.code(),
                fmt::format("{}\nNo unfinished match was scored. Go on with: {} resume {}",
                            error.what(), program_name(), shell_word(path_.string())));
  }
}

void Run::play_missing(const PlayOptions& options) {
  Schedule schedule(definition_);
  const Shard shard = definition_.shard;
  std::int64_t total = schedule.matches_in(shard);
  Recorder recorder(writer_, options, total - schedule.dropped(),
                    [this] { return store_file_versions(); });
  writer_.add_missing_causes(games_);
  std::vector<bool> stored;
  RunReader(path_, games_).for_each(Reading::results, [&](const MatchRecord& record) {
    stored.resize(record.number / shard.count + 1);
    stored.back() = true;
    recorder.count(record);
  });

  std::int64_t first = 0;  // of the matches that the workers are given
  const auto fixture_at = [&](std::int64_t position) -> std::optional<Fixture> {
    position += first;
    if (position < std::ssize(stored) && stored[position]) return std::nullopt;
    if (schedule.dropped() > 0 && schedule.seats_retired_bot(position)) return std::nullopt;
    return schedule[position * shard.count + shard.index];
  };
  const auto finish = [&] {
    files_.update();
    store_file_versions();
    writer_.finish();
  };
  recorder.on_pulse();
  try {
    if (recorder.finished()) files_.require_unchanged();
    do {
      if (!recorder.finished()) {
        play_matches({definition_, total - first, fixture_at, {}, options.jobs, {}, &files_},
                     recorder);
      }
      if (!recorder.finished() || !options.on_all_stored) break;
      options.on_all_stored();
      schedule = Schedule(definition_);
      first = std::exchange(total, schedule.matches());
      recorder.expect(total);
    } while (first < total);
  } catch (const Error&) {
    finish();
    throw;
  }
  if (recorder.decided_at()) writer_.drop_matches_from(*recorder.decided_at());
  finish();
  if (recorder.finished()) return;
  throw Error(ExitCode::interrupted, fmt::format("interrupted with {} stored.",
                                                 counted(recorder.stored(), "match", "matches")));
}

}  // namespace agon
