cmake_minimum_required(VERSION 3.25)
project(kuhn LANGUAGES C CXX)
find_package(agon REQUIRED)

# The programs kuhn and kuhn-view, for the game that kuhn_game() returns.
agon_add_game(kuhn kuhn.cpp)

find_package(GTest REQUIRED)
add_executable(tests tests.cpp)
target_link_libraries(tests kuhn_game agon::testing GTest::gtest_main)
