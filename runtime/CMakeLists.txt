agon_library(runtime *.cpp)
target_link_libraries(agon_runtime
  PUBLIC agon::sim fmt::fmt nlohmann_json::nlohmann_json PRIVATE pugixml::pugixml simdjson::simdjson PkgConfig::libutf8proc PkgConfig::libxxhash)

# Apart from the rest, because linking it replaces a program's malloc. That is called while a sanitizer
# is still starting, so it must not be instrumented.
agon_library(allocations allocations/*.cpp)
target_compile_options(agon_allocations PRIVATE -fno-sanitize=all)
