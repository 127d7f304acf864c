agon_embed_folder(starters/any)
agon_library(bots *.cpp */*.cpp)
target_link_libraries(agon_bots PUBLIC agon::os PRIVATE Boost::headers PkgConfig::libarchive simdjson::simdjson tomlplusplus::tomlplusplus)
