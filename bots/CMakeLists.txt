agon_library(bots *.cpp builtin/*/*.cpp)
target_link_libraries(agon_bots PUBLIC agon::runtime)
