agon_library(os *.cpp)
target_link_libraries(agon_os PUBLIC agon::runtime PRIVATE PkgConfig::libseccomp)
