/* Computes one operation for one lane. */
#pragma once

#include "emulator/ms-operation.h"
#include "emulator/ms-value.h"

enum {
  MS_MAX_SOURCES = 3
};

typedef struct {
  MsValue value;
  MsValue flag; /* One bit: the carry, the comparison, or what else goes into SCC. */
} MsOutcome;

/* `sources` are in the instruction's order, cut to their width. Those it lacks are zero.
 * `saturates` is an integer operation's `clamp`. */
MsOutcome ms_evaluate(const MsOperation *operation, const MsValue *sources, uint32_t lane,
                      bool saturates);

/* The part of ms_evaluate() for floats, which rounds to nearest and keeps denormals. A comparison
 * gives its outcome: MS_LESS and so on. */
uint64_t ms_evaluate_float(const MsOperation *operation, uint64_t a, uint64_t b, uint64_t c);
/* Applies an instruction's `omod` and `clamp` to its float result. */
uint64_t ms_scale_float(MsNumberType type, uint64_t bits, uint32_t omod, bool clamp);
