// The same kernels again, for AVX-512. Highway marks each function as that, so the file needs no
// flags of its own.
#include "sim/crowd/kernels.hpp"

#ifdef THORP_HAS_AVX_KERNELS
#define HWY_BASELINE_TARGETS (HWY_AVX3 | HWY_SCALAR)
#define HWY_COMPILE_ONLY_STATIC
#define THORP_KERNELS avx512_kernels
#include "sim/crowd/kernels.cpp" // NOLINT(bugprone-suspicious-include)

static_assert(HWY_STATIC_TARGET == HWY_AVX3);
#endif
