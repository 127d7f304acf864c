#include "sim/battlesnake/batch.h"

#include "sim/battlesnake/single.h"

// The SSE targets lack shifts by lane, and SVE vectors cannot be members of a struct.
#define HWY_DISABLED_TARGETS \
  (HWY_SSSE3 | HWY_SSE4 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/battlesnake/batch.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace agon::battlesnake::HWY_NAMESPACE {

#if HWY_TARGET != HWY_AVX3 && HWY_TARGET != HWY_AVX2 && HWY_TARGET != HWY_NEON

BatchEngine engine() { return single_engine(); }

#else

// clang-format off
#include "sim/battlesnake/lanes-inl.h"
#include "sim/battlesnake/planes-inl.h"
#include "sim/battlesnake/transfer-inl.h"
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
  if (config.width * config.height > max_batch_cells) return single_engine();
  return HWY_DYNAMIC_DISPATCH(engine)();
}

}  // namespace agon::battlesnake
#endif
