agon_embed(${PROJECT_SOURCE_DIR}/docs/games/*.md */*.art)
agon_library(games *.cpp)

# Each folder is a game, and makes two libraries. agon::NAME_headless has its rules, bots and
# observations, and needs only runtime/. agon::NAME has the rest.
file(GLOB games CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */game.cpp)
list(TRANSFORM games REPLACE /.* "")
foreach(game IN LISTS games)
  agon_library(${game}_headless ${game}/headless.cpp ${game}/observations.cpp ${game}/bots/*.cpp
    ${game}/bots/*/*.cpp)
  # In one unit with the match loop, a second copy of the step would change what is inlined there.
  set_source_files_properties(${game}/observations.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_link_libraries(agon_${game}_headless PUBLIC agon::env)

  agon_embed_folder(${game}/starters)
  file(GLOB rest CONFIGURE_DEPENDS ${game}/*.cpp ${game}/*/*.cpp)
  list(FILTER rest EXCLUDE REGEX /${game}/\(headless.cpp|observations.cpp|bots/\))
  agon_library(${game} ${rest})
  target_link_libraries(agon_${game} PUBLIC agon::${game}_headless agon::command agon::live_play)
  target_link_libraries(agon_games PUBLIC agon::${game})
endforeach()

# Highway includes this again for each target. g++ would pack its scalars into vectors, at a loss.
set_source_files_properties(battlesnake/bots/expert/evaluator.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -fno-tree-slp-vectorize)

target_link_libraries(agon_battlesnake PRIVATE simdjson::simdjson CURL::libcurl httplib::httplib)
target_link_libraries(agon_trek PRIVATE SQLiteCpp tomlplusplus::tomlplusplus)
