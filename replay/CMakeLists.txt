agon_library(replay *.cpp)
target_link_libraries(agon_replay PUBLIC agon::runtime PRIVATE zstd::libzstd_shared)

add_subdirectory(render)
add_subdirectory(scenes)
add_subdirectory(viewer)
