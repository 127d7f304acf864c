# All that the binding needs beyond agon::env. It needs no Python itself.
agon_library(python *.cpp)
target_link_libraries(agon_python PUBLIC agon::env agon::tournament)
if(NOT AGON_PYTHON)
  return()
endif()

_agon_add_module(python_package _core binding/core.cpp agon::games)
add_dependencies(python_package programs)

if(SKBUILD)
  # The package runs the program that lies beside it, whatever PATH holds.
  install(TARGETS python_package agon DESTINATION agon)
  install(TARGETS agon DESTINATION ${SKBUILD_SCRIPTS_DIR})
  if(TARGET agon-view)
    install(TARGETS agon-view DESTINATION ${SKBUILD_SCRIPTS_DIR})
  endif()
else()
  # With this folder in PYTHONPATH, the package is used where it was built.
  set(package ${CMAKE_CURRENT_BINARY_DIR}/agon)
  set_target_properties(python_package PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})
  file(MAKE_DIRECTORY ${package})
  file(GLOB files CONFIGURE_DEPENDS agon/*.py agon/*.pyi agon/py.typed)
  foreach(file IN LISTS files ITEMS ${PROJECT_BINARY_DIR}/agon)
    cmake_path(GET file FILENAME name)
    file(CREATE_LINK ${file} ${package}/${name} SYMBOLIC)
  endforeach()
endif()
