/* What kernels.cl needs of the device, and the same for the host, where each work-item is a thread.
 * The host's program prints a line for each kernel: its name, its three buffers as they were, and
 * the first as it has become. */
#pragma once

typedef __UINT8_TYPE__ u8;
typedef __UINT16_TYPE__ u16;
typedef __UINT32_TYPE__ u32;
typedef __UINT64_TYPE__ u64;
typedef __INT64_TYPE__ i64;

#define PARAMETERS GLOBAL u32 *out, GLOBAL const u32 *in, GLOBAL const float *real, u32 n

/* The offset, in bytes, counts on both sides. */
#if __has_builtin(__builtin_amdgcn_global_load_lds)
#define load_to_lds(from, to, offset) \
  __builtin_amdgcn_global_load_lds((GLOBAL void *)(from), to, 4, offset, 0)
#else
#define load_to_lds(from, to, offset) ((to)[id + (offset) / 4] = (from)[(offset) / 4])
#endif

#ifdef __AMDGCN__

#define GLOBAL __attribute__((address_space(1)))
#define LOCAL __attribute__((address_space(3)))
#define SHARED(type, name, count) \
  static LOCAL type name[count] __attribute__((loader_uninitialized))
#define FEW_REGISTERS __attribute__((amdgpu_num_vgpr(32), amdgpu_num_sgpr(48)))
#define KERNEL(name) __attribute__((amdgpu_kernel)) void name(PARAMETERS)
#define id __builtin_amdgcn_workitem_id_x()

#define barrier()                                                                       \
  (__builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup"), __builtin_amdgcn_s_barrier(), \
   __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup"))
#define group_size() __builtin_amdgcn_workgroup_size_x()
#define group_size_in_packet() \
  ((__attribute__((address_space(4))) const u16 *)__builtin_amdgcn_dispatch_ptr())[2]
#define resource(base, size) __builtin_amdgcn_make_buffer_rsrc((void *)(base), 0, size, 0x31027000)
#define buffer_load(base, size, offset) \
  __builtin_amdgcn_raw_buffer_load_b32(resource(base, size), offset, 0, 0)
#define buffer_store(base, size, offset, value) \
  __builtin_amdgcn_raw_buffer_store_b32(value, resource(base, size), offset, 0, 0)

#else

#include <pthread.h>
#include <stdio.h>

#define GLOBAL
#define LOCAL
#define SHARED(type, name, count) static type name[count]
#define FEW_REGISTERS
#define KERNEL(name)                                          \
  static void name(PARAMETERS);                               \
  __attribute__((constructor)) static void run_##name(void) { \
    run(#name, name);                                         \
  }                                                           \
  static void name(PARAMETERS)

#define barrier() pthread_barrier_wait(&all_lanes)
#define group_size() 64
#define group_size_in_packet() 64
#define buffer_load(base, size, offset) ((offset) < (size) ? (base)[(offset) / 4] : 0)
#define buffer_store(base, size, offset, value) \
  ((offset) < (size) ? (base)[(offset) / 4] = (value) : 0)

enum {
  N_WORDS = 1024
};

static _Thread_local u32 id;
static pthread_barrier_t all_lanes;
static void (*kernel)(PARAMETERS);
static _Alignas(64) u32 buffers[3][N_WORDS];

static void *run_lane(void *lane) {
  id = (u32)(size_t)lane;
  kernel(buffers[0], buffers[1], (const float *)buffers[2], COUNT);
  return NULL;
}

static void print(const u32 *words) {
  for (u32 i = 0; i < N_WORDS; i++)
    printf(" %x", words[i]);
}

static void run(const char *name, void (*function)(PARAMETERS)) {
  static u64 state = COUNT;
  for (u32 i = 0; i < 3 * N_WORDS; i++) {
    state = state * 6364136223846793005 + 1442695040888963407;
    u32 word = state >> 32;
    /* The floats are from 1/8 to 32 in size. */
    buffers[i / N_WORDS][i % N_WORDS] = i < 2 * N_WORDS ? word : (word & 0x83ffffff) + 0x3e000000;
  }
  printf("%s", name);
  for (u32 i = 0; i < 3; i++)
    print(buffers[i]);
  pthread_t threads[LANES];
  kernel = function;
  pthread_barrier_init(&all_lanes, NULL, LANES);
  for (size_t lane = 0; lane < LANES; lane++)
    pthread_create(&threads[lane], NULL, run_lane, (void *)lane);
  for (size_t lane = 0; lane < LANES; lane++)
    pthread_join(threads[lane], NULL);
  pthread_barrier_destroy(&all_lanes);
  print(buffers[0]);
  printf("\n");
}

int main(void) {
  return 0;
}

#endif
