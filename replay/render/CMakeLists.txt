agon_embed(font.txt)
agon_library(render *.cpp modules/*.cpp)
target_link_libraries(agon_render PUBLIC agon::os PRIVATE PNG::PNG GIF::GIF)
