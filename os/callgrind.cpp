#include "os/callgrind.h"

#include <boost/algorithm/string/replace.hpp>
#include <sys/auxv.h>
#include <sys/utsname.h>
#include <valgrind/callgrind.h>

#include "os/fork.h"
#include "os/process.h"
#include "os/this_process.h"
#include "runtime/error.h"
#include "runtime/text.h"

namespace agon {
namespace {

constexpr std::string_view counts_file = "counts";
constexpr std::chrono::minutes callgrind_time_limit(30);

}  // namespace

void require_valgrind() {
  if (!CommandLine{{"valgrind"}, std::filesystem::current_path()}.program().empty()) return;
  throw machine_failed(
      "counting instructions needs valgrind, which is not on the PATH. Install it, as with "
      "`apt-get install valgrind`, or leave out --instructions.");
}

void run_self_under_callgrind(const std::vector<std::string>& arguments, const Path& folder) {
  // Valgrind expands % in the name of a file.
  const std::string out_file = boost::replace_all_copy((folder / counts_file).string(), "%", "%%");
  CommandLine command{{"valgrind", "--tool=callgrind", "--quiet", "--vgdb=no", "--instr-atstart=no",
                       "--command-line-only=yes",  // and so no .valgrindrc or VALGRIND_OPTS
                       "--callgrind-out-file=" + out_file, own_executable()},
                      std::filesystem::current_path()};
  command.words.insert(command.words.end(), arguments.begin(), arguments.end());
  Process process({.command = command});
  process.input = Descriptor();

  constexpr std::size_t kept_bytes = 1'500;
  std::string messages;
  const Clock::time_point deadline = Clock::now() + callgrind_time_limit;
  std::optional<int> status;
  while (!status) {
    if (Clock::now() > deadline) {
      throw machine_failed(
          "counting instructions took over {} minutes. Shorten the matches with --set max_ticks=N.",
          callgrind_time_limit.count());
    }
    process.wait_for_output(std::chrono::milliseconds(20));
    status = process.wait_status({});
    if (process.output) read_ready(process.output);
    if (process.errors) messages += read_ready(process.errors);
    if (messages.size() > kept_bytes) messages.erase(0, messages.size() - kept_bytes);
  }
  if (*status == 0) return;
  throw machine_failed(
      "under valgrind this program {}. Valgrind cannot run a build with a sanitizer, or one that "
      "needs AVX-512, as -march=native may. The last messages were:\n{}",
      describe_exit(*status), trimmed(messages));
}

Callgrind::Callgrind(Path folder) : folder_(std::move(folder)) { CALLGRIND_START_INSTRUMENTATION; }

std::int64_t Callgrind::count(const std::function<void()>& work) {
  // Each dump holds what was counted since the one before.
  CALLGRIND_DUMP_STATS;
  work();
  CALLGRIND_DUMP_STATS;
  read_next_count();
  return read_next_count();
}

std::int64_t Callgrind::read_next_count() {
  const Path path = folder_ / fmt::format("{}.{}", counts_file, ++counts_read_);
  const std::string text = read_bytes(path, "callgrind's counts", 256 * mebibyte);
  constexpr std::string_view key = "\ntotals:";
  const std::size_t at = text.rfind(key);
  if (at == std::string::npos) throw machine_failed("callgrind wrote no total. Is the disk full?");
  return parse_integer("callgrind's total", trimmed(std::string_view(text).substr(at + key.size())),
                       0, INT64_MAX);
}

void Callgrind::toggle() { CALLGRIND_TOGGLE_COLLECT; }

std::string Callgrind::cpu() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512f")) return "x86-64 AVX-512";
  if (__builtin_cpu_supports("avx2")) return "x86-64 AVX2";
  if (__builtin_cpu_supports("avx")) return "x86-64 AVX";
  return __builtin_cpu_supports("sse4.2") ? "x86-64 SSE4" : "x86-64 SSE2";
#else
  utsname system{};
  uname(&system);
  return fmt::format("{} with features {:x}", system.machine, getauxval(AT_HWCAP));
#endif
}

}  // namespace agon
