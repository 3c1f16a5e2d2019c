#include "source/ms-stage-cache.h"

#include "timeline/diff/ms-diff.h"

#include <glib/gi18n-lib.h>

enum {
  KEPT_FUNCTIONS = 3
};

/* One function's stages so far, without steps, which would take far more memory than the edits. */
typedef struct {
  size_t function;
  GMutex lock;
  GPtrArray *stages;
} Chain;

struct MsStageCache {
  MsJournal *journal;
  GMutex lock;
  GQueue chains; /* The latest to be used is first. */
};

static void clear_chain(void *data) {
  Chain *chain = data;
  /* Each stage holds the one before it: in the other order the last would free all, recursively. */
  while (chain->stages->len > 0)
    ms_stage_unref(g_ptr_array_steal_index(chain->stages, chain->stages->len - 1));
  g_ptr_array_unref(chain->stages);
  g_mutex_clear(&chain->lock);
}

static void unref_chain(void *chain) {
  g_atomic_rc_box_release_full(chain, clear_chain);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Chain, unref_chain)

MsStageCache *ms_stage_cache_new(MsJournal *journal) {
  MsStageCache *cache = g_new0(MsStageCache, 1);
  cache->journal = journal;
  g_mutex_init(&cache->lock);
  return cache;
}

void ms_stage_cache_free(MsStageCache *cache) {
  g_queue_clear_full(&cache->chains, unref_chain);
  g_mutex_clear(&cache->lock);
  g_free(cache);
}

static Chain *new_chain(size_t function) {
  Chain *chain = g_atomic_rc_box_new0(Chain);
  chain->function = function;
  g_mutex_init(&chain->lock);
  chain->stages = g_ptr_array_new();
  return chain;
}

static Chain *use_chain(MsStageCache *cache, size_t function) {
  g_autoptr(Chain) evicted = NULL;
  g_mutex_lock(&cache->lock);
  GList *link = cache->chains.head;
  while (link && ((Chain *)link->data)->function != function)
    link = link->next;
  Chain *chain = link ? link->data : new_chain(function);
  if (link)
    g_queue_delete_link(&cache->chains, link);
  g_queue_push_head(&cache->chains, chain);
  chain = g_atomic_rc_box_acquire(chain);
  if (cache->chains.length > KEPT_FUNCTIONS)
    evicted = g_queue_pop_tail(&cache->chains);
  g_mutex_unlock(&cache->lock);
  return chain;
}

static MsStage *new_still_stage(MsFunction *function, const char *pass) {
  MsStage *stage = ms_stage_new_input(function);
  stage->pass = ms_arena_strdup(stage->arena, pass);
  return stage;
}

static MsStage *next_stage(MsJournal *journal, const Chain *chain, GError **error) {
  size_t index = chain->stages->len;
  MsJournalEntry entry = ms_journal_entry(journal, chain->function, index);
  const char *pass = entry.name ? entry.name->pass : NULL;
  const MsStage *previous = index > 0 ? g_ptr_array_index(chain->stages, index - 1) : NULL;
  if (previous && ms_journal_entry(journal, chain->function, index - 1).snapshot == entry.snapshot)
    return new_still_stage(previous->after, pass);
  g_autoptr(MsFunction) after =
      ms_journal_read_function(journal, chain->function, entry.snapshot, error);
  if (!after)
    return NULL;
  return previous ? ms_diff(previous->after, after, pass, MS_RECORD_EDITS_ONLY)
                  : new_still_stage(after, pass);
}

static MsStage *reach(MsJournal *journal, Chain *chain, size_t entry, GError **error) {
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&chain->lock);
  while (chain->stages->len <= entry) {
    MsStage *stage = next_stage(journal, chain, error);
    if (!stage)
      return NULL;
    g_ptr_array_add(chain->stages, stage);
  }
  return g_ptr_array_index(chain->stages, entry);
}

static MsFinding finding_of(const MsFunction *function, const MsFault *fault) {
  const MsBlock *block = fault->block < function->n_blocks ? function->blocks[fault->block] : NULL;
  return (MsFinding){
      .rule = "verifier",
      .title = _("Bad machine code"),
      .message = fault->message,
      .note = _("fails the verifier"),
      .step = MS_NO_STEP,
      .block = block ? block->id : MS_NO_ID,
      .instr = block && fault->instr < block->n_instrs ? block->instrs[fault->instr]->id : MS_NO_ID,
  };
}

MsStage *ms_stage_cache_get(MsStageCache *cache, size_t function, size_t entry, GError **error) {
  g_autoptr(Chain) chain = use_chain(cache, function);
  MsStage *plain = reach(cache->journal, chain, entry, error);
  if (!plain)
    return NULL;
  g_autoptr(MsStage) stage = plain->n_edits > 0 ? ms_diff_explain(plain) : ms_stage_ref(plain);
  const MsFailure *failure = ms_journal_entry(cache->journal, function, entry).failure;
  if (!failure || failure->n_faults == 0)
    return g_steal_pointer(&stage);
  g_autofree MsFinding *findings = g_new(MsFinding, failure->n_faults);
  for (uint32_t i = 0; i < failure->n_faults; i++)
    findings[i] = finding_of(stage->after, &failure->faults[i]);
  return ms_stage_new_with_findings(stage, findings, failure->n_faults);
}
