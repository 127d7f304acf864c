# A project of its own, which scripts/check-portability builds with each toolchain. It holds the
# rules, the built-in bots and the little of runtime/ that they need, and no library but Highway.
cmake_minimum_required(VERSION 3.25)
project(agon_portability CXX)
get_filename_component(PROJECT_SOURCE_DIR ../.. ABSOLUTE)
set(root ${PROJECT_SOURCE_DIR})
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
include(${root}/cmake/targets.cmake)
agon_embed(${root}/sim/burger/levels/*.level)

file(GLOB sources CONFIGURE_DEPENDS *.cpp ${root}/sim/*/*.cpp ${root}/games/*/bots/*.cpp
  ${root}/games/*/bots/*/*.cpp)
add_executable(play ${sources} ${root}/check/digest.cpp ${root}/runtime/game.cpp
  ${root}/runtime/actions.cpp ${root}/runtime/general_bots.cpp
  ${root}/runtime/mcts.cpp ${root}/runtime/value.cpp ${root}/runtime/match.cpp ${root}/runtime/table.cpp ${root}/runtime/text.cpp)
target_include_directories(play PRIVATE ${root} ${PROJECT_BINARY_DIR}/generated)
target_compile_definitions(play PRIVATE FMT_HEADER_ONLY)
target_precompile_headers(play PRIVATE ${root}/runtime/bot_list.h)

# Debian's Highway library, which picks a target at run time, is only for the machine's own CPU.
if(CMAKE_CROSSCOMPILING)
  target_compile_definitions(play PRIVATE HWY_COMPILE_ONLY_STATIC)
  target_link_options(play PRIVATE -static)
else()
  target_link_libraries(play hwy)
endif()
