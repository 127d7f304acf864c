agon_library(tune *.cpp method/*.cpp)
target_link_libraries(agon_tune PUBLIC agon::tournament PRIVATE Eigen3::Eigen)
# Unoptimised, Eigen would take longer over a round than its games do.
file(GLOB method method/*.cpp)
set_source_files_properties(${method} PROPERTIES COMPILE_OPTIONS -O2)
