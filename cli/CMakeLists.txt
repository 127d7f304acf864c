add_subdirectory(live/host)
add_subdirectory(live/galaxy)

agon_library(cli *.cpp)
target_link_libraries(agon_cli PUBLIC agon::galaxy agon::tournament agon::scenes PRIVATE agon::allocations CLI11::CLI11)
set_source_files_properties(cli.cpp PROPERTIES COMPILE_DEFINITIONS AGON_VERSION="${PROJECT_VERSION}")

add_executable(agon main/agon.cpp main/cpu_targets.cpp)
target_link_options(agon PRIVATE LINKER:--as-needed)
target_link_libraries(agon agon::cli agon::games)
set_target_properties(agon PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# agon, and agon-view if it can be built.
add_custom_target(programs)
add_dependencies(programs agon)
if(TARGET agon_viewer)
  add_subdirectory(live)
endif()
