#pragma once

#include "python/binding/env.h"
#include "python/binding/match.h"
#include "python/binding/runs.h"

// The binding is in headers because it is compiled for each module and version of Python. The
// package's typed classes stand on it, and agon/_core.pyi lists what they use.
namespace agon::python {

// `program` is the name of the command line for these games, which lies beside the module.
inline void bind(py::module_& module, Games games, const char* program) {
  py::register_local_exception_translator([](std::exception_ptr thrown) {  // NOLINT(performance-*)
    try {
      std::rethrow_exception(std::move(thrown));
    } catch (const Error& error) {
      PyErr_SetString(error.code() == ExitCode::bad_input ? PyExc_ValueError : PyExc_OSError,
                      printable(error.what()).c_str());
    }
  });
  std::vector<std::string_view> names;
  for (const Game& game : games) names.push_back(game.name);
  module.attr("games") = names;
  module.attr("program") = program;
  bind_setup(module, games);
  bind_env(module);
  bind_match(module);
  bind_runs(module, games);
}

}  // namespace agon::python
