// Kernels in plain C, for clang to compile both for AMDGPU and for the host. None has a data race or
// undefined behaviour, so the two must leave the same memory. LANES is the size of the wave.
#include "kernels.h"

KERNEL(scale_and_add) {
  GLOBAL float *sums = (GLOBAL float *)out;
  if (id < n)
    sums[id] = real[id] * 2.5f + real[id + n];
}

KERNEL(strided_loop) {
  for (u32 i = id; i < 10 * n; i += LANES)
    out[i] = in[i] * 3 + (in[i + 1] >> 7) + out[i];
}

KERNEL(uniform_loads) {
  u32 sum = id;
  for (u32 i = 0; i < n; i++)
    sum = sum * in[i] + in[in[i] % 512];
  out[id] = sum;
}

KERNEL(wide_accesses) {
  typedef u32 Four __attribute__((ext_vector_type(4)));
  Four value = ((GLOBAL const Four *)in)[id];
  ((GLOBAL Four *)out)[id] = value.wzyx + value;
  for (u32 i = 0; i < 3; i++)
    out[512 + 3 * id + i] = in[300 + 3 * id + i] ^ i;
}

KERNEL(bytes_and_shorts) {
  GLOBAL const signed char *bytes = (GLOBAL const signed char *)in;
  GLOBAL const short *shorts = (GLOBAL const short *)in;
  ((GLOBAL u8 *)out)[3 * id + 1] = (u8)bytes[id] + 7;
  ((GLOBAL u16 *)out)[200 + id] = in[id] >> 16;
  out[300 + id] = bytes[5 * id] * shorts[3 * id] + (u16)shorts[id + 77] + (u8)bytes[id + 9];
  ((GLOBAL u8 *)out)[2000 + id] = in[id + 1] >> 16;
}

KERNEL(packed_halves) {
  typedef u16 Pair __attribute__((ext_vector_type(2)));
  GLOBAL const u16 *shorts = (GLOBAL const u16 *)in;
  GLOBAL const signed char *bytes = (GLOBAL const signed char *)in;
  Pair a = {shorts[3 * id], shorts[5 * id + 1]}, b = {bytes[7 * id], (u8)bytes[id + 100]};
  ((GLOBAL Pair *)out)[id] = a * b + (a >> 3);
}

KERNEL(unaligned) {
  typedef struct __attribute__((packed)) {
    u8 tag;
    u32 word;
    u64 wide;
    u16 half;
  } Record;
  Record record = ((GLOBAL const Record *)in)[id];
  GLOBAL Record *to = (GLOBAL Record *)out + id;
  to->word = record.word + record.tag;
  to->wide = record.wide - record.half;
}

KERNEL(wide_integers) {
  u64 a = ((GLOBAL const u64 *)in)[id], b = ((GLOBAL const u64 *)in)[id + 64];
  ((GLOBAL u64 *)out)[id] = a * b + (a >> (b & 63)) + ((i64)b >> 9) - (a < b ? a : b << 5);
}

KERNEL(division) {
  u32 a = in[id], b = in[id + 64] >> id % 29 | 1;
  out[id] = a / b + a % 7;
  out[id + 64] = (int)a % (int)(b >> 1 | 2) + a / n;
  ((GLOBAL u64 *)out)[id + 64] = ((u64)a << 29 | b) / (b + (u64)n);
}

KERNEL(bit_tricks) {
  u32 a = in[id] | 16, b = in[id + 1];
  out[id] = __builtin_popcount(a) + __builtin_clz(a) * 64 + __builtin_ctz(a) * 4096;
  out[id + 64] = __builtin_bswap32(a) ^ __builtin_bitreverse32(b) ^ __builtin_rotateleft32(a, b);
  out[id + 128] = (a >> 5 & 0x7ff) + ((int)(b << 9) >> 20) + ((a & b) | (~a & n));
}

KERNEL(floats) {
  float a = real[id], b = real[id + 64];
  GLOBAL float *to = (GLOBAL float *)out;
  to[id] = __builtin_fmaf(a, b, -a) / b;
  to[id + 64] = __builtin_sqrtf(__builtin_fabsf(a)) + __builtin_floorf(b) - __builtin_fminf(a, b);
  out[id + 128] = (int)(a * 1000) + (a < b);
  to[id + 192] = (float)in[id] + (float)(int)in[id + 1];
}

