#include "check/search/ms-probe.h"

#include <string.h>

enum {
  MAX_COMPARISONS = 8000, /* Each takes a kilobyte. */
  LEAVING_VISIT = 2,      /* A loop is left once it has gone round. */
};

/* What a register's value comes from, in any lane. */
typedef struct {
  uint16_t causes[MS_MAX_CAUSES]; /* Indices plus one, the highest first; 0 for none. */
  uint16_t negated;               /* A bit for each of them. */
  uint64_t arguments;
} Taint;

typedef struct {
  uint32_t time; /* Plus one; 0 if there was none. */
  bool by_lanes, had_lanes;
  Taint taint;
} Decision;

typedef struct {
  Decision branch, later_branch; /* On the first visit with lanes, and on LEAVING_VISIT. */
  Decision idle;                 /* Where a vector instruction first had no lanes. */
} BlockNotes;

struct MsProbe {
  MsRun *run;
  const MsProgram *program;
  const MsReach *known;
  Taint *taints; /* By cell. */
  BlockNotes *notes;
  GArray *causes;
  uint32_t last_block;
};

MsProbe *ms_probe_new(MsRun *run) {
  const MsProgram *program = run->wave.program;
  MsProbe *probe = g_new(MsProbe, 1);
  *probe = (MsProbe){.run = run,
                     .program = program,
                     .taints = g_new(Taint, program->storage.cells->len),
                     .notes = g_new(BlockNotes, program->function->n_blocks),
                     .causes = g_array_new(false, false, sizeof(MsCause))};
  return probe;
}

void ms_probe_free(MsProbe *probe) {
  g_free(probe->taints);
  g_free(probe->notes);
  g_array_unref(probe->causes);
  g_free(probe);
}

static Taint merge(Taint a, Taint b) {
  Taint both = {.arguments = a.arguments | b.arguments};
  for (uint32_t i = 0, from_a = 0, from_b = 0;
       i < MS_MAX_CAUSES && (a.causes[from_a] || b.causes[from_b]); i++) {
    both.causes[i] = MAX(a.causes[from_a], b.causes[from_b]);
    both.negated |=
        ((a.causes[from_a] == both.causes[i] ? a.negated >> from_a : b.negated >> from_b) & 1) << i;
    from_a += a.causes[from_a] == both.causes[i];
    from_b += b.causes[from_b] == both.causes[i];
  }
  return both;
}

static Taint taint_of(const MsProbe *probe, const MsLocation *at) {
  Taint taint = {0};
  for (uint32_t i = 0; i < ms_location_cells(at); i++)
    taint = merge(taint, probe->taints[at->cell + i]);
  return taint;
}

static void set_taint(MsProbe *probe, const MsLocation *at, Taint taint) {
  for (uint32_t i = 0; i < ms_location_cells(at); i++)
    probe->taints[at->cell + i] = taint;
}

static bool is_exec(const MsProbe *probe, const MsLocation *at) {
  return at->kind == MS_LOCATION_SCALAR && at->cell == probe->program->storage.exec.cell;
}

static void note_decision(MsProbe *probe, const MsAction *action) {
  const MsRun *run = probe->run;
  BlockNotes *notes = &probe->notes[run->block];
  const MsLocation *exec = &probe->program->storage.exec;
  bool has_lanes = run->wave.exec != 0;
  bool branches = action->kind > MS_DO_JUMP && action->target != MS_NO_ID && action->n_sources > 0;
  bool idles = !has_lanes && !notes->idle.time && ms_reach_lacks(probe->known, action);
  if (!branches && !idles)
    return;
  const MsLocation *condition = branches && has_lanes ? &action->sources[0].at : exec;
  Decision decision = {.time = run->trace.time + 1,
                       .by_lanes = action->kind != MS_DO_BRANCH || is_exec(probe, condition),
                       .had_lanes = has_lanes,
                       .taint = taint_of(probe, condition)};
  if (idles)
    notes->idle = decision;
  else if (!notes->branch.time || (has_lanes && !notes->branch.had_lanes))
    notes->later_branch = notes->branch = decision;
  else if (run->visits[run->block] == LEAVING_VISIT)
    notes->later_branch = decision;
}

