/* A backward data-flow analysis. A virtual register has one use everywhere; a physical one has one
 * at each point. */
#include "emulator/abi/ms-uses.h"

#include "emulator/isa/ms-alu.h"

#include <string.h>

typedef struct {
  MsProgram *program;
  uint8_t *uses;       /* By cell, at the point that the analysis has come to. */
  GHashTable *spilled; /* From a lane of a cell to the use of the scalar that is kept there. */
} Analysis;

/* A bit for each source that may be the base of an address which is the result. */
static uint32_t find_bases(const MsMeaning *meaning) {
  static const struct {
    const char *prefix;
    uint8_t sources;
  } carriers[] = {
      {"ADD_LSHL", 0},  {"ADD", 7},       {"SUB", 1},       {"OR", 7},        {"MOV", 1},
      {"CNDMASK", 3},   {"CSELECT", 3},   {"MAD_", 4},      {"LSHL_ADD", 4},  {"LSHL_OR", 4},
      {"LSHL1_ADD", 2}, {"LSHL2_ADD", 2}, {"LSHL3_ADD", 2}, {"LSHL4_ADD", 2},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(carriers); i++)
    if (g_str_has_prefix(meaning->names + strlen("V_"), carriers[i].prefix))
      return carriers[i].sources;
  return 0;
}

static uint32_t n_words(const MsLocation *at) {
  return at->kind == MS_LOCATION_CONSTANT || at->bits == 1 ? 0 : (at->bits + 31) / 32;
}

static void raise_use(Analysis *analysis, const MsLocation *at, uint32_t word, uint8_t use) {
  if (word < n_words(at) && !at->undefined)
    analysis->uses[at->cell + word] = MAX(analysis->uses[at->cell + word], use);
}

enum {
  MAX_WORDS = 32
};

/* Gives the use of each word of a result, which ends here. */
static void take_uses(Analysis *analysis, const MsLocation *at, uint8_t *uses) {
  for (uint32_t word = 0; word < MIN(n_words(at), MAX_WORDS); word++) {
    uses[word] = analysis->uses[at->cell + word];
    if (at->cell < analysis->program->storage.n_physical_cells && at->bits >= 32)
      analysis->uses[at->cell + word] = MS_USE_DATA;
  }
}

/* Low words of addresses are not followed, since an index is added to them just like a base. */
static void pair_pointers(uint8_t *uses, uint32_t count) {
  for (uint32_t word = 1; word < count; word++)
    if (uses[word] >= MS_USE_POINTER_HIGH && uses[word - 1] < MS_USE_POINTER_HIGH)
      uses[word - 1] = MS_USE_POINTER_LOW;
}

static void visit_terms(Analysis *analysis, const MsMemoryAccess *access,
                        const MsActionSource *terms) {
  bool is_short = access->addressing == MS_ADDRESS_LDS ||
                  access->addressing == MS_ADDRESS_SCRATCH ||
                  access->addressing == MS_ADDRESS_STACK_BUFFER;
  for (const MsActionSource *term = terms; term < terms + access->n_terms; term++) {
    const MsLocation *at = &term->at;
    if (at->bits == 128 && !is_short) {
      raise_use(analysis, at, 1, access->has_index ? MS_USE_BUFFER_HIGH : MS_USE_POINTER_HIGH);
      raise_use(analysis, at, 2, MS_USE_BUFFER_SIZE);
      raise_use(analysis, at, 3, MS_USE_BUFFER_FLAGS);
    } else if (at->bits <= 64) {
      raise_use(analysis, at, 0, is_short ? MS_USE_SHORT_POINTER : MS_USE_INDEX);
      raise_use(analysis, at, 1, access->has_index ? MS_USE_INDEX : MS_USE_POINTER_HIGH);
    }
  }
}

static void visit_access(Analysis *analysis, const MsAction *action, MsMemoryAccess *access) {
  uint8_t uses[MAX_WORDS] = {0};
  if (action->n_results > 0)
    take_uses(analysis, &action->results[0], uses);
  pair_pointers(uses, MS_MAX_ACCESS_WORDS);
  memcpy(access->uses, uses, sizeof access->uses);
  if (access->is_atomic && access->type == 'F')
    access->uses[access->bytes / 8] = access->bytes == 8 ? MS_USE_DOUBLE_HIGH : MS_USE_FLOAT;
  visit_terms(analysis, access, action->sources + access->n_data);
}

/* Whatever else has a result mostly hands on its source, from one lane or another. */
static void visit_move(Analysis *analysis, const MsAction *action) {
  for (uint32_t i = MIN(action->n_results, action->n_sources); i-- > 0;) {
    uint8_t uses[MAX_WORDS];
    take_uses(analysis, &action->results[i], uses);
    for (uint32_t word = 0; word < MIN(n_words(&action->results[i]), MAX_WORDS); word++)
      raise_use(analysis, &action->sources[i].at, word, uses[word]);
  }
}

static bool accesses_lane(const MsAction *action) {
  static const char *const names[] = {"V_READLANE_B32", "SI_RESTORE_S32_FROM_VGPR",
                                      "V_WRITELANE_B32", "SI_SPILL_S32_TO_VGPR", NULL};
  return action->kind == MS_DO_SPECIAL && action->n_sources >= 2 && action->n_results > 0 &&
         g_strv_contains(names, action->instr->opcode);
}

