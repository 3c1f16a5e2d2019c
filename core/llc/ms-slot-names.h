/* LLVM prints a stack slot as `%stack.0.name`, with the name of its alloca raw, whatever it holds:
 * `%stack.0.new::Tuple{Int64, Int64}`. Nothing that reads MIR, llc included, can take that. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* `text` with each such name in quotes, or else without it; to free. NULL if it has none. */
char *ms_slot_names_mend(const char *text, bool quote);
/* Whether `line` ends inside a slot's name, as it does if the name holds a line break. */
bool ms_slot_names_left_open(const char *line);
