agon_library(testing *.cpp)
target_link_libraries(agon_testing PUBLIC agon::runtime agon::allocations GTest::gmock)
