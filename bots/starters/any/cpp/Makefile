# Needs nlohmann/json: on Debian, the package nlohmann-json3-dev.
CXXFLAGS ?= -O2 -Wall

bot: bot.cpp
	$(CXX) -std=c++17 $(CXXFLAGS) -o $@ $<
