#pragma once

// Include this before Highway. It lists the targets to compile for, so that one which a later
// Highway adds is never chosen in place of these: a CPU that has it has one of these too. The SSE
// targets lack shifts by lane, and SVE vectors cannot be members of a struct. The bit after NEON is
// NEON_WITHOUT_AES, which Highway 1.0.3 has no name for.
#define HWY_DISABLED_TARGETS \
  (~(HWY_AVX3 | HWY_AVX2 | HWY_NEON | HWY_NEON << 1 | HWY_EMU128 | HWY_SCALAR))
