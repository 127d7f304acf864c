#pragma once

#include "runtime/files.h"

namespace agon {

// A shared library, which stays loaded for good.
class Library {
 public:
  // Throws an Error with the loader's reason.
  explicit Library(const Path& file);

  // Null if there is none of that name.
  [[nodiscard]] void* symbol(const char* name) const;

 private:
  void* handle_;
};

}  // namespace agon
