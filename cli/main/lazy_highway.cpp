// Highway's library calibrates a timer as it loads, which takes a third of a whole short match.
// Dispatch needs only these two of its functions, so with them here it is loaded on first use.

#include <dlfcn.h>
#include <hwy/targets.h>

#include "runtime/error.h"

hwy::ChosenTarget& hwy::GetChosenTarget() {
  static ChosenTarget chosen;
  return chosen;
}

std::int64_t hwy::SupportedTargets() {
  void* library = dlopen(AGON_HIGHWAY, RTLD_LAZY);
  void* function = library != nullptr ? dlsym(library, "_ZN3hwy16SupportedTargetsEv") : nullptr;
  if (function == nullptr) throw agon::machine_failed("{}. Install Highway.", dlerror());
  return reinterpret_cast<decltype(&SupportedTargets)>(function)();
}
