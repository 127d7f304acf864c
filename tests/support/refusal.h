#pragma once

#include <string>

#include "runtime/error.h"

namespace agon {

// The message of the Error that `action` throws, or "" if it throws none.
std::string refusal(auto action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

}  // namespace agon
