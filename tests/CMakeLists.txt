find_package(GTest REQUIRED)

# The examples are built here too, so that they are linted and run under the sanitizers.
# conda-forge has no Box2D.
find_package(box2d QUIET)
set(examples coins kuhn reversi)
if(box2d_FOUND)
  list(APPEND examples sumo)
endif()
foreach(name IN LISTS examples)
  file(GLOB tests ../examples/${name}/tests.cpp ../examples/${name}/conformance.cpp)
  add_executable(example_${name} ../examples/${name}/${name}.cpp ${tests})
  target_link_libraries(example_${name} agon::scenes agon::env agon::testing GTest::gtest_main)
  add_test(NAME example_${name} COMMAND example_${name} --gtest_brief=1)
endforeach()
if(box2d_FOUND)
  target_link_libraries(example_sumo box2d::box2d)
endif()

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
