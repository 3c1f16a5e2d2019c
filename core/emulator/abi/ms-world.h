/* Everything that a run finds when it starts: registers, the dispatch, and all of memory.
 *
 * A word gets its value when it is first read, to suit what the reader does with it: a pointer gets
 * a region of its own, and a loop bound is small. Runs that are to be compared share one world, and
 * give the same results again if they are made in the same order. */
#pragma once

#include "emulator/memory/ms-word-table.h"
#include "emulator/ms-input.h"
#include "emulator/ms-value.h"

/* What code does with a word. Of two uses the later in this list counts. */
typedef enum {
  MS_USE_DATA,
  MS_USE_INDEX, /* It leads to a comparison or into an address. */
  MS_USE_HALVES,
  MS_USE_FLOAT,
  MS_USE_DOUBLE_HIGH,
  /* No override changes the rest. */
  MS_USE_SHORT_POINTER, /* To LDS or private memory. */
  MS_USE_BUFFER_SIZE,
  MS_USE_BUFFER_FLAGS,
  MS_USE_POINTER_LOW,
  MS_USE_POINTER_HIGH,
  MS_USE_BUFFER_HIGH, /* The same, with a stride. */
} MsUse;

/* The high words of the addresses that are the same in every world. */
enum {
  MS_REGION_DISPATCH = 0x7f00,
  MS_REGION_KERNARG = 0x7f10,
  MS_REGION_HIDDEN = 0x7f20, /* The hidden arguments, as a callable function finds them. */
  MS_REGION_SYMBOLS = 0x7000,
  MS_APERTURE_LDS = 0x10000,
  MS_APERTURE_PRIVATE = 0x20000,
};

/* An input that an MsOverride may change. */
typedef struct {
  MsWordKey key;
  uint32_t value; /* Of a vector register: in lane 0. */
  MsUse use;
} MsArgument;

typedef struct {
  MsWaveInput input;
  uint32_t group_size[2];   /* Of the work-group, in x and y. */
  uint32_t first_work_item; /* The wave's place in its work-group. */
  bool pointers_alias;      /* All pointers among the arguments are the same. The launch decides. */
  GArray *arguments;        /* MsArgument: those that have been read, in that order. */
  MsWordTable words;
} MsWorld;

MsWorld *ms_world_new(void);
void ms_world_free(MsWorld *world);
/* Forgets every word. The input's arrays must last until the next reset. */
void ms_world_reset(MsWorld *world, MsWaveInput input);

/* Fixes a word, unless it has a value already. */
void ms_world_set(MsWorld *world, MsWordKey key, uint32_t value);
uint32_t ms_world_read(MsWorld *world, MsWordKey key, MsUse use);
/* The same for a word that all lanes read together, which counts among the arguments. */
uint32_t ms_world_read_argument(MsWorld *world, MsWordKey key, MsUse use);
uint32_t ms_world_read_group_id(MsWorld *world, uint32_t number);
/* A vector register at entry, in `n_lanes` lanes. */
void ms_world_read_lanes(MsWorld *world, uint32_t cell, MsUse use, uint32_t n_lanes, MsWord *row);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsWorld, ms_world_free)
