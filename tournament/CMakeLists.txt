agon_embed(referees/*.java referees/starter/*/*.py)
agon_library(tournament *.cpp */*.cpp)
target_link_libraries(agon_tournament
  PUBLIC agon::bots agon::replay agon::stats
  PRIVATE SQLiteCpp simdjson::simdjson zstd::libzstd_shared tomlplusplus::tomlplusplus)
