agon_library(report *.cpp)
target_link_libraries(agon_report PUBLIC agon::tournament agon::scenes PRIVATE Boost::headers ZLIB::ZLIB)

# A report lets the browser run one script only, which it names by this hash.
agon_embed(page/*.html page/*.css page/*.js)
file(GLOB parts page/*.js)
set(script "")
foreach(part IN LISTS parts)
  file(READ ${part} text)
  string(APPEND script "${text}")
endforeach()
string(SHA256 hash "${script}")
set_source_files_properties(page.cpp PROPERTIES COMPILE_DEFINITIONS AGON_SCRIPT_SHA256="${hash}")
