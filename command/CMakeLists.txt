agon_library(command *.cpp)
target_link_libraries(agon_command PUBLIC agon::tournament agon::viewer)
