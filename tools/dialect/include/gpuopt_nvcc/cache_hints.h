// Loads and stores with cache hints (__ldcg, __stcs, ...), from the toolkit.
// Clang lacks most, and its __ldcg and __ldcs do not count as reading memory,
// so they are moved across stores and out of polling loops.

#ifndef __GPUOPT_NVCC_CACHE_HINTS_H__
#define __GPUOPT_NVCC_CACHE_HINTS_H__

#include "declare.h"

#pragma push_macro("__inline__")
#define __inline__ __inline__ __GPUOPT_PREFERRED

// Clang's versions of these are right, and the optimiser can see into __ldg.
#define __ldg __gpuopt_unused_ldg
#define __funnelshift_l __gpuopt_unused_funnelshift_l
#define __funnelshift_lc __gpuopt_unused_funnelshift_lc
#define __funnelshift_r __gpuopt_unused_funnelshift_r
#define __funnelshift_rc __gpuopt_unused_funnelshift_rc

#undef __SM_32_INTRINSICS_HPP__
#include <sm_32_intrinsics.hpp>

#undef __ldg
#undef __funnelshift_l
#undef __funnelshift_lc
#undef __funnelshift_r
#undef __funnelshift_rc
#pragma pop_macro("__inline__")

#endif
