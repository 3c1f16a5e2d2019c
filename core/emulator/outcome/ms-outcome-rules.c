/* The rules that a run must keep from some pass on: waits, and the saving of registers. That pass
 * answers for all; any other only for what was kept before it. */
#include "emulator/outcome/ms-outcome.h"

static bool is_pass(const MsComparer *comparer, const char *name) {
  return g_strcmp0(comparer->how.pass, name) == 0;
}

static bool has_its_waits(const MsRun *run) {
  const MsAbi *abi = &run->wave.program->abi;
  return abi->has_waits && !abi->has_virtual_registers;
}

/* A test may give such a pass code that has its waits, but they are not the pass's to keep. */
static bool runs_before_waits(const MsComparer *comparer) {
  static const char *const passes[] = {"machine-scheduler",
                                       "postmisched",
                                       "post-RA-sched",
                                       "machine-sink",
                                       "postra-machine-sink",
                                       "early-machinelicm",
                                       "machinelicm",
                                       "machine-cp",
                                       "machine-cse",
                                       "machine-latecleanup",
                                       "peephole-opt",
                                       "branch-folder",
                                       "prologepilog",
                                       "si-load-store-opt",
                                       "si-fold-operands",
                                       "si-lower-sgpr-spills",
                                       "si-shrink-instructions",
                                       "gcn-create-vopd",
                                       "postrapseudos",
                                       NULL};
  return comparer->how.pass && g_strv_contains(passes, comparer->how.pass);
}

static bool answers_for(const MsComparer *comparer, MsHazardKind kind) {
  const MsAbi *abi = &comparer->after->wave.program->abi;
  if (kind == MS_HAZARD_RELEASE && is_pass(comparer, "si-memory-legalizer"))
    return true;
  /* llc never looks whether two arguments may be the same, and no kernel is meant to be run so. */
  bool is_contrived = kind == MS_HAZARD_SCALAR_LOAD && abi->is_from_ir &&
                      comparer->after->wave.memory.world->pointers_alias;
  if (kind != MS_HAZARD_RELEASE && !is_contrived && is_pass(comparer, "si-insert-waitcnts"))
    return kind != MS_HAZARD_ARGUMENT || abi->is_from_ir;
  /* Code that has yet to get its waits may have some of its own. */
  const MsAbi *old = &comparer->before->wave.program->abi;
  bool was_final = !runs_before_waits(comparer) && has_its_waits(comparer->before) &&
                   (old->is_lowered || !old->is_from_ir) &&
                   (old->has_prologue || !abi->has_prologue);
  return (was_final || is_pass(comparer, "si-insert-waitcnts")) &&
         !comparer->before->trace.hazards[kind].event.action &&
         (comparer->before->trace.finished || comparer->how.same_control);
}

/* Within a work-group, global accesses are in order if its waves share one cache. */
static const MsAction *find_unawaited(const MsComparer *comparer, const MsSync *old,
                                      const MsSync *new) {
  bool is_barrier = ms_action_is(old->event.action, MS_EFFECT_BARRIER);
  for (MsTraffic traffic = 0; traffic < MS_N_TRAFFICS; traffic++)
    if (new->traffic.outstanding[traffic] && !old->traffic.outstanding[traffic] &&
        new->traffic.issued[traffic] == old->traffic.issued[traffic] &&
        (traffic >= MS_TRAFFIC_LDS || !is_barrier || !comparer->before->waits.shares_cache))
      return new->traffic.outstanding[traffic];
  return NULL;
}

/* A fence leaves no trace but its waits. So whatever was complete at a barrier, a cache operation
 * or an ordered access must still be, and none of those may go. */
static MsMismatch compare_syncs(MsComparer *comparer) {
  const GArray *olds = comparer->before->trace.syncs, *news = comparer->after->trace.syncs;
  uint32_t next = 0;
  for (uint32_t i = 0; i < olds->len; i++, next++) {
    const MsSync *old = &g_array_index(olds, MsSync, i);
    while (next < news->len &&
           g_array_index(news, MsSync, next).event.action->key != old->event.action->key)
      next++;
    if (next >= news->len) {
      bool is_missing = comparer->after->trace.finished && !ms_action_access(old->event.action);
      return (MsMismatch){is_missing ? MS_MISMATCH_INSTRUCTION : MS_MISMATCH_NONE, {&old->event}};
    }
    const MsSync *new = &g_array_index(news, MsSync, next);
    const MsAction *cause = find_unawaited(comparer, old, new);
    if (cause && !runs_before_waits(comparer))
      return (MsMismatch){.kind = MS_MISMATCH_WAIT,
                          .events = {&old->event, &new->event},
                          .lane = ms_first_lane(new->event.exec),
                          .hazard_kind = MS_HAZARD_RELEASE,
                          .hazard = {cause}};
  }
  return (MsMismatch){0};
}

MsMismatch ms_compare_waits(MsComparer *comparer) {
  if (comparer->two_compilers)
    return (MsMismatch){0};
  MsMismatch first = compare_syncs(comparer);
  for (MsHazardKind kind = 0; kind < MS_N_HAZARDS; kind++) {
    const MsHazardEvent *met = &comparer->after->trace.hazards[kind];
    if (met->event.action && answers_for(comparer, kind) &&
        (!first.kind || !first.events[1] || met->event.time < first.events[1]->time))
      first = (MsMismatch){.kind = MS_MISMATCH_WAIT,
                           .events = {NULL, &met->event},
                           .lane = ms_first_lane(met->event.exec),
                           .hazard_kind = kind,
                           .hazard = met->hazard};
  }
  return first;
}

static bool was_restored(const GArray *unrestored, uint32_t cell) {
  for (uint32_t i = 0; i < unrestored->len; i++)
    if (g_array_index(unrestored, MsUnrestored, i).cell == cell)
      return false;
  return true;
}

MsMismatch ms_compare_saved_registers(MsComparer *comparer) {
  const MsExecutionTrace *before = &comparer->before->trace, *after = &comparer->after->trace;
  const MsProgram *program = comparer->after->wave.program;
  bool is_settled =
      comparer->before->wave.program->abi.has_prologue || is_pass(comparer, "prologepilog");
  for (uint32_t i = 0;
       before->leaving.action && !comparer->two_compilers && i < after->unrestored->len; i++) {
    const MsUnrestored *lost = &g_array_index(after->unrestored, MsUnrestored, i);
    bool is_exec = lost->cell - program->storage.exec.cell < 2;
    if (ms_convention_is_job_of(comparer->how.pass, program, lost) ||
        ((is_settled || is_exec) && was_restored(before->unrestored, lost->cell)))
      return (MsMismatch){.kind = MS_MISMATCH_NOT_RESTORED,
                          .events = {&before->leaving, &after->leaving},
                          .lane = lost->lane,
                          .values = {{lost->expected}, {lost->found}},
                          .cell = lost->cell};
  }
  return (MsMismatch){0};
}
