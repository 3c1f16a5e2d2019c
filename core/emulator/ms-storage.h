/* Gives each register of a function its place among the emulator's cells. A cell is 32 bits for
 * each lane; a scalar register uses only lane 0 of its cells. */
#pragma once

#include "emulator/abi/ms-abi.h"
#include "target/ms-amdgpu.h"

typedef enum {
  MS_LOCATION_CONSTANT, /* Writes to it are lost. */
  MS_LOCATION_SCALAR,
  /* A vreg_1. It is kept as a lane mask, but has a value only in the lanes that are on. */
  MS_LOCATION_BOOLEAN,
  MS_LOCATION_VECTOR,
} MsLocationKind;

typedef struct {
  MsLocationKind kind;
  uint32_t cell;
  uint16_t bits;
  uint8_t shift;  /* 16 for the high half of a cell. */
  bool undefined; /* It reads as undefined, with `constant` mixed into its bits. */
  uint64_t constant;
  const MsOperand *operand; /* What it stands for, or NULL. */
} MsLocation;

typedef enum {
  MS_CELL_USED = 1 << 0,
  MS_CELL_VECTOR = 1 << 1,
} MsCellFlags;

typedef struct {
  const MsFunction *function;
  const MsAbi *abi;
  uint32_t pc_distance; /* From the latest S_GETPC_B64 to a literal of the next instruction. */
  uint32_t n_lanes;
  uint32_t n_physical_cells; /* They come first, and hold the function's inputs. */
  GByteArray *cells;         /* MsCellFlags */
  MsLocation *registers;     /* By ms_reg_index(); a constant until it has a place. */
  GHashTable *spill_slots;
  MsLocation exec, vcc, scc, m0, mode, stack_pointer;
  const MsOperand *misfit; /* The first register that could not be given a place, or NULL. */
} MsStorage;

void ms_storage_init(MsStorage *storage, const MsFunction *function, const MsAbi *abi);
void ms_storage_clear(MsStorage *storage);

/* For any operand. A symbol or a frame index is the constant that it stands for. */
MsLocation ms_storage_operand(MsStorage *storage, const MsOperand *operand);
/* The whole of a register, as far as the function uses it. */
MsLocation ms_storage_register(MsStorage *storage, MsReg reg);
/* Some bits of `whole`, by the name of a subregister index. `blame` becomes the misfit if there are
 * no such bits. */
MsLocation ms_storage_part(MsStorage *storage, MsLocation whole, const char *subreg,
                           const MsOperand *blame);
/* New cells, for a value of the same kind and size as `like`. */
MsLocation ms_storage_temporary(MsStorage *storage, MsLocation like);
/* The same, but the same cells each time for one frame index. */
MsLocation ms_storage_spill_slot(MsStorage *storage, const MsOperand *slot, MsLocation like);

static inline uint32_t ms_location_cells(const MsLocation *location) {
  return location->kind == MS_LOCATION_CONSTANT ? 0 : (location->bits + 31) / 32;
}

/* How many 64-bit chunks it takes to read it. */
static inline uint32_t ms_location_chunks(const MsLocation *location) {
  return (location->bits + 63) / 64;
}

/* Whether it is shown 32 bits at a time. A scalar of 64 bits is not, as it may be a lane mask. */
static inline bool ms_location_has_words(const MsLocation *location) {
  return location->bits > (location->kind == MS_LOCATION_VECTOR ? 32 : 64);
}

static inline MsLocation ms_location_word(MsLocation location, uint32_t word) {
  if (ms_location_has_words(&location) && word < location.bits / 32U) {
    location.cell += word;
    location.bits = 32;
  }
  return location;
}

static inline bool ms_location_is_scc(const MsLocation *location) {
  return location->bits == 1;
}