static MsCause *add_cause(MsProbe *probe, const MsAction *action) {
  if (!ms_action_compares(action) || probe->causes->len == MAX_COMPARISONS)
    return NULL;
  g_array_set_size(probe->causes, probe->causes->len + 1);
  MsCause *cause = &g_array_index(probe->causes, MsCause, probe->causes->len - 1);
  ms_comparands_read(&cause->comparison, &probe->run->wave, action);
  if (!cause->comparison.lanes) {
    probe->causes->len--;
    return NULL;
  }
  cause->site = action->instr->id;
  for (uint32_t i = 0; i < 2; i++)
    cause->arguments[i] = taint_of(probe, &action->sources[i].at).arguments;
  return cause;
}

static uint32_t n_arguments(const MsProbe *probe) {
  return MIN(probe->run->wave.memory.world->arguments->len, MS_MAX_ARGUMENTS);
}

static const MsArgument *argument_at(const MsProbe *probe, uint32_t index) {
  return &g_array_index(probe->run->wave.memory.world->arguments, MsArgument, index);
}

/* Work-group numbers have keys of their own, past all cells. */
static void taint_entry_registers(MsProbe *probe) {
  const MsProgram *program = probe->program;
  uint64_t group_ids = 0;
  for (uint32_t i = 0; i < n_arguments(probe); i++) {
    MsWordKey key = argument_at(probe, i)->key;
    uint64_t cell = ms_key_address(key) / 4;
    if (ms_key_space(key) == MS_SPACE_REGISTER)
      *(cell < program->storage.n_physical_cells ? &probe->taints[cell].arguments : &group_ids) |=
          (uint64_t)1 << i;
  }
  for (uint32_t cell = 0; cell < program->storage.n_physical_cells; cell++)
    if (program->launch.roles[cell] == MS_ROLE_GROUP_ID)
      probe->taints[cell].arguments = group_ids;
}

static void taint_loaded(MsProbe *probe, const MsLocation *result) {
  const MsAccessed *accessed = &probe->run->wave.accessed;
  uint32_t lane = ms_first_lane(accessed->lanes);
  MsWordKey first = ms_word_key(accessed->spaces[lane], accessed->addresses[lane]);
  set_taint(probe, result, (Taint){0});
  for (uint32_t i = 0; accessed->lanes && i < n_arguments(probe); i++) {
    uint64_t word = (argument_at(probe, i)->key - first) / 4;
    if (word < ms_location_cells(result))
      probe->taints[result->cell + word].arguments |= (uint64_t)1 << i;
  }
}

/* An XOR of masks is one with EXEC or with all ones. This only guides the search. */
static bool negates(const MsAction *action, uint32_t source) {
  if (action->kind != MS_DO_SCALAR || !(action->flags & MS_ACTION_BITWISE))
    return false;
  const char *name = action->instr->opcode + strlen("S_");
  return name[0] == 'N' || g_str_has_prefix(name, "XOR_") || (source == 1 && strstr(name, "N2_"));
}

/* EXEC is a cause only of its own narrowing. Otherwise every mask would seem to come from the
 * latest comparisons, and not from the one that parked its lanes. */
static void step(MsProbe *probe, const MsAction *action) {
  const MsWave *wave = &probe->run->wave;
  const MsLocation *exec = &probe->program->storage.exec;
  uint64_t old_exec = wave->exec;
  note_decision(probe, action);
  MsCause *cause = add_cause(probe, action);
  Taint taint = {.causes = {cause ? probe->causes->len : 0}}, exec_taint = taint_of(probe, exec);
  for (uint32_t i = 0; i < action->n_sources; i++) {
    Taint of_source = taint_of(probe, &action->sources[i].at);
    of_source.negated ^= of_source.causes[0] && negates(action, i) ? UINT16_MAX : 0;
    if (!is_exec(probe, &action->sources[i].at))
      taint = merge(taint, of_source);
  }

  ms_run_step(probe->run);
  if (cause)
    cause->outcome = ms_wave_get_scalar(wave, &action->results[0]).bits;
  bool writes_exec = wave->exec != old_exec;
  for (uint32_t i = 0; i < action->n_results; i++) {
    if (ms_action_access(action))
      taint_loaded(probe, &action->results[i]);
    else
      set_taint(probe, &action->results[i], taint);
    writes_exec |= is_exec(probe, &action->results[i]);
  }
  if (writes_exec)
    set_taint(probe, exec,
              old_exec & ~wave->exec || !wave->exec ? merge(taint, exec_taint) : taint);
}

