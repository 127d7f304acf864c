#pragma once

// Users include a game's hooks for live play by this path.
#include "live/hooks.h"
