/* What an action of kind MS_DO_MEMORY does. Its program's arena owns it. */
#pragma once

#include "emulator/abi/ms-world.h"
#include "emulator/ms-action.h"

typedef enum {
  MS_EFFECT_LOAD,
  MS_EFFECT_STORE,
  MS_EFFECT_COPY, /* A load straight into LDS. */
  MS_EFFECT_ATOMIC,
  MS_EFFECT_WAIT,
  MS_EFFECT_BARRIER,
  MS_EFFECT_CACHE, /* A write-back or an invalidation. */
  MS_EFFECT_CALL,
  MS_EFFECT_RETURN,
  MS_EFFECT_MOVE, /* A spill, or the making of an address. */
} MsEffectKind;

typedef enum {
  MS_ADDRESS_SCALAR,
  MS_ADDRESS_GLOBAL,
  MS_ADDRESS_FLAT,
  MS_ADDRESS_SCRATCH,
  MS_ADDRESS_LDS,
  /* These have a descriptor. */
  MS_ADDRESS_SCALAR_BUFFER,
  MS_ADDRESS_BUFFER,
  MS_ADDRESS_STACK_BUFFER,
} MsAddressing;

typedef enum {
  MS_ATOMIC_SWAP,
  MS_ATOMIC_COMPARE_SWAP,
  MS_ATOMIC_ADD,
  MS_ATOMIC_SUB,
  MS_ATOMIC_REVERSE_SUB,
  MS_ATOMIC_CLAMPED_SUB,
  MS_ATOMIC_CONDITIONAL_SUB,
  MS_ATOMIC_MIN,
  MS_ATOMIC_MAX,
  MS_ATOMIC_AND,
  MS_ATOMIC_OR,
  MS_ATOMIC_XOR,
  MS_ATOMIC_MASK_OR,
  MS_ATOMIC_INCREMENT,
  MS_ATOMIC_DECREMENT,
} MsAtomic;

/* What the memory operand says of an access. The numbers are 0 where it says nothing. */
typedef struct {
  bool is_ordered;   /* Volatile or atomic. */
  bool is_invariant; /* Nothing writes what it reads. */
  bool names_slot;
  bool releases; /* To the whole device or beyond. */
  uint32_t address_space, type_tag;
  uint32_t alias_scope, noalias; /* Lists of scopes, by their numbers. */
} MsPromises;

/* `text` may be NULL. */
MsPromises ms_promises_read(const char *text);

enum {
  MS_MAX_ACCESS_WORDS = 16
};

typedef struct {
  MsAddressing addressing;
  bool is_atomic;
  MsAtomic atomic;
  /* How a narrow load is extended, and what an atomic works on: 'I' if it is signed, 'F' for a
   * float, 'H' and 'B' for pairs of halves and of bfloats, or 0. */
  char type;
  uint8_t bytes;   /* Of each part. */
  uint8_t n_parts; /* 2 for DS_READ2 and DS_WRITE2. */
  bool is_d16, is_high;
  bool has_index, has_offset, has_address; /* What a buffer instruction's vector operand holds. */
  bool has_signed_index;                   /* From gfx1250: the 32-bit term beside a scalar base, */
  bool scales_index;                       /* which may count elements. */
  bool is_bounded;                         /* Up to gfx8, M0 holds the size of LDS. */
  int64_t offsets[2];
  /* The action's sources are the data, then the address or its terms, then the register that a d16
   * load merges with, or a copy's M0. A descriptor is the last term but one. */
  uint8_t n_data, n_terms;
  bool compares_first; /* DS_CMPST has the value to compare before the one to store. */
  MsPromises promises;
  uint8_t uses[MS_MAX_ACCESS_WORDS]; /* MsUse, of each word that it loads. */
} MsMemoryAccess;

/* Operations complete in order within each queue but the scalar one. */
typedef enum {
  MS_QUEUE_LOAD, /* With stores before gfx10, and with image operations before gfx12. */
  MS_QUEUE_STORE,
  MS_QUEUE_LDS,
  MS_QUEUE_SCALAR,
  MS_QUEUE_SAMPLE,
  MS_QUEUE_BVH,
  MS_N_QUEUES
} MsQueue;

enum {
  MS_NO_LIMIT = UINT8_MAX
};

typedef enum {
  MS_MASK_UNKNOWN, /* Worked out for one callee. Nothing is taken to be destroyed. */
  MS_MASK_C,
  MS_MASK_GRAPHICS,
} MsRegisterMask;

typedef struct {
  MsEffectKind kind;
  union {
    MsMemoryAccess access;
    uint8_t limits[MS_N_QUEUES]; /* A wait: how many operations may still be outstanding. */
    struct {                     /* A call. */
      MsRegisterMask mask;
      MsLocation return_address;
    };
    bool whole_wave; /* A move. */
  };
} MsEffect;

static inline const MsEffect *ms_action_effect(const MsAction *action) {
  return action->kind == MS_DO_MEMORY ? action->detail : NULL;
}

static inline bool ms_action_is(const MsAction *action, MsEffectKind kind) {
  return action->kind == MS_DO_MEMORY && ms_action_effect(action)->kind == kind;
}

/* NULL unless it is a load, a store, a copy or an atomic. */
static inline const MsMemoryAccess *ms_action_access(const MsAction *action) {
  const MsEffect *effect = ms_action_effect(action);
  return effect && effect->kind <= MS_EFFECT_ATOMIC ? &effect->access : NULL;
}

static inline bool ms_access_is_scalar(const MsMemoryAccess *access) {
  return access->addressing == MS_ADDRESS_SCALAR || access->addressing == MS_ADDRESS_SCALAR_BUFFER;
}

/* For the files that share the work of decoding. Each decoder returns false, having added nothing,
 * for an instruction that is not its own. */

MsEffect *ms_effect_new(MsDecoder *decoder, MsAction *action, MsEffectKind kind,
                        void (*execute)(MsWave *wave, const MsAction *action));
void ms_effect_do_nothing(MsWave *wave, const MsAction *action);
bool ms_decode_access(MsDecoder *decoder, MsAction *action);
bool ms_decode_counter_wait(MsDecoder *decoder, MsAction *action);
bool ms_decode_call_or_return(MsDecoder *decoder, MsAction *action);

void ms_access_execute(MsWave *wave, const MsAction *action);
/* Fills in the wave's `accessed`. */
void ms_access_locate(MsWave *wave, const MsAction *action);
/* Where in LDS a copy puts the data of lane 0, and how far on that of the next. */
uint32_t ms_copy_start(const MsWave *wave, const MsAction *action);
uint32_t ms_copy_stride(const MsMemoryAccess *access);
/* What an atomic leaves in memory. `other` is the value to compare with, or the bits to set. */
MsValue ms_atomic_apply(const MsMemoryAccess *access, MsValue old, MsValue data, MsValue other);
