#include "model/ms-pass-chain.h"

#include "check/ms-check.h"

static void clear_link(void *data) {
  g_clear_pointer(&((MsLink *)data)->stage, ms_stage_unref);
}

static GArray *new_empty_chain(void) {
  GArray *chain = g_array_new(FALSE, FALSE, sizeof(MsLink));
  g_array_set_clear_func(chain, clear_link);
  return chain;
}

static void append(GArray *chain, MsPassChoice choice, bool added) {
  MsLink link = {choice, added};
  g_array_append_val(chain, link);
}

GArray *ms_pass_chain_new(void) {
  GArray *chain = new_empty_chain();
  const MsPass *pass = NULL;
  for (size_t i = 0; (pass = ms_pass_nth(i)); i++)
    append(chain, (MsPassChoice){pass, pass->revisions}, false);
  return chain;
}

GArray *ms_pass_chain_copy(const GArray *chain) {
  GArray *copy = new_empty_chain();
  for (size_t i = 0; i < chain->len; i++)
    append(copy, ms_pass_chain_link(chain, i)->choice, ms_pass_chain_link(chain, i)->added);
  return copy;
}

void ms_pass_chain_add(GArray *chain, const MsPass *pass) {
  append(chain, (MsPassChoice){pass, pass->revisions}, true);
}

bool ms_pass_chain_has_added(const GArray *chain) {
  for (size_t i = 0; i < chain->len; i++) {
    if (ms_pass_chain_link(chain, i)->added)
      return true;
  }
  return false;
}

void ms_pass_chain_run(GArray *chain, MsFunction *input, bool only_added,
                       GCancellable *cancellable) {
  for (size_t i = 0; i < chain->len && !g_cancellable_is_cancelled(cancellable); i++) {
    MsLink *link = ms_pass_chain_link(chain, i);
    if (only_added && !link->added)
      continue;
    link->stage = ms_pass_chain_run_one(link->choice, input);
    input = link->stage->after;
  }
}

MsStage *ms_pass_chain_run_one(MsPassChoice choice, MsFunction *input) {
  g_autoptr(MsStage) stage = ms_pass_run(choice, input, MS_RECORD_STEPS);
  return stage->refusal ? g_steal_pointer(&stage) : ms_check_statically(stage);
}
