// Highway's library calibrates a timer as it loads, which takes as long as a whole short match.
// Dispatch needs only these two of its functions, so with them here it is never loaded.

#include <hwy/targets.h>

hwy::ChosenTarget& hwy::GetChosenTarget() {
  static ChosenTarget chosen;
  return chosen;
}

std::int64_t hwy::SupportedTargets() {
  std::int64_t targets = HWY_ENABLED_BASELINE;
#if HWY_ARCH_X86
  const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                    __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
  const bool avx512 = __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512bw");
  if (avx2) targets |= avx512 ? HWY_AVX2 | HWY_AVX3 : HWY_AVX2;
#endif
  return targets;
}
