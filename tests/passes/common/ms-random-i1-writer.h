/* What the generators of vreg_1 functions share: blocks that are filled in any order, and the
 * instructions that make and use booleans. Registers and blocks go by their numbers. */
#pragma once

#include "ms-random-functions.h"

typedef struct {
  GString *successors;
  GString *phis;
  GString *body;
} MsI1Block;

typedef struct {
  GRand *rand;
  uint32_t wave_size;
  const char *mask; /* The class of a lane mask. */
  GArray *blocks;   /* MsI1Block */
  uint32_t current; /* The block that instructions go to. */
  uint32_t next_reg;
  GArray *booleans; /* The vreg_1 registers whose definitions dominate the current place. */
  uint32_t varying; /* A VGPR that conditions test. */
} MsI1Writer;

/* Begins the entry block. */
MsI1Writer ms_i1_writer_new(uint32_t seed, uint32_t wave_size);
/* Appends the function and frees the writer. With `shuffle`, the layout is not in flow order. */
void ms_i1_writer_finish(MsI1Writer *w, GString *out, const char *name, bool shuffle);

uint32_t ms_i1_pick(MsI1Writer *w, uint32_t count);
uint32_t ms_i1_new_block(MsI1Writer *w);
MsI1Block *ms_i1_writer_block(const MsI1Writer *w, uint32_t block);
void ms_i1_write(MsI1Writer *w, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Makes `to` a successor of the current block. */
void ms_i1_add_edge(MsI1Writer *w, uint32_t to);
void ms_i1_write_branch(MsI1Writer *w, uint32_t to);

/* A lane mask to branch on. */
uint32_t ms_i1_write_condition(MsI1Writer *w);
/* A vreg_1 for a PHI: an old one or a new one. */
uint32_t ms_i1_some_boolean(MsI1Writer *w);
/* A few definitions and uses of booleans. */
void ms_i1_write_statements(MsI1Writer *w);
/* Stores a boolean, so that its value can be seen. */
void ms_i1_write_use(MsI1Writer *w, uint32_t boolean);
/* Sets SCC and goes to `taken` or `other` with the whole wave. */
void ms_i1_write_uniform_branch(MsI1Writer *w, uint32_t taken, uint32_t other);
/* Goes to `body` with the lanes of `condition` and then to `join`. Returns the saved mask. */
uint32_t ms_i1_write_if(MsI1Writer *w, uint32_t condition, uint32_t body, uint32_t join);

#define MS_I1_FLOW_OPERANDS "implicit-def dead $exec, implicit-def dead $scc, implicit $exec"
