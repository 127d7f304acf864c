# All that agon needs, from conda-forge, for a machine without root or without Debian.
name: agon
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Tools
  - c-compiler
  - cxx-compiler
  - cmake
  - ninja
  - make
  - pkg-config
  - bubblewrap
  - valgrind
  # Libraries
  - cli11
  - cpp-httplib
  - eigen
  - fmt
  - giflib
  - libarchive
  - libboost-devel
  - libcurl
  - libhwy
  - libpng
  - libseccomp
  - libutf8proc
  - nlohmann_json
  - pugixml
  - simdjson
  - sqlite
  - sqlitecpp
  - tomlplusplus
  - xxhash
  - zlib
  - zstd
  # The viewers
  - ncurses
  - sdl2
  # The tests
  - benchmark
  - gmock
  - gtest
