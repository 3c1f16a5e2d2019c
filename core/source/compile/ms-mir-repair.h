/* Mends MIR that llc printed, as text. The caller frees the results. */
#pragma once

/* Respells the references to blocks, stack slots and variables that llc would not find again. */
char *ms_mir_repair_references(const char *text);
/* Respells wave32's `implicit $vcc_lo`. Only for text that llc rejects. */
char *ms_mir_repair_vcc(const char *text);
/* Leaves out what LLVM prints and has no syntax for, and says so in a comment. */
char *ms_mir_repair_omit(const char *text);
/* Cuts the paths in the embedded IR down to their file names. */
char *ms_mir_repair_paths(const char *text);
