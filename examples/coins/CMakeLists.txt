cmake_minimum_required(VERSION 3.25)
project(coins LANGUAGES C CXX)

# With -DAGON_REPOSITORY=URL, agon is fetched and built here. Otherwise it must be installed.
if(AGON_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(agon GIT_REPOSITORY ${AGON_REPOSITORY} GIT_TAG main)
  FetchContent_MakeAvailable(agon)
else()
  find_package(agon REQUIRED)
endif()

add_library(rules STATIC coins.cpp)
target_link_libraries(rules PUBLIC agon::scenes)

add_executable(coins main.cpp)
target_link_libraries(coins rules agon::cli)

# coins hands `replay view` to this program.
if(TARGET agon::live)
  add_executable(coins-view view.cpp)
  target_link_libraries(coins-view rules agon::live)
endif()

if(TARGET agon::testing)
  find_package(GTest REQUIRED)
  add_executable(conformance conformance.cpp)
  target_link_libraries(conformance rules agon::testing GTest::gtest_main)
endif()
