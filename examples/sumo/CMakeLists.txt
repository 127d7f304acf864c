cmake_minimum_required(VERSION 3.25)
project(sumo LANGUAGES C CXX)
find_package(agon REQUIRED)
find_package(box2d REQUIRED)

# The programs sumo and sumo-view, for the game that sumo_game() returns.
agon_add_game(sumo sumo.cpp)
target_link_libraries(sumo_game PUBLIC box2d::box2d)

find_package(GTest REQUIRED)
add_executable(tests tests.cpp)
target_link_libraries(tests sumo_game agon::testing GTest::gtest_main)
