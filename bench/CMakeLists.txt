find_package(benchmark REQUIRED)

# One program a source: bench/snake.cpp becomes build/bench/snake.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(bench_${name} ${source})
  set_target_properties(bench_${name} PROPERTIES OUTPUT_NAME ${name})
  target_link_libraries(bench_${name} agon::games agon::tournament benchmark::benchmark_main)
endforeach()

target_link_libraries(bench_render agon::allocations)

add_library(random_plugin MODULE plugins/random.cpp)
target_link_libraries(random_plugin agon::runtime)
