agon_library(profile *.cpp)
target_link_libraries(agon_profile PUBLIC agon::tournament)
