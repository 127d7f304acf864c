agon_library(cli *.cpp)
target_link_libraries(agon_cli
  PUBLIC agon::command agon::check agon::live_play agon::profile agon::report agon::tune
  PRIVATE agon::allocations Boost::headers CLI11::CLI11)
set_source_files_properties(dispatch.cpp PROPERTIES COMPILE_DEFINITIONS AGON_VERSION="${PROJECT_VERSION}")

# agon, and agon-view if it can be built.
add_custom_target(programs)
function(agon_program name source library)
  add_executable(${name} ${source})
  target_link_libraries(${name} ${library} agon::games)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  add_dependencies(programs ${name})
endfunction()

agon_program(agon main/agon.cpp agon::cli)
if(TARGET agon_screens)
  agon_library(live live/*.cpp)
  target_link_libraries(agon_live PUBLIC agon::cli agon::screens)
  agon_program(agon-view main/agon_view.cpp agon::live)
endif()
