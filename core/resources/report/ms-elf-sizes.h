/* The sizes of the functions in an object file, which is all that llc tells of code size on CPUs.
 */
#pragma once

#include "base/ms-arena.h"
#include "mir/body/ms-scanner.h"

/* From each function's name to its bytes, as GUINT_TO_POINTER; owned by `arena`. Empty unless
 * `object` is ELF, of either class and byte order. */
GHashTable *ms_elf_function_sizes(MsArena *arena, MsSlice object);