static void visit_lane_access(Analysis *analysis, const MsAction *action) {
  bool reads = action->n_sources == 2;
  const MsLocation *vector = reads ? &action->sources[0].at : &action->results[0];
  void *key =
      GUINT_TO_POINTER(vector->cell * MS_MAX_LANES + action->sources[1].at.constant % MS_MAX_LANES);
  uint8_t uses[MAX_WORDS] = {GPOINTER_TO_UINT(g_hash_table_lookup(analysis->spilled, key))};
  if (reads) {
    take_uses(analysis, &action->results[0], uses);
    g_hash_table_insert(analysis->spilled, key, GUINT_TO_POINTER(uses[0]));
  } else {
    raise_use(analysis, &action->sources[0].at, 0, uses[0]);
  }
}

static MsUse float_use(MsNumberType type) {
  return ms_type_bits(type) == 16   ? MS_USE_HALVES
         : ms_type_bits(type) == 32 ? MS_USE_FLOAT
                                    : MS_USE_DOUBLE_HIGH;
}

/* `uses` are those of its result. */
static void visit_operation(Analysis *analysis, const MsAction *action,
                            const MsOperation *operation, const uint8_t *uses) {
  bool leads_to_index = action->flags & MS_ACTION_COMPARES || uses[0] == MS_USE_INDEX ||
                        MAX(uses[0], uses[1]) >= MS_USE_SHORT_POINTER;
  uint32_t bases = uses[0] || uses[1] ? find_bases(operation->meaning) : 0;
  for (uint32_t i = 0; i < operation->n_sources; i++) {
    const MsActionSource *source = &action->sources[operation->first_source + i];
    MsNumberType type = operation->types[i];
    if (type & MS_TYPE_FLOAT)
      raise_use(analysis, &source->at, ms_type_bits(type) / 64, float_use(type));
    else if (!source->is_mask && (bases >> i & 1 || leads_to_index))
      for (uint32_t word = 0; word < 2; word++)
        raise_use(analysis, &source->at, word, bases >> i & 1 ? uses[word] : MS_USE_INDEX);
  }
}

static void visit_alu(Analysis *analysis, const MsAction *action) {
  const MsAluInstr *alu = action->detail;
  uint8_t uses[2][MAX_WORDS], others[MAX_WORDS];
  for (uint32_t i = 0; i < alu->n_operations; i++) {
    const MsLocation *to = &alu->operations[i].to;
    for (uint32_t word = 0; word < 2; word++)
      uses[i][word] = word < n_words(to) ? analysis->uses[to->cell + word] : MS_USE_DATA;
  }
  for (uint32_t i = 0; i < action->n_results; i++)
    take_uses(analysis, &action->results[i], others);
  for (uint32_t i = 0; i < alu->n_operations; i++)
    visit_operation(analysis, action, &alu->operations[i], uses[i]);
}

static void visit_actions(Analysis *analysis, const GArray *actions) {
  for (uint32_t i = actions->len; i-- > 0;) {
    const MsAction *action = &g_array_index(actions, MsAction, i);
    if (ms_action_access(action))
      visit_access(analysis, action, (MsMemoryAccess *)ms_action_access(action));
    else if (action->kind == MS_DO_SCALAR || action->kind == MS_DO_VECTOR)
      visit_alu(analysis, action);
    else if (accesses_lane(action))
      visit_lane_access(analysis, action);
    else if (action->kind < MS_DO_JUMP && !ms_action_is(action, MS_EFFECT_CALL))
      visit_move(analysis, action);
  }
}

void ms_uses_find(MsProgram *program) {
  const MsGraph *graph = program->graph;
  const MsStorage *storage = &program->storage;
  g_autofree uint32_t *physical = g_new(uint32_t, storage->n_physical_cells);
  size_t n_physical = 0;
  for (uint32_t cell = 0; cell < storage->n_physical_cells; cell++)
    if (storage->cells->data[cell] & MS_CELL_USED)
      physical[n_physical++] = cell;
  g_autofree uint8_t *uses = g_malloc0(storage->cells->len);
  g_autofree uint8_t *at_entry = g_malloc0_n(graph->n_nodes, n_physical);
  g_autoptr(GHashTable) spilled = g_hash_table_new(NULL, NULL);
  Analysis analysis = {program, uses, spilled};
  /* The second round takes uses around each loop once. */
  for (int round = 0; round < (graph->n_nodes > 1 ? 2 : 1); round++)
    for (uint32_t b = graph->n_nodes; b-- > 0;) {
      for (size_t i = 0; i < n_physical; i++) {
        uint8_t use = MS_USE_DATA;
        for (uint32_t edge = graph->succ_start[b]; edge < graph->succ_start[b + 1]; edge++)
          use = MAX(use, at_entry[graph->succs[edge] * n_physical + i]);
        uses[physical[i]] = use;
      }
      visit_actions(&analysis, program->blocks[b].exits);
      visit_actions(&analysis, program->blocks[b].actions);
      for (size_t i = 0; i < n_physical; i++)
        at_entry[b * n_physical + i] = uses[physical[i]];
    }
  pair_pointers(uses, storage->n_physical_cells);
  program->entry_uses = ms_arena_memdup(program->arena, uses, storage->n_physical_cells);
}
