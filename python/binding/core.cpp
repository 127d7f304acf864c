#include "games/games.h"
#include "python/binding/module.h"

PYBIND11_MODULE(_core, module) { agon::python::bind(module, agon::standard_games(), "agon"); }
