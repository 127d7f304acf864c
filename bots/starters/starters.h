#pragma once

#include <map>
#include <string>
#include <vector>

#include "runtime/files.h"
#include "runtime/game.h"

// Starter bots. bots/starters/any/LANGUAGE/ holds a language's files for any game, and a file in
// games/GAME/starters/LANGUAGE/ takes the place of the one of its name. In all of them, @GAME@
// stands for the game's name, @ACTION@ for its default action in JSON, and @AGON@ for the folder of
// this program, as a Makefile needs it.
//
// A game's bot holds only its own logic. Its comment @MAIN@ stands for the main loop of the bot for
// any game, and its comment @IMPORTS@ for the imports of that bot which it lacks.
namespace agon {

struct StarterFile {
  std::string_view path;  // LANGUAGE/NAME
  std::string_view text;
};

// The extension of a game that brings starters. With agon_embed_folder(starters) in CMake:
//
//   static constexpr agon::StarterFile files[] = {
//   #include "starters.inc"
//   };
//   game.extensions.add(agon::Starters{files});
struct Starters {
  std::span<const StarterFile> files;
};

struct Starter {
  std::vector<Path> files;
  std::string build_command;  // empty if there is nothing to build
  std::string spec;
};

std::vector<std::string_view> starter_languages();

// Makes the folder if need be. Throws bad input, and writes nothing, if any of the files exists.
std::vector<Path> write_new_files(const Path& folder,
                                  const std::map<std::string, std::string>& files);

// The same, with the files of a starter bot.
Starter write_starter(std::string_view language, const Game& game, const Path& folder);

}  // namespace agon
