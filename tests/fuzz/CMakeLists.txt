# What is fuzzed of the two programs is compiled in, so that fuzzing needs none of their libraries.
set(cli ${PROJECT_SOURCE_DIR}/cli)
set(viewer ${PROJECT_SOURCE_DIR}/replay/viewer)
file(GLOB hooks CONFIGURE_DEPENDS ${cli}/live/games/*.cpp)
set(sources ${hooks}
  ${cli}/live/play/conductor.cpp ${cli}/live/play/hooks.cpp ${cli}/live/play/key_help.cpp ${cli}/live/play/live_game.cpp
  ${viewer}/console/registry.cpp ${viewer}/deck.cpp ${viewer}/keys.cpp ${viewer}/viewpoint.cpp)
add_library(fuzz_targets OBJECT targets.cpp live.cpp ${cli}/output.cpp ${cli}/standings_text.cpp ${sources})
agon_unity(fuzz_targets ${sources})
target_link_libraries(fuzz_targets PUBLIC agon::games agon::galaxy SQLiteCpp zstd::libzstd_shared)
target_compile_options(fuzz_targets PRIVATE -O0)
target_link_libraries(test_fuzz fuzz_targets)

# Only clang can link this; scripts/fuzz builds it.
add_executable(fuzzer EXCLUDE_FROM_ALL fuzzer.cpp)
target_link_libraries(fuzzer fuzz_targets)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
