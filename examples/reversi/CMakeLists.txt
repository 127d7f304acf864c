cmake_minimum_required(VERSION 3.25)
project(reversi LANGUAGES C CXX)
find_package(agon REQUIRED)

# The programs reversi and reversi-view, for the game that reversi_game() returns.
agon_add_game(reversi reversi.cpp)

# With -DPYTHON=ON, also the Python module reversi_game.
if(PYTHON)
  agon_add_python_module(reversi)
endif()

find_package(GTest REQUIRED)
add_executable(tests tests.cpp)
target_link_libraries(tests reversi_game agon::testing GTest::gtest_main)
