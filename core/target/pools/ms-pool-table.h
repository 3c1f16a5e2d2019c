/* The compiled form of the table's `pool` lines, private to core/target. */
#pragma once

#include "target/ms-table-builder.h"
#include "target/pools/ms-pools.h"

/* Which of its pool's registers a register unit is part of. Both count from 1; 0 is none. */
typedef struct {
  uint16_t pool, member;
} MsUnitHome;

typedef struct {
  MsTableEntry entry;
  MsPoolShare share;
} MsPoolClass;

/* The limits of some triples, or of a variant of the triples on the latest such line. */
typedef struct {
  MsRef previous;
  bool is_variant;
  MsLoad limits[2]; /* Without a frame pointer, and with one. */
  MsList names;     /* MsRef to text: "x86_64"; or "-apple", "knl", "+avx512f". */
} MsPoolRule;

typedef struct {
  uint32_t n_pools;
  MsRef names[MS_N_POOLS];
  MsList homes; /* MsUnitHome, by unit. */
  MsRef last_rule;
} MsPoolTable;

/* Compiles the rest of a line about pools; false if `keyword` begins no such line. */
bool ms_builder_pool_line(MsTableBuilder *builder, MsTableWord keyword);
