#pragma once

// Include this before Highway. The SSE targets lack shifts by lane, and SVE vectors cannot be
// members of a struct, so such CPUs use the code for one match or NEON.
#define HWY_DISABLED_TARGETS \
  (HWY_SSSE3 | HWY_SSE4 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
