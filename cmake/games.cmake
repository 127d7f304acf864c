# What a game of your own needs from CMake. The installed package reads this file too.

# agon_add_game(NAME SOURCE...) makes the library NAME_game from sources that define
# `agon::Game NAME_game()`, the program NAME, and NAME-view if agon has its viewers.
function(agon_add_game name)
  add_library(${name}_game STATIC ${ARGN})
  target_link_libraries(${name}_game PUBLIC agon::scenes agon::env)
  target_include_directories(${name}_game PRIVATE ${PROJECT_BINARY_DIR}/generated)
  # A fused multiply-add rounds differently, and compilers use it only on some CPUs.
  target_compile_options(${name}_game PUBLIC -ffp-contract=off)
  _agon_add_program(${name} ${name} agon::cli cli/cli.h run_cli)
  if(TARGET agon::live)
    _agon_add_program(${name}-view ${name} agon::live cli/live/viewer_cli.h run_viewer_cli)
  endif()
endfunction()

function(_agon_add_program program game library header run)
  set(main ${CMAKE_CURRENT_BINARY_DIR}/${program}-main.cpp)
  file(CONFIGURE OUTPUT ${main} @ONLY CONTENT [[
#include "@header@"
agon::Game @game@_game();
int main(int argc, char** argv) { return agon::@run@(argc, argv, std::array{@game@_game()}); }
]])
  add_executable(${program} ${main})
  target_link_libraries(${program} ${game}_game ${library})
endfunction()

# agon_add_python_module(NAME) makes the Python module NAME_game from what agon_add_game(NAME) made.
function(agon_add_python_module name)
  set(main ${CMAKE_CURRENT_BINARY_DIR}/${name}-module.cpp)
  file(CONFIGURE OUTPUT ${main} @ONLY CONTENT [[
#include "python/binding/module.h"
agon::Game @name@_game();
PYBIND11_MODULE(@name@_game, module) {
  static const std::array games{@name@_game()};
  agon::python::bind(module, games, "@name@");
}
]])
  set_target_properties(${name}_game PROPERTIES POSITION_INDEPENDENT_CODE ON)
  _agon_add_module(${name}_python ${name}_game ${main} ${name}_game)
  add_dependencies(${name}_python ${name})
endfunction()

function(_agon_add_module target module source games)
  find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
  find_package(pybind11 2.10 CONFIG REQUIRED)
  Python_add_library(${target} MODULE WITH_SOABI ${source})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${module} CXX_VISIBILITY_PRESET hidden)
  target_link_libraries(${target} PRIVATE pybind11::headers agon::python ${games})
  # Each module has a copy of agon, which no other may take for its own.
  target_link_options(${target} PRIVATE LINKER:--exclude-libs,ALL)
endfunction()

# agon_embed(GLOB...) turns each text file PATH into a string literal: #include "PATH.inc".
function(agon_embed)
  file(GLOB files CONFIGURE_DEPENDS ${ARGN})
  foreach(file IN LISTS files)
    file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${file})
    file(READ ${file} text)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/${path}.inc
      CONTENT "R\"embedded(@text@)embedded\"\n" @ONLY)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  endforeach()
endfunction()

# agon_embed_folder(FOLDER) lists the files below FOLDER as {PATH, TEXT},: #include "FOLDER.inc".
function(agon_embed_folder folder)
  cmake_path(ABSOLUTE_PATH folder)
  file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${folder})
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*)
  set(list "")
  foreach(file IN LISTS files)
    agon_embed(${folder}/${file})
    string(APPEND list "{\"${file}\",\n#include \"${path}/${file}.inc\"\n},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/${path}.inc CONTENT "@list@" @ONLY)
endfunction()
