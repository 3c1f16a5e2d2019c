/* Which rows may change places, registers aside. */
#pragma once

#include "mir/ms-function.h"

/* What a row may not be moved across. */
typedef enum {
  MS_ORDER_FREE,
  MS_ORDER_LOAD,    /* Keeps its place among stores and waits. */
  MS_ORDER_STORE,   /* Among loads too. */
  MS_ORDER_WAIT,    /* As a store, and ahead of whatever touches a register that it waits for. */
  MS_ORDER_BARRIER, /* Among all rows. */
} MsRowOrder;

/* `counts_loads` says that the function waits for some of its loads and not for later ones. */
MsRowOrder ms_row_order(const MsFunction *function, const MsInstr *instr, bool counts_loads);
/* Whether it is a wait that lets some operations stay outstanding. */
bool ms_row_waits_in_part(const MsInstr *instr);
/* Whether it is a wait after which the data of stores and exports may be overwritten. */
bool ms_row_frees_sources(const MsInstr *instr);
/* How many of the rows from `next` on mean what they do only right behind `instr`. */
uint32_t ms_row_n_followers(const MsInstr *instr, const MsInstr *next);
/* Whether a test shows a pattern for a part of it, so that rows which look alike may differ. */
bool ms_row_is_scrubbed(const MsInstr *instr);
