/* The memory that one run writes, over the world's.
 *
 * A compiler may reorder a lane's accesses whatever other lanes do, unless something synchronises
 * them. So a lane's stores are its own until the end of the epoch: a barrier, a call, or a volatile
 * or atomic access. Then all lanes see them, and the highest lane wins a race. The memory model
 * allows this execution, and no right reordering changes it. */
#pragma once

#include "emulator/abi/ms-abi.h"
#include "emulator/memory/ms-effect.h"

enum {
  MS_MAX_ARGUMENT_BYTES = 4096, /* On the stack. */
  MS_FILTER_WORDS = 64,
};

/* A word as one epoch left it: for one lane, or for all. */
typedef struct {
  MsWordKey key;
  MsWord word;
  uint32_t mask; /* The bits that were written. */
  uint32_t epoch;
  uint32_t previous;   /* The write of the same key before it, or MS_NO_ID. */
  uint32_t store : 24; /* The latest store to it, counted in the run, */
  uint32_t lane : 6;   /* and in which lane. */
  bool is_blind : 1;   /* Its address was undefined. */
  bool is_merged : 1;  /* It only sums up the lanes' writes. */
  const MsMemoryAccess *access;
} MsWrite;

typedef struct {
  MsWorld *world;
  const MsAbi *abi;
  MsWrite *writes; /* In the order in which they were made. */
  uint32_t n_writes, capacity;
  MsWordTable latest; /* From a key to its last write. */
  /* A bit for a hash of each word that has a write which outlasts its epoch, and for each that a
   * lane has written in this one. They save most loads from looking. */
  uint64_t lasting[MS_FILTER_WORDS], own[MS_FILTER_WORDS];
  uint32_t epoch, epoch_start;
  uint32_t n_stores;
  uint64_t stack_descriptor;                /* A hash of the first, or 0. */
  uint32_t n_calls, call_epoch, call_start; /* As of the latest call. */
  /* Without spills: in all, in the epochs that have ended, and at undefined addresses. */
  uint64_t bytes_stored, bytes_published, bytes_blind;
  uint64_t words_made_up;      /* For volatile loads from undefined addresses. */
  bool has_read_callee_result; /* From a stack object, which may share its place later. */
  /* What the IR rules out, and an input may yet lead to: */
  bool has_strayed; /* an access outside its stack object, or a misaligned scalar one; */
  bool
      has_met_unpromised; /* two accesses that meet though their memory operands say they cannot. */
} MsMemory;

/* One lane's side of an access. */
typedef struct {
  const MsMemoryAccess *access;
  MsSpace space;
  uint32_t lane;
  bool is_blind;
} MsAccessor;

void ms_memory_init(MsMemory *memory, const MsAbi *abi);
void ms_memory_clear(MsMemory *memory);
void ms_memory_reset(MsMemory *memory, MsWorld *world);

/* Up to 4 bytes, at any alignment. */
MsWord ms_memory_read(MsMemory *memory, const MsAccessor *by, uint64_t address, uint32_t bytes,
                      MsUse use);
void ms_memory_write(MsMemory *memory, const MsAccessor *by, uint64_t address, uint32_t bytes,
                     MsWord value);
void ms_memory_end_epoch(MsMemory *memory);
/* Ends the epoch, and notes what the callee finds from `stack_pointer` on. */
void ms_memory_call(MsMemory *memory, uint32_t stack_pointer);

/* The key's latest write, or NULL. */
const MsWrite *ms_memory_find(const MsMemory *memory, MsWordKey key);
/* What a word holds before any write. */
MsWord ms_memory_initial(const MsMemory *memory, MsWordKey key, MsUse use);
