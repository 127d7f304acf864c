#include "tournament/slurm.h"

#include <cstdlib>

#include "os/files.h"
#include "os/fork.h"
#include "os/process.h"
#include "os/this_process.h"
#include "runtime/error.h"
#include "runtime/text.h"
#include "tournament/run.h"
#include "tournament/store/run_writer.h"

namespace agon {
namespace {

// Returns what it prints, and passes its complaints on to the user.
std::string run_slurm_command(const std::vector<std::string>& words) {
  constexpr auto patience = std::chrono::milliseconds(50);
  // The variable would make an array of the merge job too.
  CommandLine command{{"env", "-u", "SBATCH_ARRAY_INX"}, std::filesystem::current_path()};
  command.words.insert(command.words.end(), words.begin(), words.end());
  Process process({command});
  process.input = Descriptor();
  std::string output;
  while (process.output || process.errors) {
    process.wait_for_output(patience);
    output += read_ready(process.output);
    fmt::print(stderr, "{}", read_ready(process.errors));
  }
  while (!process.wait_status(patience)) continue;
  if (const int status = *process.wait_status({}); status != 0) {
    throw machine_failed("{} {}. Run this where Slurm is set up, and check the --sbatch options.",
                         words[0], describe_exit(status));
  }
  return std::string(trimmed(output));
}

// The user's options for sbatch. The array's range is agon's to set, so of an --array option only
// the limit on the tasks that run at once is kept.
struct SbatchOptions {
  std::vector<std::string> for_both_jobs;
  std::string throttle;  // such as "%10"

  explicit SbatchOptions(std::span<const std::string> words) {
    if (const char* range = std::getenv("SBATCH_ARRAY_INX")) take_throttle(range);
    for (auto word = words.begin(); word != words.end(); ++word) {
      if ((*word == "--array" || *word == "-a") && word + 1 != words.end()) {
        take_throttle(*++word);
      } else if (word->starts_with("--array=") || word->starts_with("-a")) {
        take_throttle(*word);
      } else {
        for_both_jobs.push_back(*word);
      }
    }
  }

  void take_throttle(std::string_view range) {
    throttle = range.substr(std::min(range.find('%'), range.size()));
  }
};

// As the task's shell works it out.
std::string jobs_for_task(const Definition& definition) {
  const std::string cores = "${SLURM_CPUS_ON_NODE:-1}";
  const int each = definition.cores_per_match();
  if (each == 1) return '"' + cores + '"';
  return fmt::format("$(({0} < {1} ? 1 : {0} / {1}))", cores, each);
}

class Submitter {
 public:
  Submitter(Path folder, std::span<const std::string> options)
      : folder_(std::move(folder)), options_(options) {}

  // The user's options win over agon's own, except for `fixed`. Returns the job's id.
  [[nodiscard]] std::string submit(const std::string& name, const std::string& command,
                                   const std::string& log,
                                   const std::vector<std::string>& fixed) const {
    const Path script = folder_ / (name + ".sh");
    // The standings that each job prints can quote a bot's arguments, so the logs get only errors.
    write_file(script, fmt::format("#!/bin/sh\nexec {} {} >/dev/null\n",
                                   shell_word(own_executable().string()), command));
    std::vector<std::string> words{"sbatch", "--job-name=agon-" + name,
                                   "--chdir=" + folder_.string(), "--output=" + log, "--requeue"};
    words.insert(words.end(), options_.begin(), options_.end());
    words.insert(words.end(), fixed.begin(), fixed.end());
    words.insert(words.end(), {"--parsable", script});
    const std::string reply = run_slurm_command(words);
    return reply.substr(0, reply.find(';'));
  }

 private:
  Path folder_;
  std::span<const std::string> options_;
};

}  // namespace

SlurmJobs submit_to_slurm(const Definition& definition, int tasks, const Path& out,
                          std::span<const std::string> sbatch_options, std::optional<int> jobs) {
  SlurmJobs submitted{.folder = absolute(out) += ".shards"};
  require_new_file(submitted.folder);
  Definition shard = definition;
  HeldFiles files;
  check_new_run(out, shard, files);
  create_directory(submitted.folder);
  try {
    // The shards exist before any task does, so a task's first try and a requeued one both resume.
    for (shard.shard = {0, tasks}; shard.shard.index < tasks; ++shard.shard.index) {
      create_run(submitted.folder / fmt::format("{}.db", shard.shard.index), shard);
    }
    const std::string folder = shell_word(submitted.folder.string());
    const std::string job_count = jobs ? std::to_string(*jobs) : jobs_for_task(definition);
    const SbatchOptions options(sbatch_options);
    const Submitter submitter(submitted.folder, options.for_both_jobs);
    submitted.array = submitter.submit(
        "play", fmt::format("resume {}/\"$SLURM_ARRAY_TASK_ID\".db --jobs {}", folder, job_count),
        "%a.log", {fmt::format("--array=0-{}{}", tasks - 1, options.throttle)});
    // After any ending, so that a failed task is named in the merge's log and no job waits for
    // ever.
    submitted.merge = submitter.submit(
        "merge", fmt::format("merge {}/*.db --out {}", folder, shell_word(absolute(out).string())),
        "merge.log", {"--dependency=afterany:" + submitted.array});
  } catch (const Error&) {
    if (!submitted.array.empty()) run_slurm_command({"scancel", submitted.array});
    remove_all(submitted.folder);
    throw;
  }
  return submitted;
}

}  // namespace agon
