#include "os/library.h"

#include <dlfcn.h>

#include "runtime/error.h"

namespace agon {

Library::Library(const Path& file) : handle_(dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL)) {
  if (handle_ == nullptr)
    throw machine_failed("cannot load the plugin: {}. Give the path of a shared library.",
                         dlerror());
}

void* Library::symbol(const char* name) const { return dlsym(handle_, name); }

}  // namespace agon
