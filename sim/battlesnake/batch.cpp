#include "sim/battlesnake/batch.h"

#include "sim/battlesnake/single.h"
#include "sim/battlesnake/vector_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/battlesnake/batch.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace agon::battlesnake::HWY_NAMESPACE {

#if HWY_TARGET == HWY_EMU128 || HWY_TARGET == HWY_SCALAR

BatchEngine engine() { return single_engine(); }

#else

// clang-format off
#include "sim/battlesnake/lanes-inl.h"
#include "sim/battlesnake/planes-inl.h"
#include "sim/battlesnake/transfer-inl.h"
#include "sim/battlesnake/interface-inl.h"
#include "sim/battlesnake/chance-inl.h"
#include "sim/battlesnake/turn-inl.h"
#include "sim/battlesnake/random_play-inl.h"
#include "sim/battlesnake/engine-inl.h"
// clang-format on

BatchEngine engine() { return engine_named(hwy::TargetName(HWY_TARGET)); }

#endif

}  // namespace agon::battlesnake::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace agon::battlesnake {

HWY_EXPORT(engine);

BatchEngine batch_engine(const Config& config) {
  if (config.width * config.height > max_batch_cells || config.map_acts) return single_engine();
  return HWY_DYNAMIC_DISPATCH(engine)();
}

}  // namespace agon::battlesnake
#endif