KERNEL(doubles) {
  double sum = 0;
  for (u32 i = 0; i < id % 5 + 1; i++)
    sum = sum * 0.75 + real[id + i] / (double)real[i + 100];
  ((GLOBAL double *)out)[id] = sum;
  ((GLOBAL float *)out)[id + 256] = (float)__builtin_sqrt(sum * sum + 1);
}

KERNEL(divergent_loop) {
  u32 x = in[id] % 50 + 1, steps = 0;
  while (x != 1 && steps < 40) {
    x = x % 2 ? 3 * x + 1 : x / 2;
    if (x == 10)
      break;
    out[64 + id] += x;
    steps++;
  }
  out[id] = steps;
}

KERNEL(nested_branches) {
  for (u32 i = 0; i < 4; i++)
    switch (in[4 * id + i] % 5) {
    case 0:
      out[id] += i;
      continue;
    case 1:
      if (real[id] < 0)
        return;
      out[id + 64] = in[i];
      break;
    case 3:
      for (u32 j = 0; j < in[id] % 4; j++)
        out[id + 128] ^= in[j + id];
      break;
    default:
      out[id + 192] -= n;
    }
}

KERNEL(binary_search) {
  u32 low = 0, high = 200;
  while (low < high) {
    u32 middle = (low + high) / 2;
    if (middle * 1000 + in[middle] % 1000 < in[id + 300] % 200000)
      low = middle + 1;
    else
      high = middle;
  }
  out[id] = low;
}

KERNEL(read_after_write) {
  GLOBAL u32 *own = out + 8 * id;
  own[in[id] % 8] = id;
  own[in[id + 1] % 8] += own[in[id + 2] % 8];
  ((GLOBAL u8 *)own)[in[id + 3] % 32] = 0x5a;
  own[0] ^= own[in[id + 4] % 8];
}

KERNEL(reduction) {
  SHARED(u32, partial, 64);
  partial[id] = in[id] + in[id + LANES];
  for (u32 half = LANES / 2; half > 0; half /= 2) {
    barrier();
    if (id < half)
      partial[id] += partial[id + half];
  }
  barrier();
  out[id] = partial[0] - id;
}

KERNEL(transposition) {
  SHARED(u32, tile, 64 * 9);
  for (u32 i = 0; i < 8; i++)
    tile[9 * id + i] = in[i * LANES + id];
  barrier();
  for (u32 i = 0; i < 8; i++)
    out[8 * id + i] = tile[9 * ((id + 7 * i) % LANES) + i] + tile[9 * (id % 4) + 7 - i];
}

KERNEL(distant_pairs) {
  SHARED(u32, words, 64 * 6);
  SHARED(u64, wides, 64 * 3);
  words[id] = in[id];
  words[id + 320] = in[id + 1];
  wides[id] = (u64)in[id] * in[id + 2];
  wides[id + 128] = in[id + 3];
  barrier();
  u32 other = (id + n) % LANES;
  ((GLOBAL u64 *)out)[id] = words[other] - words[other + 320] + (wides[other] ^ wides[other + 128]);
}

KERNEL(narrow_lds) {
  SHARED(signed char, bytes, 128);
  SHARED(short, shorts, 64);
  bytes[2 * id] = in[id];
  bytes[2 * id + 1] = in[id] >> 16;
  shorts[id] = in[id] >> 16;
  barrier();
  u32 other = LANES - 1 - id;
  out[id] = bytes[other] * shorts[other] + (u8)bytes[other + LANES];
  out[id + 64] = (u16)shorts[id / 2] | (u32)(u16)shorts[other] << 16;
}

KERNEL(straight_into_lds) {
  SHARED(u32, words, 64 + 8);
  load_to_lds(&in[3 * id], words, 8);
  barrier();
  out[id] = words[2 + (id + 9) % LANES];
}

KERNEL(negative_index) {
  int index = (int)(in[id] % 64) - 40;
  out[id] = (in + 100)[index] + *(GLOBAL const u32 *)((GLOBAL const u8 *)(in + 500) + 4 * index);
}

