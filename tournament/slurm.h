#pragma once

#include <span>
#include <string>

#include "tournament/definition.h"

namespace agon {

struct SlurmJobs {
  std::string array;
  std::string merge;
  Path folder;  // the shards and Slurm's logs
};

// Submits a job array with a task for each shard, and a job that then merges them into `out`.
// `sbatch_options` go to both, except --array. If either is refused, nothing is left queued or on
// disk.
SlurmJobs submit_to_slurm(const Definition& definition, int tasks, const Path& out,
                          std::span<const std::string> sbatch_options, std::optional<int> jobs);

}  // namespace agon
