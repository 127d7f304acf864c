agon_library(live *.cpp games/*.cpp play/*.cpp galaxy/console/*.cpp)
target_link_libraries(agon_live PUBLIC agon::cli agon::viewer)

add_executable(agon-view ../main/agon_view.cpp)
target_link_libraries(agon-view agon::live agon::games)
set_target_properties(agon-view PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(programs agon-view)
