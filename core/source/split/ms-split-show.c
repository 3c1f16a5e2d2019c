/* Moves functions from the drafts of their pieces into the source. */
#include "source/split/ms-split-private.h"

static void announce(const MsSplit *split) {
  for (guint i = 0; i < split->members->len; i++) {
    const MsSplitMember *member = split->members->pdata[i];
    if (member->entity && !ms_entity_is(member->entity, "available_externally"))
      ms_dump_index_expect(split->source->dumps, member->symbol);
  }
}

static void adopt(MsSplit *split, MsSplitMember *member, const MsPiece *piece) {
  if (split->source->options.is_watched && !split->has_shown)
    announce(split);
  split->has_shown = member->is_shown = true;
  ms_dump_index_adopt(split->source->dumps, piece->draft, member->symbol);
}

void ms_split_show(MsSplit *split, MsSplitMember *member) {
  if (!member || !member->piece || (member->is_shown && !member->is_growing))
    return;
  member->is_growing = false;
  adopt(split, member, member->piece);
}

bool ms_split_may_show_unchecked(const MsSplit *split, const MsSplitMember *member) {
  const MsSourceOptions *options = &split->source->options;
  return options->is_watched && !options->checks_first && ms_split_is_exact(split, member);
}

/* The passes of the function that the user waits for appear as they arrive. */
void ms_split_show_urgent(MsSplit *split) {
  const MsPiece *piece = split->urgent;
  MsSourceProgress draft = {0};
  if (piece)
    ms_dump_index_describe(piece->draft, &draft);
  if (!draft.function || draft.version == split->urgent_version)
    return;
  split->urgent_version = draft.version;
  MsSplitMember *member = g_hash_table_lookup(split->by_symbol, piece->symbols->pdata[0]);
  if (!member->is_growing &&
      !(g_str_equal(draft.function, member->symbol) && ms_split_may_show_unchecked(split, member)))
    return;
  member->is_growing = true;
  adopt(split, member, piece);
}

/* The others get theirs at the end. A failure will come again then. */
void ms_split_give_preferred_assembly(MsSplit *split) {
  size_t function;
  if (split->preferred && split->preferred->standing == MS_SPLIT_SETTLED &&
      split->preferred->is_shown && split->reference && split->reference->digests &&
      !split->preferred->piece->error &&
      ms_source_find_function(split->source, split->preferred->symbol, &function))
    ms_source_add_assembly(split->source, split->indexer, function, split->stop, NULL);
}

/* In the order of one run of llc, which over IR is the module's. */
void ms_split_show_all(MsSplit *split) {
  for (guint i = 0; i < split->members->len; i++) {
    MsSplitMember *member = split->members->pdata[i];
    if (member->standing == MS_SPLIT_UNCHECKED && !ms_split_is_exact(split, member))
      member->piece = NULL;
  }
  MsDumpIndex *draft = split->unfiltered ? split->unfiltered->draft : NULL;
  for (size_t i = 0; draft && i < ms_dump_index_n_functions(draft); i++)
    ms_split_show(split,
                  g_hash_table_lookup(split->by_symbol, ms_dump_index_function(draft, i)->name));
  const MsCodeDigests *compiled =
      split->reference && !split->source->options.whole_compile ? split->reference->digests : NULL;
  for (guint i = 0; compiled && i < compiled->names->len; i++)
    ms_split_show(split, g_hash_table_lookup(split->by_symbol, compiled->names->pdata[i]));
  for (guint i = 0; i < split->members->len; i++)
    ms_split_show(split, split->members->pdata[i]);
}
