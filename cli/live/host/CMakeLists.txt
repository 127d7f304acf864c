# The master uses this too, so it needs no ncurses.
agon_library(host *.cpp)
target_link_libraries(agon_host PUBLIC agon::bots)
