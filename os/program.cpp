#include "os/program.h"

#include <cerrno>
#include <cstdlib>

#include "runtime/text.h"

namespace agon {

std::string program_name() {
  const char* launcher = std::getenv("AGON_COMMAND");
  return shell_word(launcher != nullptr ? launcher : program_invocation_name);
}

}  // namespace agon
