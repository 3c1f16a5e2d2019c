/* The names of C++ and Rust functions as their authors wrote them. Any thread may call these, and
 * the caller frees each result. A symbol may be as an operand has it: in quotes, or with an offset.
 */
#pragma once

#include <stdbool.h>

/* With its parameters. NULL unless `symbol` is mangled. */
char *ms_symbol_demangle(const char *symbol);
/* Without what seldom tells functions apart: "std::vector<…>::push_back". A symbol that is not
 * mangled is given as it is. */
char *ms_symbol_shorten(const char *symbol);
/* Whether `name` is the symbol, or its demangled form: with or without parameters, template
 * arguments and leading scopes. */
bool ms_symbol_is_named(const char *symbol, const char *name);
