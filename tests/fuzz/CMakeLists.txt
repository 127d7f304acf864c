add_library(fuzz_targets OBJECT targets.cpp live.cpp)
target_link_libraries(fuzz_targets PUBLIC agon::games agon::cli SQLiteCpp zstd::libzstd_shared)
target_compile_options(fuzz_targets PRIVATE -O0)
target_link_libraries(test_fuzz fuzz_targets)

# Only clang can link this; scripts/fuzz builds it.
add_executable(fuzzer EXCLUDE_FROM_ALL fuzzer.cpp)
target_link_libraries(fuzzer fuzz_targets)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
