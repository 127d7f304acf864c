agon_library(bots *.cpp plugin/*.cpp builtin/*/*.cpp)
target_link_libraries(agon_bots PUBLIC agon::runtime)
set_source_files_properties(fingerprint.cpp PROPERTIES COMPILE_DEFINITIONS AGON_VERSION="${PROJECT_VERSION}")
