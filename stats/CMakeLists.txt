agon_library(stats *.cpp)
target_link_libraries(agon_stats PUBLIC agon::runtime PRIVATE Boost::headers Eigen3::Eigen)
