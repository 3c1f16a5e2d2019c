#include "emulator/ms-program.h"

#include "emulator/abi/ms-uses.h"
#include "emulator/isa/ms-unlowered.h"
#include "emulator/memory/ms-effect.h"
#include "mir/ms-printer.h"

#include <glib/gi18n-lib.h>

/* A cell takes 512 bytes. */
enum {
  MAX_CELLS = 400 * 1000
};
/* Of one instruction: twice as many as there are registers. */
enum {
  MAX_OPERANDS = 3000
};

/* That one lane reads and writes in one block. A run is cut short only between blocks, and keeps
 * some 2 KB for each byte. */
enum {
  MAX_BLOCK_BYTES = 128 * 1024
};

/* A block's actions, in the groups that are put together at the end. */
typedef enum {
  SCALAR_PHIS,
  REJOINS,
  VECTOR_PHIS,
  BODY,
  PHI_INPUTS,
  TERMINATORS,
  N_GROUPS
} Group;

typedef struct {
  MsProgram *program;
  MsDecoder decoder;
  GArray *(*groups)[N_GROUPS]; /* By block; NULL while empty. */
} Builder;

static void append(GArray **actions, MsAction action) {
  if (!*actions)
    *actions = g_array_new(false, false, sizeof action);
  g_array_append_val(*actions, action);
}

static void add_phi(Builder *builder, uint32_t position, const MsInstr *phi) {
  MsProgram *program = builder->program;
  MsLocation result = ms_storage_operand(&program->storage, &phi->operands[0]);
  MsLocation temporary = ms_storage_temporary(&program->storage, result);
  bool is_scalar = result.kind == MS_LOCATION_SCALAR;
  append(&builder->groups[position][is_scalar ? SCALAR_PHIS : VECTOR_PHIS],
         ms_action_move(&builder->decoder, phi, result, temporary));

  for (uint32_t i = 1; i + 1 < phi->n_operands; i += 2) {
    const MsOperand *from = &phi->operands[i + 1];
    if (from->kind != MS_OPERAND_BLOCK || !ms_function_block(program->function, from->block))
      continue;
    uint32_t predecessor = program->function->block_index[from->block];
    MsAction move = ms_action_move(&builder->decoder, phi, temporary,
                                   ms_storage_operand(&program->storage, &phi->operands[i]));
    move.flags |= MS_ACTION_HIDDEN;
    append(is_scalar ? &program->blocks[predecessor].exits
                     : &builder->groups[predecessor][PHI_INPUTS],
           move);
  }
}

static bool overlaps(const MsLocation *a, const MsLocation *b) {
  return a->kind != MS_LOCATION_CONSTANT && a->cell < b->cell + (b->bits + 31) / 32 &&
         b->cell < a->cell + (a->bits + 31) / 32;
}

/* Lanes cannot be turned on ahead of what computes their mask, or of another write to EXEC. */
static bool can_hoist(const Builder *builder, const GArray *body, const MsLocation *mask) {
  for (uint32_t i = body ? body->len : 0; i-- > 0;) {
    const MsAction *action = &g_array_index(body, MsAction, i);
    if (action->kind == MS_DO_REJOIN)
      return false;
    for (uint32_t r = 0; r < action->n_results; r++)
      if (overlaps(&action->results[r], mask) ||
          overlaps(&action->results[r], &builder->program->storage.exec))
        return false;
  }
  return true;
}

static void add_rejoin(Builder *builder, GArray **groups, MsAction action) {
  enum {
    MAX_HOISTED = 16
  }; /* Each looks through the block. */
  bool hoists = (!groups[REJOINS] || groups[REJOINS]->len < MAX_HOISTED) &&
                can_hoist(builder, groups[BODY], &action.sources[0].at);
  append(&groups[hoists ? REJOINS : BODY], action);
}

/* The first half saves the lanes of the `then` side in a temporary, for the second to turn off. */
static MsAction split_else(Builder *builder, GArray **groups, MsAction action) {
  MsStorage *storage = &builder->program->storage;
  MsAction rejoin =
      ms_action_move(&builder->decoder, action.instr, ms_storage_temporary(storage, storage->exec),
                     action.sources[0].at);
  rejoin.kind = MS_DO_REJOIN;
  rejoin.flags = MS_ACTION_HIDDEN;
  add_rejoin(builder, groups, rejoin);
  action.sources[0].at = rejoin.results[0];
  return action;
}

static bool has_relative_literal(const MsInstr *instr) {
  for (uint32_t i = 0; i < instr->n_operands; i++)
    if (instr->operands[i].kind > MS_OPERAND_BLOCK && instr->operands[i].target_flags)
      return true;
  return false;
}

