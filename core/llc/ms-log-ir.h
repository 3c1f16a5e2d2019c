/* Collects the LLVM IR that follows a banner in a log, and gives it as one dump for each function.
 *
 * What follows may be a module, some functions, the blocks of a loop or a region, or a diff. */
#pragma once

#include "llc/ms-log-banner.h"

typedef struct MsLogIr MsLogIr;

MsLogIr *ms_log_ir_new(void (*emit)(const MsDump *dump, void *data), void *data);
void ms_log_ir_free(MsLogIr *ir);

/* Ends the dump in hand, and begins that of `banner` if it has one. */
void ms_log_ir_begin(MsLogIr *ir, const MsLogBanner *banner, uint64_t number);
/* Returns whether the line is code, and so says nothing to anyone else. */
bool ms_log_ir_add_line(MsLogIr *ir, const char *line, uint64_t number);
void ms_log_ir_end(MsLogIr *ir);
/* Of the function in hand. */
size_t ms_log_ir_length(const MsLogIr *ir);