static bool gains(const MsProbe *probe, const MsAction *action) {
  return !probe->known->visits[probe->run->block] ||
         (probe->run->wave.exec && ms_reach_lacks(probe->known, action));
}

bool ms_probe_follow(MsProbe *probe, const MsTurning *turning, const MsReach *known) {
  enum {
    SLACK = 300
  };
  MsRun *run = probe->run;
  memset(probe->taints, 0, probe->program->storage.cells->len * sizeof *probe->taints);
  memset(probe->notes, 0, probe->program->function->n_blocks * sizeof *probe->notes);
  g_array_set_size(probe->causes, 0);
  probe->known = known;
  probe->last_block = MS_NO_ID;
  taint_entry_registers(probe);
  bool has_arrived = !turning;
  for (const MsAction *action; (action = ms_run_peek(run));) {
    has_arrived =
        has_arrived ||
        (run->block == turning->goal &&
         (turning->from == MS_NO_ID ? gains(probe, action) : turning->from == probe->last_block));
    if (!has_arrived && run->index == 0 && run->block != turning->goal &&
        run->trace.time > turning->time + turning->time / 2 + SLACK)
      return false;
    probe->last_block = run->block;
    step(probe, action);
  }
  return has_arrived;
}

static bool describe(const MsProbe *probe, const Decision *decision, uint32_t goal,
                     MsTurning *turning) {
  if (!decision || !decision->taint.causes[0])
    return false;
  turning->goal = goal;
  turning->time = decision->time;
  turning->by_lanes = decision->by_lanes;
  turning->from = MS_NO_ID;
  for (uint32_t i = 0; i < n_arguments(probe); i++)
    turning->arguments[i] = *argument_at(probe, i);
  turning->n_causes = 0;
  for (uint32_t i = 0; i < MS_MAX_CAUSES && decision->taint.causes[i]; i++) {
    MsCause *cause = &turning->causes[turning->n_causes++];
    *cause = g_array_index(probe->causes, MsCause, decision->taint.causes[i] - 1);
    cause->outcome ^= decision->taint.negated >> i & 1 ? UINT64_MAX : 0;
  }
  return true;
}

bool ms_probe_find_turning(const MsProbe *probe, uint32_t goal, MsTurning *turning) {
  const MsGraph *graph = probe->program->graph;
  if (probe->run->visits[goal])
    return describe(probe, &probe->notes[goal].idle, goal, turning);
  const Decision *latest = NULL;
  for (uint32_t i = graph->pred_start[goal]; i < graph->pred_start[goal + 1]; i++) {
    const Decision *decision = &probe->notes[graph->preds[i]].branch;
    if (decision->taint.causes[0] && (!latest || decision->time > latest->time))
      latest = decision;
  }
  return describe(probe, latest, goal, turning);
}

bool ms_probe_find_edge(const MsProbe *probe, MsEdge edge, MsTurning *turning) {
  if (!describe(probe, &probe->notes[edge.from].later_branch, edge.to, turning))
    return false;
  turning->from = edge.from;
  turning->by_lanes = false;
  return true;
}

/* Takes the edge that is nearest to where the run stopped, leads to a block that it has not seen,
 * and leaves the loops around that place. */
bool ms_probe_find_exit(const MsProbe *probe, MsTurning *turning) {
  const MsGraph *graph = probe->program->graph;
  g_autofree uint32_t *from_stop = ms_graph_distances(graph, probe->last_block, false);
  g_autofree uint32_t *to_stop = ms_graph_distances(graph, probe->last_block, true);
  uint32_t best_from = MS_NO_ID, best_to = MS_NO_ID;
  uint64_t best_cost = UINT64_MAX;
  for (uint32_t from = 0; from < graph->n_nodes; from++) {
    if (from_stop[from] == MS_NO_NODE || !probe->notes[from].later_branch.taint.causes[0])
      continue;
    for (uint32_t i = graph->succ_start[from]; i < graph->succ_start[from + 1]; i++) {
      uint32_t to = graph->succs[i];
      uint64_t cost = (uint64_t)(MS_NO_NODE - to_stop[to]) << 32 | from_stop[from];
      if (!probe->run->visits[to] && cost < best_cost) {
        best_cost = cost;
        best_from = from;
        best_to = to;
      }
    }
  }
  return best_from != MS_NO_ID && ms_probe_find_edge(probe, (MsEdge){best_from, best_to}, turning);
}
