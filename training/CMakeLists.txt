file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(train_expert ${sources})
agon_unity(train_expert ${sources})
target_link_libraries(train_expert agon::battlesnake_headless CLI11::CLI11)
# These let g++ vectorise the fit.
target_compile_options(train_expert PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-math-errno -fno-trapping-math>)
