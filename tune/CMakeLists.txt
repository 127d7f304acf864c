agon_library(tuner method/*.cpp)
target_link_libraries(agon_tuner PUBLIC agon::stats PRIVATE Eigen3::Eigen)
# Unoptimised, Eigen would take longer over a round than its games do.
target_compile_options(agon_tuner PRIVATE -O2)

agon_library(tune *.cpp)
target_link_libraries(agon_tune PUBLIC agon::tournament agon::tuner PRIVATE Boost::headers)
