// Mirscope's stand-in for <hip/hip_runtime.h>, for machines without ROCm: the qualifiers, indexes,
// barriers, atomics and basic mathematics of kernels, and enough of the host's side to be parsed.
#pragma once
#include <stddef.h>

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __forceinline__ inline __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define MS_HIP_BOUNDS(threads, waves, ...) \
  __attribute__((amdgpu_flat_work_group_size(1, threads), amdgpu_waves_per_eu(waves)))
#define __launch_bounds__(...) MS_HIP_BOUNDS(__VA_ARGS__, 1, 1)
// Without debug information, their code counts for the line that calls them.
#define MS_HIP_INLINE __device__ __forceinline__ __attribute__((nodebug))

struct dim3 {
  unsigned x, y, z;
  constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
};

#define MS_HIP_AXIS(axis, value) \
  __declspec(property(get = get_##axis)) unsigned axis; \
  static MS_HIP_INLINE unsigned get_##axis() { return value; }
#define MS_HIP_INDEX(name, value) \
  struct name##_t { MS_HIP_AXIS(x, value(x)) MS_HIP_AXIS(y, value(y)) MS_HIP_AXIS(z, value(z)) }; \
  extern const __device__ name##_t name;
#define MS_HIP_THREAD(axis) __builtin_amdgcn_workitem_id_##axis()
#define MS_HIP_BLOCK(axis) __builtin_amdgcn_workgroup_id_##axis()
#define MS_HIP_BLOCK_SIZE(axis) __builtin_amdgcn_workgroup_size_##axis()
#define MS_HIP_GRID_SIZE(axis) __builtin_amdgcn_grid_size_##axis() / MS_HIP_BLOCK_SIZE(axis)
MS_HIP_INDEX(threadIdx, MS_HIP_THREAD)
MS_HIP_INDEX(blockIdx, MS_HIP_BLOCK)
MS_HIP_INDEX(blockDim, MS_HIP_BLOCK_SIZE)
MS_HIP_INDEX(gridDim, MS_HIP_GRID_SIZE)
#define hipThreadIdx_x threadIdx.x
#define hipThreadIdx_y threadIdx.y
#define hipThreadIdx_z threadIdx.z
#define hipBlockIdx_x blockIdx.x
#define hipBlockIdx_y blockIdx.y
#define hipBlockIdx_z blockIdx.z
#define hipBlockDim_x blockDim.x
#define hipBlockDim_y blockDim.y
#define hipBlockDim_z blockDim.z
#define hipGridDim_x gridDim.x
#define hipGridDim_y gridDim.y
#define hipGridDim_z gridDim.z

#define MS_HIP_VECTORS(name, T) \
  struct __align__(2 * sizeof(T)) name##2 { T x, y; }; \
  struct name##3 { T x, y, z; }; \
  struct __align__(4 * sizeof(T)) name##4 { T x, y, z, w; }; \
  __host__ MS_HIP_INLINE name##2 make_##name##2(T x, T y) { return {x, y}; } \
  __host__ MS_HIP_INLINE name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; } \
  __host__ MS_HIP_INLINE name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }
MS_HIP_VECTORS(uchar, unsigned char)
MS_HIP_VECTORS(int, int)
MS_HIP_VECTORS(uint, unsigned)
MS_HIP_VECTORS(float, float)
MS_HIP_VECTORS(double, double)

MS_HIP_INLINE void __threadfence() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent"); }
MS_HIP_INLINE void __syncthreads() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

#define MS_HIP_ATOMIC(name, builtin) \
  template <class T, class U> MS_HIP_INLINE T name(T *place, U value) { \
    return builtin(place, (T)value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT); \
  }
MS_HIP_ATOMIC(atomicAdd, __hip_atomic_fetch_add)
MS_HIP_ATOMIC(atomicAnd, __hip_atomic_fetch_and)
MS_HIP_ATOMIC(atomicOr, __hip_atomic_fetch_or)
MS_HIP_ATOMIC(atomicXor, __hip_atomic_fetch_xor)
MS_HIP_ATOMIC(atomicMin, __hip_atomic_fetch_min)
MS_HIP_ATOMIC(atomicMax, __hip_atomic_fetch_max)
MS_HIP_ATOMIC(atomicExch, __hip_atomic_exchange)

#define MS_HIP_UNARY(name) \
  MS_HIP_INLINE float name##f(float x) { return __builtin_##name##f(x); } \
  MS_HIP_INLINE double name(double x) { return __builtin_##name(x); }
#define MS_HIP_BINARY(name) \
  MS_HIP_INLINE float name##f(float x, float y) { return __builtin_##name##f(x, y); } \
  MS_HIP_INLINE double name(double x, double y) { return __builtin_##name(x, y); }
MS_HIP_UNARY(sqrt) MS_HIP_UNARY(fabs) MS_HIP_UNARY(floor) MS_HIP_UNARY(ceil) MS_HIP_UNARY(rint)
MS_HIP_UNARY(trunc) MS_HIP_BINARY(fmin) MS_HIP_BINARY(fmax) MS_HIP_BINARY(copysign)
MS_HIP_INLINE float fmaf(float x, float y, float z) { return __builtin_fmaf(x, y, z); }
MS_HIP_INLINE double fma(double x, double y, double z) { return __builtin_fma(x, y, z); }
MS_HIP_INLINE float rsqrtf(float x) { return __builtin_amdgcn_rsqf(x); }
MS_HIP_INLINE float expf(float x) { return __builtin_expf(x); }
MS_HIP_INLINE float exp2f(float x) { return __builtin_exp2f(x); }
MS_HIP_INLINE float logf(float x) { return __builtin_logf(x); }
MS_HIP_INLINE float log2f(float x) { return __builtin_log2f(x); }
MS_HIP_INLINE float sinf(float x) { return __builtin_sinf(x); }
MS_HIP_INLINE float cosf(float x) { return __builtin_cosf(x); }
template <class T> MS_HIP_INLINE T min(T a, T b) { return b < a ? b : a; }
template <class T> MS_HIP_INLINE T max(T a, T b) { return a < b ? b : a; }

// clang's own <new>, <cmath> and <complex> for devices expect these.
extern "C" __device__ void *malloc(size_t);
extern "C" __device__ void free(void *);
extern "C" __device__ int printf(const char *, ...);

enum hipError_t { hipSuccess };
enum hipMemcpyKind {
  hipMemcpyHostToHost,
  hipMemcpyHostToDevice,
  hipMemcpyDeviceToHost,
  hipMemcpyDeviceToDevice,
  hipMemcpyDefault,
};
typedef struct ihipStream_t *hipStream_t;
template <class T> hipError_t hipMalloc(T **, size_t);
hipError_t hipFree(void *);
hipError_t hipMemcpy(void *, const void *, size_t, hipMemcpyKind);
hipError_t hipMemset(void *, int, size_t);
hipError_t hipDeviceSynchronize();
hipError_t hipGetLastError();
const char *hipGetErrorString(hipError_t);
extern "C" hipError_t hipConfigureCall(dim3, dim3, size_t = 0, hipStream_t = 0);
extern "C" hipError_t __hipPushCallConfiguration(dim3, dim3, size_t = 0, hipStream_t = 0);
#define hipLaunchKernelGGL(kernel, grid, block, bytes, stream, ...) \
  (kernel)<<<(grid), (block), (bytes), (stream)>>>(__VA_ARGS__)
