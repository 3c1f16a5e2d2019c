/* Fills a source's dump index from many runs of llc, on all cores.
 *
 * Each function is printed from a slice of the module, and its assembly compared with that of one
 * run over the whole module, the reference. Where the two differ, or llc fails on the slice, the
 * function is printed again from the whole module. */
#pragma once

#include "source/split/ms-piece.h"

/* Whether the module has several functions, with names that llc can be asked for. */
bool ms_split_is_possible(const MsModuleMap *map);
/* As ms_source_load(). `indexer` is that of the source's own dump index. */
bool ms_split_load(const MsPieceSetting *setting, const MsModuleMap *map, MsDumpIndexer *indexer,
                   GCancellable *cancellable, GError **error);
