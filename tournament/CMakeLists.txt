agon_library(tournament *.cpp */*.cpp)
target_link_libraries(agon_tournament
  PUBLIC agon::bots agon::replay agon::stats PRIVATE SQLiteCpp tomlplusplus::tomlplusplus)
