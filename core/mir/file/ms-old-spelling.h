/* Spells the instructions of a .mir file as llc did up to release 22. */
#pragma once

#include "mir/file/ms-module.h"

/* The module's text for an llc of that `major` version and those `options`, with the same lines and
 * a NUL after it; or NULL if it needs no change. */
GBytes *ms_module_in_old_spelling(const MsModule *module, uint32_t major,
                                  const char *const *options);
