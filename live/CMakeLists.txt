# agon::live is the name under which users link this together with the screens.
agon_library(live_play *.cpp)
target_link_libraries(agon_live_play PUBLIC agon::tournament agon::viewer)
