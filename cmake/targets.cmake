add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -ffp-contract=off)
if(AGON_WERROR)
  add_compile_options(-Werror)
endif()
if(AGON_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  # With the sanitizers, g++ wrongly warns of this in the standard library's regular expressions.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

# Compiles a target's sources as one unit for each folder. Most of a small source's time goes on
# the same headers, so this builds and lints several times as fast. Private names must therefore
# be unique within a folder. -DAGON_UNITY=OFF suits an editor, and rebuilds less after an edit.
function(agon_unity target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${AGON_UNITY} UNITY_BUILD_MODE GROUP)
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  foreach(source IN LISTS ARGN)
    cmake_path(GET source PARENT_PATH folder)
    string(REPLACE ${PROJECT_SOURCE_DIR}/ "" folder "${folder}")
    string(REPLACE / _ folder "${folder}")
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
  endforeach()
endfunction()

# agon_library(NAME GLOB...) makes agon::NAME from the sources that match.
function(agon_library name)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  add_library(agon_${name} STATIC ${sources})
  agon_unity(agon_${name} ${sources})
  add_library(agon::${name} ALIAS agon_${name})
  target_compile_features(agon_${name} PUBLIC cxx_std_20)
  target_include_directories(agon_${name} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/generated>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/agon>)
  # Users may link the libraries into a shared object, and nothing interposes their functions there.
  set_target_properties(agon_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  target_compile_options(agon_${name} PRIVATE -fno-semantic-interposition)
  set_property(GLOBAL APPEND PROPERTY agon_libraries agon_${name})
endfunction()

include(${CMAKE_CURRENT_LIST_DIR}/games.cmake)