static void add_instr(Builder *builder, uint32_t position, const MsInstr *instr) {
  GArray **groups = builder->groups[position];
  if (ms_instr_is(instr, MS_OPCODE_DEBUG))
    return;
  if (ms_instr_is(instr, MS_OPCODE_PHI) && instr->n_defs > 0) {
    add_phi(builder, position, instr);
    return;
  }
  if (!has_relative_literal(instr))
    builder->program->storage.pc_distance += 4;
  MsAction action = ms_action_decode(&builder->decoder, instr);
  if (action.n_sources + action.n_results > MAX_OPERANDS)
    builder->program->refusal = _("An instruction has too many operands to emulate.");
  if (action.kind == MS_DO_ELSE)
    action = split_else(builder, groups, action);
  if (action.kind < MS_DO_JUMP)
    action.target = MS_NO_ID;
  bool ends_block = groups[TERMINATORS] || ms_instr_is(instr, MS_OPCODE_TERMINATOR);
  if (action.kind == MS_DO_REJOIN && !ends_block)
    add_rejoin(builder, groups, action);
  else
    append(&groups[ends_block ? TERMINATORS : BODY], action);
}

static void join_groups(MsProgramBlock *block, GArray **groups) {
  uint32_t count = 1;
  for (Group group = 0; group < N_GROUPS; group++)
    count += groups[group] ? groups[group]->len : 0;
  block->actions = g_array_sized_new(false, false, sizeof(MsAction), count);
  for (Group group = 0; group < N_GROUPS; group++) {
    g_autoptr(GArray) actions = groups[group];
    if (actions)
      g_array_append_vals(block->actions, actions->data, actions->len);
  }
  append(&block->actions, (MsAction){MS_DO_LEAVE, MS_ACTION_HIDDEN, .target = MS_NO_ID});
}

/* Tests often list successors that no instruction leads to. A run may go to any of them. */
static void find_unnamed(MsProgram *program, uint32_t position, const uint32_t *named_by) {
  const MsFunction *function = program->function;
  MsProgramBlock *block = &program->blocks[position];
  bool may_fall_through = false;
  for (uint32_t i = 0; i < block->block->n_successors; i++) {
    if (!ms_function_block(function, block->block->successors[i].block))
      continue;
    uint32_t next = function->block_index[block->block->successors[i].block];
    may_fall_through |= next == position + 1;
    if (named_by[next] != position)
      g_array_append_val(block->unnamed, next);
  }
  if (block->unnamed->len == 0 && may_fall_through)
    g_array_append_vals(block->unnamed, &(uint32_t){position + 1}, 1);
}

static void link_block(MsProgram *program, uint32_t position, uint32_t *named_by, GArray *edges) {
  MsProgramBlock *block = &program->blocks[position];
  uint32_t end = 0;
  for (bool goes_on = true; goes_on; end++) {
    const MsAction *action = ms_program_action(program, position, end);
    goes_on = action->kind != MS_DO_JUMP && action->kind != MS_DO_LEAVE &&
              !(action->flags & MS_ACTION_RETURNS);
    if (action->target != MS_NO_ID) {
      named_by[action->target] = position;
      g_array_append_vals(edges, &(MsEdge){position, action->target}, 1);
    }
    if (action->kind == MS_DO_LEAVE)
      find_unnamed(program, position, named_by);
  }
  for (uint32_t i = 0; i < block->unnamed->len; i++)
    g_array_append_vals(edges, &(MsEdge){position, g_array_index(block->unnamed, uint32_t, i)}, 1);

  uint32_t otherwise = block->unnamed->len ? g_array_index(block->unnamed, uint32_t, 0) : MS_NO_ID;
  while (end-- > 0) {
    MsAction *action = ms_program_action(program, position, end);
    action->otherwise = otherwise;
    if (action->kind == MS_DO_JUMP)
      otherwise = action->target;
  }
}

static void link_blocks(MsProgram *program) {
  uint32_t n_blocks = program->function->n_blocks;
  g_autoptr(GArray) edges = g_array_new(false, false, sizeof(MsEdge));
  g_autofree uint32_t *named_by = ms_node_array_new(n_blocks);
  for (uint32_t position = 0; position < n_blocks; position++)
    link_block(program, position, named_by, edges);
  program->graph = ms_graph_new(n_blocks, (const MsEdge *)(void *)edges->data, edges->len);
}

