/* Works out the address of an access in each lane. */
#include "emulator/isa/ms-fetch.h"

#include <string.h>

/* A buffer resource, as the ISA manuals lay it out. */
typedef struct {
  uint64_t base;
  uint32_t stride, n_records;
  uint32_t index_stride; /* 0 unless it is swizzled. */
  bool adds_lane;
  bool is_undefined;
} Descriptor;

static Descriptor read_descriptor(const MsWave *wave, const MsLocation *at, uint32_t lane) {
  MsValue low = ms_wave_get(wave, at, 0, lane), high = ms_wave_get(wave, at, 1, lane);
  bool has_wide_swizzle = ms_amdgpu_generation(wave->program->function->target) >= MS_GFX11;
  return (Descriptor){
      .base = low.bits & ms_low_bits(48),
      .stride = low.bits >> 48 & ms_low_bits(14),
      .n_records = high.bits,
      .index_stride = low.bits >> (has_wide_swizzle ? 62 : 63) ? 8 << (high.bits >> 53 & 3) : 0,
      .adds_lane = high.bits >> 55 & 1,
      .is_undefined = low.undefined != 0,
  };
}

/* Range checks leave out the scalar offset, as LLVM assumes when it chooses where an offset goes.
 */
static MsValue locate_in_buffer(MsWave *wave, const MsMemoryAccess *access,
                                const MsActionSource *terms, const Descriptor *buffer,
                                uint32_t lane) {
  MsValue vector = access->n_terms == 3 ? ms_wave_get(wave, &terms[0].at, 0, lane) : (MsValue){0};
  MsValue scalar = ms_wave_get(wave, &terms[access->n_terms - 1].at, 0, lane);
  uint64_t undefined = vector.undefined | scalar.undefined | buffer->is_undefined;
  uint64_t start = buffer->base + (uint32_t)scalar.bits;
  if (access->has_address)
    return (MsValue){start + vector.bits + access->offsets[0], undefined};

  uint64_t index = (access->has_index ? (uint32_t)vector.bits : 0) + (buffer->adds_lane ? lane : 0);
  uint32_t offset =
      access->offsets[0] + (access->has_offset ? vector.bits >> 32 * access->has_index : 0);
  if (access->has_index && buffer->stride)
    wave->accessed.room[lane] = index < buffer->n_records ? UINT32_MAX : 0;
  else
    wave->accessed.room[lane] = buffer->n_records - MIN(offset, buffer->n_records);
  uint64_t group = buffer->index_stride;
  if (!group)
    return (MsValue){start + index * buffer->stride + offset, undefined};
  wave->accessed.word_stride = 4 * group;
  return (MsValue){start + (index / group * buffer->stride + (offset & ~3U)) * group +
                       index % group * 4 + offset % 4,
                   undefined};
}

/* The stack lies where the first descriptor that reaches it says. Tests use several at once. */
static uint32_t stack_displacement(MsWave *wave, const MsLocation *descriptor) {
  MsMemory *memory = &wave->memory;
  uint64_t hash = ms_seed_mix(ms_wave_get(wave, descriptor, 0, 0).bits,
                              ms_wave_get(wave, descriptor, 1, 0).bits) |
                  1;
  if (!memory->stack_descriptor)
    memory->stack_descriptor = hash;
  return wave->program->abi.is_from_ir ? (hash - memory->stack_descriptor) << 1 : 0;
}

/* The scalar offset counts bytes of the whole wave. */
static MsValue locate_on_stack(const MsWave *wave, const MsMemoryAccess *access,
                               const MsActionSource *terms, uint32_t lane) {
  MsValue vector = access->n_terms == 3 ? ms_wave_get(wave, &terms[0].at, 0, lane) : (MsValue){0};
  MsValue scalar = ms_wave_get(wave, &terms[access->n_terms - 1].at, 0, lane);
  return (MsValue){vector.bits + (uint32_t)scalar.bits / wave->n_lanes + access->offsets[0],
                   vector.undefined | scalar.undefined};
}

/* The 32-bit term beside a scalar base, or -1. */
static int find_index(const MsMemoryAccess *access, const MsActionSource *terms, uint32_t count) {
  if (count < 2 || !(access->has_signed_index || access->scales_index))
    return access->addressing == MS_ADDRESS_SCRATCH && access->scales_index ? 0 : -1;
  return terms[0].at.bits == 32 || access->addressing == MS_ADDRESS_SCRATCH ? 0 : 1;
}

static void add_terms(const MsWave *wave, const MsMemoryAccess *access, const MsActionSource *terms,
                      uint32_t count, MsValue *sums) {
  int index = find_index(access, terms, count);
  for (MS_EACH_LANE(lane, wave->accessed.lanes))
    sums[lane] = (MsValue){access->offsets[0]};
  for (uint32_t i = 0; i < count; i++) {
    MsValue row[MS_MAX_LANES];
    ms_read_row(wave, &terms[i].at, 0, row);
    for (MS_EACH_LANE(lane, (int)i == index ? wave->accessed.lanes : 0))
      row[lane].bits = (access->has_signed_index ? (uint64_t)ms_sign_extend(row[lane].bits, 32)
                                                 : row[lane].bits) *
                       (access->scales_index ? access->bytes : 1);
    for (MS_EACH_LANE(lane, wave->accessed.lanes))
      sums[lane] =
          (MsValue){sums[lane].bits + row[lane].bits, sums[lane].undefined | row[lane].undefined};
  }
}

