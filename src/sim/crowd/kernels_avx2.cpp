// The same kernels again. The build compiles this file, and only this, for AVX2.
#define THORP_KERNELS avx2_kernels
#define THORP_KERNELS_NAME "avx2"
#include "sim/crowd/kernels.cpp" // NOLINT(bugprone-suspicious-include)

static_assert(HWY_STATIC_TARGET == HWY_AVX2, "AVX2 needs -march=haswell -maes, or /arch:AVX2");
