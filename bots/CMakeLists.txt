agon_library(bots *.cpp plugin/*.cpp process/*.cpp http/*.cpp starters/*.cpp builtin/*/*.cpp)
target_link_libraries(agon_bots PUBLIC agon::runtime)
target_link_libraries(agon_bots PRIVATE simdjson::simdjson tomlplusplus::tomlplusplus PkgConfig::libseccomp)
# Only the headers: libcurl is loaded when a URL bot is first opened.
target_include_directories(agon_bots SYSTEM PRIVATE ${CURL_INCLUDE_DIRS})
set_source_files_properties(fingerprint.cpp PROPERTIES COMPILE_DEFINITIONS AGON_VERSION="${PROJECT_VERSION}")

# Every starter file, as {PATH, TEXT}.
agon_embed(starters/*/*/*)
file(GLOB starters CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/starters starters/*/*/*)
list(TRANSFORM starters REPLACE "(.+)" "{\"\\1\",\n#include \"bots/starters/\\1.inc\"\n},\n")
string(JOIN "" starters ${starters})
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/bots/starters/files.inc CONTENT "@starters@" @ONLY)
