#include "games/battlesnake/http/libcurl.h"

#include <dlfcn.h>

#include "runtime/error.h"

namespace agon::battlesnake::http {
namespace {

void* loaded(void* address) {
  if (address != nullptr) return address;
  throw machine_failed("HTTP bots need libcurl: {}. Install the package libcurl4.", dlerror());
}

void* library() {
  static void* const handle = loaded(dlopen("libcurl.so.4", RTLD_LAZY));
  return handle;
}

}  // namespace

Libcurl::Symbol::Symbol(const char* name) : address(loaded(dlsym(library(), name))) {}

const Libcurl& libcurl() {
  static const Libcurl functions;
  return functions;
}

}  // namespace agon::battlesnake::http
