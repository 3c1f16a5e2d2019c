#include "check/search/ms-search.h"

#include "check/search/ms-guess.h"

enum {
  N_SEEDS = 5,      /* To start from, while anything is missing. */
  MAX_PURSUITS = 8, /* Of one block, which may hold several masks. */
  MAX_EXITS = 12,   /* Loops to break out of, to make one run end. */
};

typedef enum {
  BY_ARGUMENTS = 1 << 0,
  BY_FORCE = 1 << 1,
} Means;

/* The latest turning towards a block. */
typedef struct {
  MsTurning *turning; /* NULL if none is left to try. */
  MsWaveInput input;
  uint32_t serial; /* Of the probe that met it. */
  uint32_t n_pursuits;
  bool needs_force; /* No argument was found for it. */
} Lead;

typedef struct {
  MsInputPool *pool;
  const MsSearchRequest *request;
  const MsProgram *program;
  MsArena *arena;
  MsProbe *probe;
  MsWaveInput input; /* Of the latest probe. */
  MsReach reach;
  Lead *leads;  /* By position. */
  bool *useful; /* By position: whether it is, or leads to, a wanted block that has not run. */
  uint32_t serial;
  uint64_t work;
} Search;

static bool may_go_on(const Search *search) {
  return search->work < search->request->budget &&
         !g_cancellable_is_cancelled(search->request->cancellable);
}

static void find_useful(Search *search) {
  for (uint32_t i = 0; i < search->program->function->n_blocks; i++)
    search->useful[i] = search->request->wanted[i] && !ms_reach_has_block(&search->reach, i);
  ms_graph_spread(search->program->graph, search->useful, true);
}

uint32_t ms_search_time_limit(const MsProgram *program) {
  enum {
    ROUNDS = 6,
    MIN_TIME = 800,
    MAX_TIME = 400 * 1000
  };
  return MIN((uint64_t)ROUNDS * program->n_actions + MIN_TIME, MAX_TIME);
}

static bool probe(Search *search, MsWaveInput input, const MsTurning *turning) {
  MsRun *run = search->request->run;
  input.two_compilers = search->request->two_compilers;
  search->input = input;
  ms_run_start(run, input, ms_search_time_limit(search->program));
  bool arrives = ms_probe_follow(search->probe, turning, &search->reach);
  search->work += run->trace.work + search->program->n_actions / 8;
  return arrives;
}

/* On success the latest probe is the one that got there. */
static bool pursue(Search *search, MsWaveInput base, const MsTurning *turning, Means means) {
  g_autoptr(GArray) guesses = g_array_new(false, false, sizeof(MsWaveInput));
  if (means & BY_ARGUMENTS)
    ms_guess_arguments(guesses, search->arena, base, turning);
  if (means & BY_FORCE && !search->request->two_compilers)
    ms_guess_flips(guesses, search->arena, base, turning);
  const MsWaveInput *unsound = NULL;
  for (uint32_t i = 0; i < guesses->len && may_go_on(search); i++) {
    const MsWaveInput *guess = &g_array_index(guesses, MsWaveInput, i);
    if (!probe(search, *guess, turning))
      continue;
    if (!search->request->run->trace.guessed)
      return true;
    unsound = unsound ? unsound : guess;
  }
  /* Where an undefined value decides the path a difference means nothing, but agreement does. */
  return unsound && means & BY_FORCE && probe(search, *unsound, turning);
}

/* Only a run that ends shows all that its code computed. */
static void make_it_end(Search *search) {
  g_autofree MsTurning *turning = g_new(MsTurning, 1);
  for (uint32_t i = 0; i < MAX_EXITS && !search->request->run->trace.finished &&
                       ms_probe_find_exit(search->probe, turning);
       i++) {
    MsWaveInput base = search->input;
    if (!pursue(search, base, turning, BY_ARGUMENTS | BY_FORCE)) {
      probe(search, base, NULL);
      return;
    }
  }
}

static void note_leads(Search *search) {
  g_autofree MsTurning *turning = g_new(MsTurning, 1);
  search->serial++;
  for (uint32_t goal = 0; goal < search->program->function->n_blocks; goal++) {
    Lead *lead = &search->leads[goal];
    if (ms_reach_has_block(&search->reach, goal) || !search->useful[goal]) {
      g_clear_pointer(&lead->turning, g_free);
    } else if (lead->n_pursuits < MAX_PURSUITS &&
               !(search->request->run->trace.guessed && lead->serial) &&
               ms_probe_find_turning(search->probe, goal, turning)) {
      g_free(lead->turning);
      lead->turning = g_memdup2(turning, sizeof *turning);
      lead->input = search->input;
      lead->serial = search->serial;
    }
  }
}

/* On gfx11 a trap takes two blocks. */
static const MsInstr *find_last_trap(const Search *search) {
  const GArray *path = search->request->run->trace.path;
  const MsInstr *trap = NULL;
  for (uint32_t i = MAX(path->len, 3) - 2; !trap && i < path->len; i++)
    trap = ms_block_find_trap(
        ms_function_block(search->program->function, g_array_index(path, MsBlockId, i)));
  return trap;
}

/* Takes in the latest probe. */
static void take_in(Search *search, bool is_new) {
  if (is_new)
    make_it_end(search);
  MsReach reach = ms_reach_of_run(search->request->run);
  if (is_new)
    ms_input_pool_keep(search->pool, search->input, &reach);
  ms_reach_add(&search->reach, &reach);
  find_useful(search);
  note_leads(search);
}

