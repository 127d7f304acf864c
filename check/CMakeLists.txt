agon_library(check *.cpp)
target_link_libraries(agon_check PUBLIC agon::tournament)
