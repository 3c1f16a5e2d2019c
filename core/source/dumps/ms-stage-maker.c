#include "source/dumps/ms-stage-maker.h"

#include "diff/ms-diff.h"

#include <glib/gi18n-lib.h>

enum {
  /* A stage keeps alive the one that it follows on from. After so many edits, the next starts anew
   * from its dump, which lets go of them all. */
  MAX_KEPT_EDITS = 30 * 1000
};

/* The function that a stage ended with. */
typedef struct {
  const MsSnapshot *snapshot;
  MsFunction *function;
  size_t n_kept_edits;
} Result;

struct MsStageMaker {
  MsDumpIndex *dumps;
  GMutex lock;
  Result last;
};

static void clear_result(Result *result) {
  g_clear_pointer(&result->function, ms_function_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Result, clear_result)

MsStageMaker *ms_stage_maker_new(MsDumpIndex *dumps) {
  MsStageMaker *maker = g_new0(MsStageMaker, 1);
  maker->dumps = dumps;
  g_mutex_init(&maker->lock);
  return maker;
}

void ms_stage_maker_free(MsStageMaker *maker) {
  clear_result(&maker->last);
  g_mutex_clear(&maker->lock);
  g_free(maker);
}

static Result exchange_last(MsStageMaker *maker, Result next) {
  g_mutex_lock(&maker->lock);
  Result last = maker->last;
  maker->last = next;
  g_mutex_unlock(&maker->lock);
  return last;
}

static Result take_input(MsStageMaker *maker, size_t function, const MsSnapshot *snapshot,
                         GError **error) {
  Result last = exchange_last(maker, (Result){0});
  if (last.snapshot == snapshot)
    return last;
  clear_result(&last);
  return (Result){snapshot, ms_dump_index_read_function(maker->dumps, function, snapshot, error)};
}

static void keep_result(MsStageMaker *maker, Result result) {
  ms_function_ref(result.function);
  Result replaced = exchange_last(maker, result);
  clear_result(&replaced);
}

static MsStage *make_stage(MsStageMaker *maker, size_t function, const Result *input,
                           MsDumpIndexEntry entry, GError **error) {
  const char *pass = entry.name ? entry.name->pass : NULL;
  if (entry.snapshot == input->snapshot) {
    keep_result(maker, *input);
    return ms_recorder_finish(ms_recorder_new(input->function, pass, NULL, MS_RECORD_STEPS));
  }
  g_autoptr(MsFunction) after =
      ms_dump_index_read_function(maker->dumps, function, entry.snapshot, error);
  if (!after)
    return NULL;
  MsStage *stage = ms_diff(input->function, after, pass, MS_RECORD_STEPS);
  size_t n_kept_edits = input->n_kept_edits + stage->n_edits;
  /* A diff's result has the header of its input, so it only stands for a dump with the same flags.
   */
  bool follows_on = n_kept_edits <= MAX_KEPT_EDITS &&
                    entry.snapshot->flags == input->snapshot->flags &&
                    entry.snapshot->language == input->snapshot->language;
  keep_result(maker, follows_on ? (Result){entry.snapshot, stage->after, n_kept_edits}
                                : (Result){entry.snapshot, after});
  return stage;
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

MsStage *ms_stage_maker_make(MsStageMaker *maker, size_t function, size_t index, GError **error) {
  MsDumpIndexEntry entry = ms_dump_index_entry(maker->dumps, function, index);
  const MsSnapshot *before =
      ms_dump_index_entry(maker->dumps, function, MAX(index, 1) - 1).snapshot;
  g_auto(Result) input = take_input(maker, function, before, error);
  g_autoptr(MsStage) stage =
      input.function ? make_stage(maker, function, &input, entry, error) : NULL;
  if (!stage)
    return NULL;
  const MsFailure *failure = entry.failure;
  if (!failure || failure->n_faults == 0)
    return g_steal_pointer(&stage);
  g_autofree MsFinding *findings = g_new(MsFinding, failure->n_faults);
  for (uint32_t i = 0; i < failure->n_faults; i++)
    findings[i] = finding_of(stage->after, &failure->faults[i]);
  return ms_stage_new_with_findings(stage, findings, failure->n_faults);
}
