/* GlobalISel's low-level types, as text: "s32", "bf16", "p1", "<4 x i16>". */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Whether two types, or two lists of memory operands, say the same. As in LLVM, `s32` is any scalar
 * of its size, and so equals both `i32` and `f32`. Either may be NULL. */
bool ms_llt_equal(const char *a, const char *b);
/* If the name of a scalar type starts at `at` in such a text, how many letters precede its size;
 * otherwise 0. */
size_t ms_llt_scalar_prefix(const char *text, const char *at);
