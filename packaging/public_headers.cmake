# The headers that the manual describes. They are installed with what they include, and no others.
set(public_headers
  bots/plugin/agon_plugin.h
  bots/starters/starters.h
  check/check.h
  cli/cli.h
  cli/live/play/hooks.h
  cli/live/viewer_cli.h
  command/command.h
  games/games.h
  live/live_game.h
  python/binding/module.h
  replay/agr.h
  replay/notes.h
  replay/playback.h
  replay/render/app.h
  replay/scenes/props.h
  runtime/env/observations.h
  runtime/env/search_match.h
  runtime/make_game.h
  runtime/table.h
  sim/battlesnake/batch.h
  sim/battlesnake/battlesnake.h
  sim/battlesnake/territory.h
  sim/burger/burger.h
  sim/core/cell.h
  sim/core/window.h
  sim/snake/snake.h
  sim/trek/trek.h
  tests/support/conformance.h
  tournament/choices.h
  tournament/run.h
  tournament/standings.h
  tournament/store/run_reader.h)

set(installed "")
while(public_headers)
  list(POP_FRONT public_headers header)
  if(header IN_LIST installed)
    continue()
  endif()
  list(APPEND installed ${header})
  cmake_path(GET header PARENT_PATH folder)
  install(FILES ../${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/agon/${folder})
  file(STRINGS ../${header} included REGEX "^#include \".*\\.h\"")
  list(TRANSFORM included REPLACE "^#include \"(.*)\".*" "\\1")
  list(APPEND public_headers ${included})
endwhile()
