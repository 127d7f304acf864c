agon_library(os *.cpp)
target_link_libraries(agon_os PUBLIC agon::runtime PRIVATE Boost::headers PkgConfig::libseccomp)

find_path(VALGRIND_INCLUDE_DIR valgrind/callgrind.h)
if(NOT VALGRIND_INCLUDE_DIR)
  message(FATAL_ERROR "Install valgrind, whose header valgrind/callgrind.h the profiler needs.")
endif()
target_include_directories(agon_os SYSTEM PRIVATE ${VALGRIND_INCLUDE_DIR})

# Apart from the rest, because linking it replaces a program's malloc. That is called while a sanitizer
# is still starting, so it must not be instrumented.
agon_library(allocations allocations/*.cpp)
target_compile_options(agon_allocations PRIVATE -fno-sanitize=all)
