find_package(benchmark REQUIRED)

# One program a source: bench/snake.cpp becomes build/bench/snake.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(bench_${name} ${source})
  set_target_properties(bench_${name} PROPERTIES OUTPUT_NAME ${name})
  target_link_libraries(bench_${name} agon::games agon::check agon::report benchmark::benchmark_main)
endforeach()

target_link_libraries(bench_render agon::allocations)
target_sources(bench_tuning PRIVATE tuning/simulation.cpp tuning/surfaces.cpp)
target_link_libraries(bench_tuning agon::tune)

foreach(program IN ITEMS circling_server scripted_bot)
  add_executable(${program} ${program}.c)
  add_dependencies(bench_remote_bots ${program})
endforeach()
target_compile_definitions(bench_remote_bots PRIVATE
  CIRCLING_SERVER="$<TARGET_FILE:circling_server>" SCRIPTED_BOT="$<TARGET_FILE:scripted_bot>")

add_library(random_plugin MODULE plugins/random.cpp)
target_link_libraries(random_plugin agon::runtime)
target_compile_options(random_plugin PRIVATE -fvisibility=hidden -ffunction-sections -fdata-sections
  $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
target_link_options(random_plugin PRIVATE LINKER:--gc-sections)
