find_package(SQLiteCpp REQUIRED)
find_package(tomlplusplus REQUIRED)

# The console is part of agon::live, so that this needs no ncurses.
agon_library(galaxy *.cpp)
target_link_libraries(agon_galaxy PUBLIC agon::host agon::tournament PRIVATE agon::render SQLiteCpp tomlplusplus::tomlplusplus)
