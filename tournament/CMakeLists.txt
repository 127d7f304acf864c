agon_library(tournament *.cpp */*.cpp)
target_link_libraries(agon_tournament
  PUBLIC agon::bots agon::replay
  PRIVATE Boost::headers Eigen3::Eigen SQLiteCpp tomlplusplus::tomlplusplus ZLIB::ZLIB)

# A report lets the browser run one script only, which it names by this hash.
agon_embed(report/page/*.html report/page/*.css report/page/*.js)
file(GLOB parts report/page/*.js)
set(script "")
foreach(part IN LISTS parts)
  file(READ ${part} text)
  string(APPEND script "${text}")
endforeach()
string(SHA256 hash "${script}")
set_source_files_properties(report/page.cpp PROPERTIES COMPILE_DEFINITIONS AGON_SCRIPT_SHA256="${hash}")