static void settle(Search *search, bool is_new) {
  take_in(search, is_new);
  for (const MsInstr *trap, *last = NULL; is_new && may_go_on(search) && search->useful[0] &&
                                          (trap = find_last_trap(search)) && trap != last;
       last = trap) {
    probe(search, ms_guess_past_trap(search->arena, search->input, trap), NULL);
    take_in(search, true);
  }
}

/* Going on from the latest input, in the order of its run, gives few inputs that each cover much.
 */
static bool comes_first(const Lead *a, const Lead *b) {
  if (a->needs_force != b->needs_force)
    return b->needs_force;
  return a->serial != b->serial ? a->serial > b->serial : a->turning->time < b->turning->time;
}

static Lead *choose_lead(const Search *search) {
  Lead *best = NULL;
  for (uint32_t i = 0; i < search->program->function->n_blocks; i++)
    if (search->leads[i].turning && (!best || comes_first(&search->leads[i], best)))
      best = &search->leads[i];
  return best;
}

/* Arguments may take a third of the budget, since only force is sure to get anywhere. */
static void follow_leads(Search *search) {
  for (Lead *lead; may_go_on(search) && (lead = choose_lead(search));) {
    const MsSearchRequest *request = search->request;
    bool skips_arguments =
        (request->splits_lanes || search->work > request->budget / 3) && !request->two_compilers;
    bool forces = lead->needs_force || skips_arguments || ms_input_is_forced(&lead->input);
    g_autofree MsTurning *turning = g_steal_pointer(&lead->turning);
    lead->n_pursuits++;
    if (pursue(search, lead->input, turning, forces ? BY_FORCE : BY_ARGUMENTS)) {
      settle(search, true);
    } else if (!forces) {
      lead->turning = g_steal_pointer(&turning);
      lead->needs_force = true;
    }
  }
}

/* Passes make new blocks, and merge old ones. */
static bool covers_more(const Search *search, const MsKeptInput *kept) {
  const MsFunction *function = search->program->function;
  MsReach reach = ms_reach_of_run(search->request->run);
  for (uint32_t i = 0; i < function->n_blocks; i++)
    if (search->request->wanted[i] && !ms_kept_input_covers(kept, function->blocks[i]->id) &&
        ms_reach_has_block(&reach, i))
      return true;
  return false;
}

static bool has_more_to_find(const Search *search) {
  return search->useful[0] && may_go_on(search);
}

static Search new_search(const MsSearchRequest *request, MsArena *arena) {
  const MsProgram *program = request->run->wave.program;
  return (Search){.request = request,
                  .program = program,
                  .arena = arena,
                  .probe = ms_probe_new(request->run),
                  .reach = ms_reach_new(program),
                  .leads = g_new0(Lead, program->function->n_blocks),
                  .useful = g_new(bool, program->function->n_blocks)};
}

static void search_clear(Search *search) {
  for (uint32_t i = 0; i < search->program->function->n_blocks; i++)
    g_free(search->leads[i].turning);
  g_free(search->leads);
  g_free(search->useful);
  ms_probe_free(search->probe);
  ms_reach_clear(&search->reach);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

uint64_t ms_search_inputs(MsInputPool *pool, const MsSearchRequest *request) {
  g_autoptr(MsArena) arena = ms_arena_new();
  g_auto(Search) search = new_search(request, arena);
  search.pool = pool;
  find_useful(&search);
  for (uint32_t i = 0, n_kept = pool->kept->len; i < n_kept && has_more_to_find(&search); i++) {
    MsKeptInput kept = g_array_index(pool->kept, MsKeptInput, i);
    if (kept.is_superseded)
      continue;
    probe(&search, kept.input, NULL);
    settle(&search, !request->run->trace.finished || covers_more(&search, &kept));
  }
  follow_leads(&search);
  for (uint32_t i = 0; i < N_SEEDS && has_more_to_find(&search); i++) {
    probe(&search, (MsWaveInput){.seed = pool->n_seeds++, .goal = MS_NO_ID}, NULL);
    settle(&search, true);
    follow_leads(&search);
  }
  return search.work;
}

/* A real input, if one gets there. */
static MsWaveInput input_for_block(const MsInputPool *pool, MsBlockId block) {
  MsWaveInput best = {.goal = MS_NO_ID};
  for (uint32_t i = pool->kept->len; i-- > 0;) {
    const MsKeptInput *kept = &g_array_index(pool->kept, MsKeptInput, i);
    if (ms_kept_input_covers(kept, block))
      best = kept->input;
  }
  return best;
}

GArray *ms_search_edges(const MsInputPool *pool, const MsSearchRequest *request,
                        const MsReach *known, MsArena *arena) {
  g_auto(Search) search = new_search(request, arena);
  const MsGraph *graph = search.program->graph;
  g_autofree MsTurning *turning = g_new(MsTurning, 1);
  GArray *found = g_array_new(false, false, sizeof(MsWaveInput));
  for (uint32_t from = 0; from < graph->n_nodes; from++)
    for (uint32_t edge = graph->succ_start[from]; edge < graph->succ_start[from + 1]; edge++) {
      if (!request->wanted[from] || !known->visits[from] || known->edges[edge] ||
          search.reach.edges[edge] || !may_go_on(&search))
        continue;
      MsWaveInput base = input_for_block(pool, search.program->function->blocks[from]->id);
      probe(&search, base, NULL);
      if (!ms_probe_find_edge(search.probe, (MsEdge){from, graph->succs[edge]}, turning) ||
          !pursue(&search, base, turning, BY_ARGUMENTS | BY_FORCE))
        continue;
      MsReach reach = ms_reach_of_run(request->run);
      ms_reach_add(&search.reach, &reach);
      g_array_append_val(found, search.input);
    }
  return found;
}