KERNEL(exchange_through_memory) {
  out[id] = in[id] ^ id;
  barrier();
  out[id + 64] = out[(id + 5) % LANES] + 1;
}

KERNEL(histogram) {
  SHARED(u32, bins, 16);
  if (id < 16)
    bins[id] = 0;
  barrier();
  for (u32 i = id; i < 3 * n; i += LANES) {
    __atomic_fetch_add(&bins[in[i] % 8], 1, __ATOMIC_RELAXED);
    __atomic_fetch_max(&bins[8 + in[i] % 4], in[i + 1], __ATOMIC_RELAXED);
    __atomic_fetch_min((LOCAL int *)&bins[12 + in[i] % 4], (int)in[i + 2], __ATOMIC_RELAXED);
  }
  barrier();
  out[id] = bins[id % 16];
}

KERNEL(global_atomics) {
  __atomic_fetch_add(&out[0], in[id], __ATOMIC_RELAXED);
  __atomic_fetch_xor(&out[1 + id % 3], in[id], __ATOMIC_RELAXED);
  __atomic_fetch_or(&out[4], 1U << id % 20, __ATOMIC_RELEASE);
  __atomic_fetch_and(&out[5 + id % 2], ~(1U << id % 9), __ATOMIC_RELAXED);
  __atomic_fetch_max((GLOBAL int *)&out[7], (int)in[id], __ATOMIC_RELAXED);
  __atomic_fetch_sub((GLOBAL u64 *)&out[8], (u64)in[id] << 9, __ATOMIC_SEQ_CST);
  out[id + 128] = __atomic_exchange_n(&out[id + 64], id, __ATOMIC_ACQUIRE);
}

KERNEL(compare_and_swap) {
  SHARED(u32, product, 4);
  if (id < 4)
    product[id] = 1;
  barrier();
  u32 old = 0;
  while (!__atomic_compare_exchange_n(&out[id % 8], &old, old * (in[id] | 1), 0, __ATOMIC_RELAXED,
                                      __ATOMIC_RELAXED)) {}
  while (!__atomic_compare_exchange_n(&product[id % 4], &old, old * (in[id] | 1), 0,
                                      __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {}
  barrier();
  out[id + 64] = product[id % 4];
}

KERNEL(private_array) {
  u32 values[150];
  for (u32 i = 0; i < 150; i++)
    values[i] = i * id;
  for (u32 i = 0; i < n; i++)
    values[in[id + i] % 150] += in[i];
  for (u32 i = 0; i < 4; i++)
    out[4 * id + i] = values[in[id + i] % 150] + values[149 - i];
}

KERNEL(private_bytes) {
  u8 text[300];
  short codes[200];
  for (u32 i = 0; i < n; i++) {
    text[7 * i] = in[i + id];
    codes[5 * i] = in[i + id] >> 11;
  }
  out[id] = text[7 * (in[id] % n)] + codes[5 * (in[id + 1] % n)];
}

KERNEL(flat_pointers) {
  SHARED(u32, shared, 64);
  u32 own[70];
  own[id] = 1;
  shared[id] = 2;
  u32 *volatile pointer = id % 3 == 0   ? (u32 *)&own[id]
                          : id % 3 == 1 ? (u32 *)&shared[id]
                                        : (u32 *)&out[id + 64];
  *pointer += in[id];
  out[id] = own[id] * 3 + shared[id];
}

FEW_REGISTERS KERNEL(spills) {
  u32 values[72];
#pragma unroll
  for (u32 i = 0; i < 72; i++)
    values[i] = ((GLOBAL const volatile u32 *)in)[id + 3 * i];
  for (u32 round = 0; round < n % 4 + 1; round++) {
#pragma unroll
    for (u32 i = 0; i < 72; i++)
      values[i] = values[i] * in[600 + i] + values[(i + 31) % 72];
  }
#pragma unroll
  for (u32 i = 0; i < 72; i++)
    out[id + 64 * (i % 12)] ^= values[i];
}

KERNEL(dispatch) {
  out[id] = group_size() * 1000 + group_size_in_packet() + n;
}

KERNEL(buffer_resources) {
  out[id] = buffer_load(in, 4 * n, 4 * id) + 1;
  buffer_store(out + 64, 4 * n, 8 * id, in[id]);
}
