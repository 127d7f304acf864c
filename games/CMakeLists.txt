agon_embed(${PROJECT_SOURCE_DIR}/docs/games/*.md)

agon_library(games *.cpp battlesnake/*.cpp)
target_link_libraries(agon_games PUBLIC agon::bots agon::replay agon::scenes PRIVATE simdjson::simdjson)
