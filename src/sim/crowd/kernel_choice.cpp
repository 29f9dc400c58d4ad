#include "base/system.hpp"
#include "sim/crowd/kernels.hpp"

namespace thorp {

const CrowdKernels& best_kernels() {
#ifdef THORP_HAS_AVX_KERNELS
    if (system::has_avx512()) {
        return avx512_kernels;
    }
    if (system::has_avx2()) {
        return avx2_kernels;
    }
#endif
    return baseline_kernels;
}

} // namespace thorp
