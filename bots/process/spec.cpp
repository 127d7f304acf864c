#include "bots/process/spec.h"

#include "bots/process/submission.h"
#include "runtime/text.h"

namespace agon {
namespace {

std::string after_prefix(const Entrant& entrant) {
  return entrant.spec.substr(entrant.spec.find(':') + 1);
}

}  // namespace

bool is_submission(const Entrant& entrant) {
  return starts_with_name(entrant.spec, submission_prefix);
}

bool is_server(const Entrant& entrant) {
  if (is_submission(entrant)) return open_submission(submission_path(entrant)).manifest.is_server;
  return starts_with_name(entrant.spec, server_prefix);
}

Path submission_path(const Entrant& entrant) {
  return (absolute(entrant.folder / after_prefix(entrant) / ".")).lexically_normal().parent_path();
}

CommandLine command_of(const Entrant& entrant) {
  if (!is_submission(entrant)) return CommandLine::parse(after_prefix(entrant), entrant.folder);
  const Submission submission = open_submission(submission_path(entrant));
  return CommandLine::parse(submission.manifest.run, submission.folder);
}

std::string default_name(const Entrant& entrant) {
  if (is_submission(entrant)) return submission_stem(submission_path(entrant));
  return command_of(entrant).short_name();
}

std::vector<Path> program_files(const Entrant& entrant) {
  if (is_submission(entrant)) return {submission_path(entrant)};
  const CommandLine command = command_of(entrant);
  std::vector<Path> files = command.named_files();
  // A program that is missing is reported when it is tried out.
  const Path program = command.program();
  if (!program.empty() && command.words[0].find('/') == std::string::npos) files.push_back(program);
  return files;
}

}  // namespace agon
