agon_library(runtime *.cpp)
target_link_libraries(agon_runtime
  PUBLIC agon::sim fmt::fmt nlohmann_json::nlohmann_json
  PRIVATE Boost::headers pugixml::pugixml simdjson::simdjson PkgConfig::libutf8proc PkgConfig::libxxhash)

agon_library(env env/*.cpp)
target_link_libraries(agon_env PUBLIC agon::runtime Threads::Threads)
