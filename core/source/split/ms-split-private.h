/* A module that is being loaded in pieces, for the files of this folder.
 *
 * The thread that loads decides everything and alone writes to the source's dump index. Each piece
 * has a thread that only runs it, and hands it back through a queue. */
#pragma once

#include "source/split/ms-split.h"

typedef enum {
  MS_SPLIT_WAITING,
  MS_SPLIT_RUNNING,
  MS_SPLIT_UNCHECKED, /* Its slice has run, and the reference has not ended. */
  MS_SPLIT_LEFT,      /* For a run of the whole module. */
  MS_SPLIT_SETTLED,
} MsSplitStanding;

/* A function of the module. */
typedef struct {
  char *symbol;
  const MsEntity *entity; /* NULL for a function that llc makes up. */
  size_t size;
  MsSplitStanding standing;
  const MsPiece *piece; /* That has its dumps, or NULL. */
  bool is_shown;
  bool is_growing; /* It is shown as far as its piece has got. */
} MsSplitMember;

typedef struct MsSplit MsSplit;

typedef struct {
  MsSplit *split;
  MsPiece *piece;
  GThread *thread;
  bool is_reference;
  bool is_urgent;
} MsSplitTask;

struct MsSplit {
  const MsPieceSetting *setting;
  MsSource *source;
  MsDumpIndexer *indexer;
  GPtrArray *members; /* In the module's order. */
  GHashTable *by_symbol;
  GPtrArray *waiting; /* The largest is last. One that no longer waits is passed over. */
  size_t size;
  size_t size_done;
  size_t n_done;
  GPtrArray *pieces;
  GAsyncQueue *ended; /* Of MsSplitTasks. */
  GCancellable *stop;
  uint32_t n_cores;
  uint32_t n_running; /* Besides the urgent one. */
  uint32_t n_slices_running;
  const MsPiece *urgent;   /* That runs for the function that was preferred, or NULL. */
  uint64_t urgent_version; /* Of its draft, when that was last shown. */
  bool has_shown;
  const char *preferred_name;
  MsSplitMember *preferred;
  const MsPiece *reference; /* Once it has ended. */
  const MsPiece *unfiltered;
  GError *error;
};

bool ms_split_is_exact(const MsSplit *split, const MsSplitMember *member);
/* llc refuses the module, or prints assembly in which no function can be told. */
bool ms_split_slices_are_useless(const MsSplit *split);

/* Starting pieces. */
void ms_split_start_reference(MsSplit *split);
/* Starts as many as there are cores for. */
void ms_split_dispatch(MsSplit *split);
/* The next to end, to free; or NULL if none does in that time. */
MsSplitTask *ms_split_await(MsSplit *split, uint32_t milliseconds);

/* Showing functions, which is to adopt them from their drafts. `member` may be NULL. */
void ms_split_show(MsSplit *split, MsSplitMember *member);
bool ms_split_may_show_unchecked(const MsSplit *split, const MsSplitMember *member);
void ms_split_show_urgent(MsSplit *split);
void ms_split_give_preferred_assembly(MsSplit *split);
void ms_split_show_all(MsSplit *split);