static MsValue locate_in_scalar_buffer(MsWave *wave, const Descriptor *buffer, MsValue offset,
                                       uint32_t lane) {
  uint32_t size = MIN((uint64_t)buffer->n_records * MAX(buffer->stride, 1), UINT32_MAX);
  wave->accessed.room[lane] = size - MIN((uint32_t)offset.bits, size);
  return (MsValue){buffer->base + (uint32_t)offset.bits, offset.undefined | buffer->is_undefined};
}

/* Until a loop is put around it, an instruction may have a descriptor for each lane. */
static void find_addresses(MsWave *wave, const MsMemoryAccess *access, const MsActionSource *terms,
                           MsValue *addresses) {
  bool is_scalar_buffer = access->addressing == MS_ADDRESS_SCALAR_BUFFER;
  if (access->addressing <= MS_ADDRESS_SCALAR_BUFFER)
    add_terms(wave, access, terms + is_scalar_buffer, access->n_terms - is_scalar_buffer,
              addresses);
  if (access->addressing < MS_ADDRESS_SCALAR_BUFFER)
    return;
  if (access->addressing == MS_ADDRESS_STACK_BUFFER) {
    uint32_t displacement = stack_displacement(wave, &terms[access->n_terms - 2].at);
    for (MS_EACH_LANE(lane, wave->accessed.lanes)) {
      addresses[lane] = locate_on_stack(wave, access, terms, lane);
      addresses[lane].bits += displacement;
    }
    return;
  }
  for (MS_EACH_LANE(lane, wave->accessed.lanes)) {
    Descriptor buffer =
        read_descriptor(wave, &terms[is_scalar_buffer ? 0 : access->n_terms - 2].at, lane);
    addresses[lane] = is_scalar_buffer
                          ? locate_in_scalar_buffer(wave, &buffer, addresses[lane], lane)
                          : locate_in_buffer(wave, access, terms, &buffer, lane);
  }
}

/* So may a scalar load have an address, until it is made a vector one. */
static bool is_uniform(const MsAction *action) {
  return ms_access_is_scalar(ms_action_access(action)) &&
         action->results[0].kind != MS_LOCATION_VECTOR;
}

static MsSpace space_of(MsAddressing addressing, uint64_t address) {
  bool is_flat = addressing == MS_ADDRESS_FLAT;
  if (addressing == MS_ADDRESS_LDS || (is_flat && address >> 32 == MS_APERTURE_LDS))
    return MS_SPACE_LDS;
  if (addressing == MS_ADDRESS_SCRATCH || addressing == MS_ADDRESS_STACK_BUFFER ||
      (is_flat && address >> 32 == MS_APERTURE_PRIVATE))
    return MS_SPACE_PRIVATE;
  return MS_SPACE_GLOBAL;
}

static void bound_lds(MsWave *wave) {
  enum {
    UNLIMITED = 0x1ffff
  };
  uint32_t size = ms_wave_get(wave, &wave->program->storage.m0, 0, 0).bits & UNLIMITED;
  for (MS_EACH_LANE(lane, size == UNLIMITED ? 0 : wave->accessed.lanes))
    wave->accessed.room[lane] = size - MIN(wave->accessed.addresses[lane], size);
}

void ms_access_locate(MsWave *wave, const MsAction *action) {
  const MsMemoryAccess *access = ms_action_access(action);
  const MsActionSource *terms = action->sources + access->n_data;
  MsAccessed *accessed = &wave->accessed;
  uint32_t first = ms_first_lane(wave->exec);
  accessed->lanes = is_uniform(action) ? (uint64_t)1 << first : wave->exec;
  accessed->blind = 0;
  accessed->word_stride = 4;
  memset(accessed->room, 0xff, sizeof accessed->room);
  MsValue addresses[MS_MAX_LANES];
  find_addresses(wave, access, terms, addresses);
  for (MS_EACH_LANE(lane, accessed->lanes)) {
    MsValue address = addresses[lane];
    if (ms_access_is_scalar(access) && access->bytes >= 4) {
      wave->memory.has_strayed |= address.bits % 4 != 0;
      address.bits &= ~(uint64_t)3;
    }
    MsSpace space = space_of(access->addressing, address.bits);
    accessed->spaces[lane] = space;
    accessed->addresses[lane] = space == MS_SPACE_GLOBAL ? address.bits : (uint32_t)address.bits;
    accessed->blind |= (uint64_t)(address.undefined != 0) << lane;
  }
  if (access->is_bounded)
    bound_lds(wave);
}
