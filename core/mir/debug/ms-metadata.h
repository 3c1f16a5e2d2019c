/* The numbered metadata of LLVM IR text, `!7 = !DILocation(line: 3, …)`, read only when asked for.
 *
 * It points into the text, which must outlive it. Any thread may ask. */
#pragma once

#include "mir/body/ms-scanner.h"

typedef struct MsMetadata MsMetadata;

/* Takes no time. A NUL or a newline must follow `text`. */
MsMetadata *ms_metadata_new(MsSlice text);
void ms_metadata_free(MsMetadata *metadata);

/* The node that `value` refers to ("!7") or is ("!DIFile(…)"), from its `!` on, and perhaps with
 * more text after it. Empty if there is none. `metadata` may be NULL. */
MsSlice ms_metadata_node(MsMetadata *metadata, MsSlice value);
/* Every node, in the order of their numbers. */
uint32_t ms_metadata_n_nodes(MsMetadata *metadata);
MsSlice ms_metadata_nth_node(MsMetadata *metadata, uint32_t index);

/* The value of a node's field as it is written, or empty. */
MsSlice ms_metadata_field(MsSlice node, const char *name);
/* The reference or the whole inline node that `text` starts with. */
MsSlice ms_metadata_value_at(MsSlice text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsMetadata, ms_metadata_free)
