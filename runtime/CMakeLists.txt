agon_library(runtime *.cpp)
target_link_libraries(agon_runtime
  PUBLIC agon::sim fmt::fmt nlohmann_json::nlohmann_json PRIVATE simdjson::simdjson PkgConfig::libutf8proc PkgConfig::libxxhash)

# Apart from the rest, because linking it replaces a program's operator new.
agon_library(allocations allocations/*.cpp)
