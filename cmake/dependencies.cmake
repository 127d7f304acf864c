# Every library that agon's targets link. The installed package reads this file too.
set(agon_missing "")
foreach(package IN ITEMS PkgConfig Boost CLI11 CURL Eigen3 fmt hwy nlohmann_json PNG simdjson
                         pugixml SQLiteCpp Threads tomlplusplus ZLIB zstd)
  find_package(${package} QUIET)
  if(NOT ${package}_FOUND)
    list(APPEND agon_missing ${package})
  endif()
endforeach()
foreach(module IN ITEMS cgif cpp-httplib libarchive libseccomp libutf8proc libxxhash)
  pkg_check_modules(${module} QUIET IMPORTED_TARGET ${module})
  if(NOT ${module}_FOUND)
    list(APPEND agon_missing ${module})
  endif()
endforeach()
if(agon_missing)
  list(JOIN agon_missing ", " agon_missing)
  message(FATAL_ERROR "Install the development packages of these libraries: ${agon_missing}.")
endif()

# Optional: the viewers, and the conformance suite.
pkg_check_modules(ncursesw QUIET IMPORTED_TARGET ncursesw)
find_package(SDL2 QUIET)
find_package(GTest QUIET)
