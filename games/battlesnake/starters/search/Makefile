# Needs agon's headers and libraries: the package libagon-dev, `cmake --install`, or its build folder.
# AGON is the folder that holds the program agon.
AGON ?= @AGON@
CXXFLAGS ?= -O2 -DNDEBUG -Wall

SOURCES := $(shell sed -n 's/^agon_SOURCE_DIR:STATIC=//p' $(AGON)/CMakeCache.txt 2>/dev/null)
HEADERS = $(if $(SOURCES),-isystem "$(SOURCES)",-isystem $(AGON)/../include/agon)
LIBRARIES = -L$(AGON)/sim -L$(AGON)/../lib -L$(AGON)/../lib64 -lagon_sim -lhwy

bot: bot.cpp protocol.h
	$(CXX) -std=c++20 $(CXXFLAGS) $(HEADERS) -o $@ $< $(LIBRARIES)
