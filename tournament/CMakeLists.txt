find_package(Boost REQUIRED)
find_package(Eigen3 REQUIRED)
find_package(SQLiteCpp REQUIRED)
find_package(tomlplusplus REQUIRED)

agon_library(tournament *.cpp */*.cpp)
target_link_libraries(agon_tournament
  PUBLIC agon::bots agon::replay
  PRIVATE Boost::headers Eigen3::Eigen SQLiteCpp tomlplusplus::tomlplusplus)
