/* Cuts a module of LLVM IR down to some of its functions, with what their code depends on.
 *
 * llc numbers all of a module's metadata each time that it prints a function, so on a large module
 * it prints far sooner from slices. A slicer is immutable. */
#pragma once

#include "source/split/ms-module-map.h"
#include "target/ms-arch.h"

typedef struct MsSlicer MsSlicer;

/* It borrows the map. `arch` may be NULL; `options` are llc's, normalised. */
MsSlicer *ms_slicer_new(const MsModuleMap *map, const MsArch *arch, const char *const *options);
void ms_slicer_free(MsSlicer *slicer);

/* A module with the `functions`, which may be none. Others that they name are there with the same
 * linkage and a body that does nothing. A NUL follows the bytes. */
GBytes *ms_slicer_cut(const MsSlicer *slicer, const MsEntity *const *functions, size_t count);
/* Whether no pass of this back end lets the rest of the module bear on the function. Otherwise its
 * slice most likely gives the same code too, but that has to be checked. */
bool ms_slicer_is_exact(const MsSlicer *slicer, const MsEntity *function);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsSlicer, ms_slicer_free)
