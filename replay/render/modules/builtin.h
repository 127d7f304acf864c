#pragma once

#include "replay/render/module.h"

namespace agon::render {

void add_displays(Registry& registry);
void add_cores(Registry& registry);
void add_lights(Registry& registry);
void add_brokers(Registry& registry);
void add_draws(Registry& registry);
void add_effects(Registry& registry);

}  // namespace agon::render
