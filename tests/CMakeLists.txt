find_package(GTest REQUIRED)

# The example is built here too, so that it is linted and never falls behind.
add_executable(example ../examples/coins/coins.cpp ../examples/coins/conformance.cpp)
target_link_libraries(example agon::scenes agon::testing GTest::gtest_main)
add_test(NAME example COMMAND example --gtest_brief=1)

# One program a folder: tests/sim/snake/*_test.cpp become build/tests/sim_snake.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
foreach(source IN LISTS sources)
  get_filename_component(folder ${source} DIRECTORY)
  string(REPLACE / _ name ${folder})
  if(NOT TARGET test_${name})
    add_executable(test_${name})
    set_target_properties(test_${name} PROPERTIES OUTPUT_NAME ${name})
    target_link_libraries(test_${name} agon::testing agon::games agon::cli GTest::gtest_main)
    # The libraries do the work, so optimising the tests would only slow the build.
    target_compile_options(test_${name} PRIVATE -O0)
    add_test(NAME ${name} COMMAND test_${name} --gtest_brief=1 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  endif()
  target_sources(test_${name} PRIVATE ${source})
  agon_unity(test_${name} ${source})
endforeach()

add_subdirectory(fuzz fuzzing)  # build/tests/fuzz is the program from the loop above