static void count_resources(MsProgram *program, GArray *actions, GHashTable *counters) {
  uint64_t bytes = 0;
  for (uint32_t i = 0; i < actions->len; i++) {
    MsAction *action = &g_array_index(actions, MsAction, i);
    const MsMemoryAccess *access = ms_action_access(action);
    bytes += access && !ms_access_is_scalar(access) ? access->n_parts * MAX(access->bytes, 4) : 0;
    uint32_t chunks = 0;
    for (uint32_t r = 0; action->kind == MS_DO_MOVE && r < action->n_results; r++)
      chunks += ms_location_chunks(&action->results[r]);
    program->max_moved_chunks = MAX(program->max_moved_chunks, chunks);
    if (!(action->flags & MS_ACTION_VARIES))
      continue;
    if (!g_hash_table_contains(counters, &action->key))
      g_hash_table_insert(counters, &action->key, GUINT_TO_POINTER(program->n_counters++));
    action->counter = GPOINTER_TO_UINT(g_hash_table_lookup(counters, &action->key));
  }
  program->n_actions += actions->len;
  if (bytes > MAX_BLOCK_BYTES)
    program->refusal = _("A block accesses too much memory to emulate.");
}

static void decode_blocks(MsProgram *program) {
  const MsFunction *function = program->function;
  g_autoptr(GHashTable) operations = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) counters = g_hash_table_new(g_int64_hash, g_int64_equal);
  g_autoptr(GArray) sources = g_array_new(false, false, sizeof(MsActionSource));
  g_autoptr(GArray) results = g_array_new(false, false, sizeof(MsLocation));
  g_autofree GArray *(*groups)[N_GROUPS] = g_malloc0_n(function->n_blocks, sizeof *groups);
  Builder builder = {
      program, {program->arena, &program->storage, operations, sources, results}, groups};

  for (uint32_t b = 0; b < function->n_blocks; b++)
    program->blocks[b] =
        (MsProgramBlock){function->blocks[b], NULL, g_array_new(false, false, sizeof(MsAction)),
                         g_array_new(false, false, sizeof(uint32_t))};
  for (uint32_t b = 0; b < function->n_blocks; b++)
    for (uint32_t i = 0; i < function->blocks[b]->n_instrs; i++)
      add_instr(&builder, b, function->blocks[b]->instrs[i]);
  for (uint32_t b = 0; b < function->n_blocks; b++) {
    join_groups(&program->blocks[b], groups[b]);
    count_resources(program, program->blocks[b].actions, counters);
    count_resources(program, program->blocks[b].exits, counters);
  }
}

static const char *find_refusal(MsProgram *program) {
  const MsOperand *misfit = program->storage.misfit;
  if (misfit) {
    g_autofree char *name = ms_operand_to_string(misfit);
    return ms_arena_printf(program->arena,
                           _("The emulator needs a class or a size for every register, and has "
                             "none for %s."),
                           name);
  }
  if (program->storage.cells->data[ms_named_cell("src_flat_scratch_base_lo")] ||
      program->storage.cells->data[ms_named_cell("src_flat_scratch_base_hi")])
    return _("Flat addresses of the stack are not modelled on this processor.");
  if (program->storage.cells->len > MAX_CELLS)
    return _("The function has too many registers to emulate.");
  return program->refusal;
}

static MsProgram *new_program(const MsFunction *function, const MsFunction *partner) {
  MsArena *arena = ms_arena_new();
  MsProgram *program = ms_arena_new0(arena, MsProgram, 1);
  program->arena = arena;
  program->function = function;
  if (!ms_arch_is_amdgpu(ms_target_arch(function->target))) {
    program->refusal = _("The emulator runs AMDGPU code only.");
  } else if (function->n_blocks == 0) {
    program->refusal = _("The function has no blocks.");
  } else {
    program->blocks = ms_arena_new0(arena, MsProgramBlock, function->n_blocks);
    program->abi = ms_abi_find(arena, function, partner);
    ms_storage_init(&program->storage, function, &program->abi);
    ms_widen_scalars(&program->storage);
    decode_blocks(program);
    link_blocks(program);
    ms_mark_whole_wave(program);
    program->refusal = find_refusal(program);
  }
  if (!program->refusal) {
    ms_uses_find(program);
    program->launch = ms_launch_find(program);
  }
  return program;
}

MsProgram *ms_program_new(const MsFunction *function) {
  return new_program(function, NULL);
}

void ms_program_new_pair(const MsFunction *before, const MsFunction *after, MsProgram **pair) {
  pair[0] = new_program(before, after);
  pair[1] = new_program(after, before);
  ms_arena_borrow(pair[1]->arena, pair[0]->arena);
  if (!pair[0]->refusal)
    pair[1]->launch = pair[0]->launch;
}

void ms_program_free(MsProgram *program) {
  if (program->blocks) {
    for (uint32_t b = 0; b < program->function->n_blocks; b++) {
      g_array_unref(program->blocks[b].actions);
      g_array_unref(program->blocks[b].exits);
      g_array_unref(program->blocks[b].unnamed);
    }
    ms_graph_free(program->graph);
    ms_storage_clear(&program->storage);
  }
  ms_arena_unref(program->arena);
}
