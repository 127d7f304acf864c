find_package(CURL REQUIRED)
find_package(simdjson REQUIRED)
find_package(tomlplusplus REQUIRED)
pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET GLOBAL libseccomp)

agon_library(bots *.cpp plugin/*.cpp process/*.cpp http/*.cpp builtin/*/*.cpp)
target_link_libraries(agon_bots PUBLIC agon::runtime)
target_link_libraries(agon_bots PRIVATE simdjson::simdjson tomlplusplus::tomlplusplus PkgConfig::seccomp)
# Only the headers: libcurl is loaded when a URL bot is first opened.
target_include_directories(agon_bots SYSTEM PRIVATE ${CURL_INCLUDE_DIRS})
set_source_files_properties(fingerprint.cpp PROPERTIES COMPILE_DEFINITIONS AGON_VERSION="${PROJECT_VERSION}")
