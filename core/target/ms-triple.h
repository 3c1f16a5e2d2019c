/* AMDGPU's triples after LLVM 22, which name the processor: "amdgpu9.0a-amd-amdhsa" is gfx90a,
 * "amdgpu9.4" a family, and plain "amdgpu" says no more than "amdgcn".
 *
 * Any argument may be NULL. The caller frees what is returned. */
#pragma once

#include <stdbool.h>

bool ms_triple_is_amdgpu(const char *triple);
/* The triple as every release reads it, without a processor: "amdgcn-amd-amdhsa". */
char *ms_triple_to_amdgcn(const char *triple);
/* `cpu` if the triple leaves room for it. Otherwise the processor that the triple names, which for
 * a family is its generic one. */
char *ms_triple_choose_processor(const char *triple, const char *cpu);
/* Whether the triple leaves room for `cpu`. LLVM rejects the two together if not. */
bool ms_triple_admits(const char *triple, const char *cpu);
