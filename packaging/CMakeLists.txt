# Three components, which are also the Debian packages: agon, agon-viewers and libagon-dev.
include(CMakePackageConfigHelpers)

add_custom_command(OUTPUT agon.1.gz DEPENDS programs agon make-man-page
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/make-man-page $<TARGET_FILE:agon> agon.1.gz)
add_custom_target(man_page ALL DEPENDS agon.1.gz)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME headless)
install(TARGETS agon)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/agon.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME agon)
install(FILES ../README.md ../CHANGELOG.md TYPE DOC)
install(FILES ../LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY ../docs TYPE DOC)
install(FILES apparmor-profile DESTINATION ${CMAKE_INSTALL_DATADIR}/agon)

if(TARGET agon-view)
  install(TARGETS agon-view COMPONENT viewers)
  if(SDL2_FOUND)
    install(FILES agon-burger.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications COMPONENT viewers)
    install(FILES agon-burger.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps
      COMPONENT viewers)
  endif()
endif()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME development)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/agon)
get_property(libraries GLOBAL PROPERTY agon_libraries)
install(TARGETS ${libraries} EXPORT agonTargets)
install(EXPORT agonTargets NAMESPACE agon:: DESTINATION ${package_folder})
write_basic_package_version_file(agonConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ../cmake/agonConfig.cmake ../cmake/dependencies.cmake ../cmake/games.cmake
  ${CMAKE_CURRENT_BINARY_DIR}/agonConfigVersion.cmake DESTINATION ${package_folder})
include(public_headers.cmake)
install(DIRECTORY ../examples DESTINATION ${CMAKE_INSTALL_DATADIR}/agon)

# The development package needs all that building agon does.
file(STRINGS ../scripts/packages build_packages REGEX "^run ")
list(TRANSFORM build_packages REPLACE "^run " "")
string(REGEX REPLACE "[ ;]" ", " build_packages "${build_packages}")

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The agon authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Deterministic simulations and bot tournaments")
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_HEADLESS_PACKAGE_NAME agon)
set(CPACK_DEBIAN_HEADLESS_DESCRIPTION "The command line, without the terminal and window viewers.")
set(CPACK_DEBIAN_HEADLESS_PACKAGE_DEPENDS bubblewrap)
set(CPACK_DEBIAN_HEADLESS_PACKAGE_SUGGESTS "valgrind")
set(CPACK_DEBIAN_HEADLESS_PACKAGE_CONTROL_EXTRA
  ${CMAKE_CURRENT_SOURCE_DIR}/postinst ${CMAKE_CURRENT_SOURCE_DIR}/prerm)
set(CPACK_DEBIAN_VIEWERS_PACKAGE_NAME agon-viewers)
set(CPACK_DEBIAN_VIEWERS_DESCRIPTION "Replays and live play, in a terminal or a window.")
set(CPACK_DEBIAN_VIEWERS_PACKAGE_DEPENDS "agon (= ${PROJECT_VERSION})")
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_NAME libagon-dev)
set(CPACK_DEBIAN_DEVELOPMENT_DESCRIPTION "Headers and libraries for games of your own.")
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_DEPENDS "${build_packages}, libgmock-dev")
include(CPack)
