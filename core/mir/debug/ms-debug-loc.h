/* Questions about a row's place in the source. Every `loc` may be NULL. A place that is returned is
 * a frame of the chain that was given; strings are the caller's, and are valid UTF-8. */
#pragma once

#include "mir/ms-function.h"

/* Whether the whole chains are alike. */
bool ms_debug_loc_equal(const MsDebugLoc *a, const MsDebugLoc *b);
/* Whether two frames are on one line of one file. */
bool ms_debug_loc_same_line(const MsDebugLoc *a, const MsDebugLoc *b);

/* The frame in the function that everything was inlined into. */
const MsDebugLoc *ms_debug_loc_outermost(const MsDebugLoc *loc);
/* The line that stands for a row: the innermost frame in the function's own file, so that code from
 * a header counts for its call. NULL if that frame has no line. */
const MsDebugLoc *ms_debug_loc_own_line(const MsDebugLoc *loc);
/* The innermost frame on that line of that file, or NULL. Line 0 is any line. */
const MsDebugLoc *ms_debug_loc_find(const MsDebugLoc *loc, const char *file, uint32_t line);

/* The last part of a recorded path, with either kind of slash. It points into `file`. */
const char *ms_debug_file_base(const char *file);
/* One frame: "gemm.cl:162", or "gemm.cl" if it has no line. */
char *ms_debug_loc_name(const MsDebugLoc *loc);
/* The chain as llc prints it, "dot.h:3:9 @[ gemm.cl:162:5 ]", on one line. */
void ms_debug_loc_print(GString *out, const MsDebugLoc *loc, bool with_folders);
/* Whether `text` is "gemm.cl:162", "kernels/gemm.cl:162:5" or ":162", and names a frame. */
bool ms_debug_loc_matches(const MsDebugLoc *loc, const char *text);

/* The own line of the first row that has one, or NULL. */
const MsDebugLoc *ms_block_first_line(const MsBlock *block);
