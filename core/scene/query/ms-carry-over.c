#include "scene/query/ms-carry-over.h"

#include "diff/ms-diff.h"
#include "stage/ms-net-change.h"
#include "stage/ms-operand-diff.h"

/* A stage has two moments: its input and its result. */
enum {
  BEFORE,
  AFTER,
  N_MOMENTS,
};

/* From the identities of one function to those of another, or to MS_NO_ID. */
typedef struct {
  MsInstrId *instrs;
  MsBlockId *blocks;
} Bridge;

struct MsCarrier {
  MsArena *arena;
  MsFunction *from[N_MOMENTS];
  MsFunction *to[N_MOMENTS];
  const MsStage *from_stage;
  const MsStage *to_stage;
  /* Each is made when it is first needed. */
  MsInstrHome *from_homes[N_MOMENTS];
  MsInstrHome *to_homes[N_MOMENTS];
  Bridge *bridges[N_MOMENTS][N_MOMENTS];
};

MsCarrier *ms_carrier_new(MsStage *from, MsStage *to) {
  MsArena *arena = ms_arena_new();
  ms_arena_borrow(arena, from->arena);
  ms_arena_borrow(arena, to->arena);
  MsCarrier carrier = {.arena = arena,
                       .from = {from->before, from->after},
                       .to = {to->before, to->after},
                       .from_stage = from,
                       .to_stage = to};
  return ms_arena_memdup(arena, &carrier, sizeof carrier);
}

void ms_carrier_free(MsCarrier *carrier) {
  ms_arena_unref(carrier->arena);
}

bool ms_is_read_anew(const MsStage *old, const MsStage *new) {
  return !ms_functions_share_reading(old->before, new->before);
}

bool ms_element_is_shared(MsElement element, const MsStage *a, const MsStage *b) {
  if (ms_element_has_instr(element))
    return ms_functions_share_identity(a->after, b->after, false, element.instr);
  return ms_functions_share_identity(a->after, b->after, true, element.block) &&
         (element.kind != MS_ELEMENT_EDGE ||
          ms_functions_share_identity(a->after, b->after, true, element.to));
}

static MsInstrHome home_in(MsArena *arena, const MsFunction *function, MsInstrHome **homes,
                           MsInstrId id) {
  if (id >= function->n_instr_ids)
    return (MsInstrHome){0};
  if (!*homes)
    ms_arena_own(arena, *homes = ms_function_find_homes(function, 0), g_free);
  return (*homes)[id];
}

/* In the input if it is there, else in the result. */
static MsInstrHome home_in_stage(MsArena *arena, MsFunction *const *moments, MsInstrHome **homes,
                                 MsInstrId id) {
  MsInstrHome home = home_in(arena, moments[BEFORE], &homes[BEFORE], id);
  return home.instr ? home : home_in(arena, moments[AFTER], &homes[AFTER], id);
}

/* A diff also pairs what merely took another's place, to be short. An instruction that changed is
 * still itself only if it stayed where it was, writes what it wrote, and differs in one operand. */
static bool is_beyond_doubt(const MsStage *diff, const MsNetChange *change, bool may_move) {
  if (change->weight != MS_WEIGHT_REAL)
    return may_move || !change->moved ||
           change->first->instr.from.block == change->last->instr.to.block;
  const MsInstr *old = change->first->instr.old;
  const MsInstr *new = change->last->instr.new;
  if (change->moved || old->n_defs == 0 || old->n_operands != new->n_operands ||
      !g_str_equal(old->opcode, new->opcode))
    return false;
  uint32_t n_different = 0;
  for (uint32_t i = 0; i < old->n_operands; i++)
    if (ms_operand_change(diff, &old->operands[i], &new->operands[i]) == MS_OPERAND_DIFFERENT)
      n_different += i < old->n_defs ? 2 : 1;
  return n_different <= 1;
}

/* A diff's result is `to`, row for row, in the identities of `from`. */
static void build_bridge(Bridge *bridge, MsArena *arena, MsFunction *from, const MsFunction *to,
                         bool may_move) {
  g_autoptr(MsStage) diff = ms_diff(from, to, NULL, MS_RECORD_EDITS_ONLY);
  g_autofree MsNetChange *changes = ms_net_changes(diff, false);
  size_t n_instrs = diff->after->n_instr_ids;
  size_t size = (n_instrs + diff->after->n_block_ids) * sizeof(uint32_t);
  bridge->instrs = memset(ms_arena_alloc(arena, size), 0xff, size);
  bridge->blocks = bridge->instrs + n_instrs;
  for (uint32_t b = 0; b < to->n_blocks; b++) {
    const MsBlock *block = diff->after->blocks[b];
    bridge->blocks[block->id] = to->blocks[b]->id;
    for (uint32_t i = 0; i < block->n_instrs; i++) {
      MsInstrId id = block->instrs[i]->id;
      if (id < from->n_instr_ids && is_beyond_doubt(diff, &changes[id], may_move))
        bridge->instrs[id] = to->blocks[b]->instrs[i]->id;
    }
  }
}

/* Such a stage's input is a file as it stands, or close to it. */
static bool is_outside_llc(const MsStage *stage) {
  return !stage->pass || stage->revision;
}

static bool are_one_moment(const MsCarrier *carrier, int from, int to) {
  const MsStage *a = carrier->from_stage;
  const MsStage *b = carrier->to_stage;
  return (from == to && g_strcmp0(a->pass, b->pass) == 0) ||
         (from == BEFORE && to == BEFORE && is_outside_llc(a) && is_outside_llc(b)) ||
         ms_function_equal(carrier->from[from], carrier->to[to]);
}

/* It has no tables unless the two are one moment. What a pass makes elsewhere is not the same. */
static const Bridge *find_bridge(MsCarrier *carrier, int from, int to) {
  Bridge **bridge = &carrier->bridges[from][to];
  if (!*bridge) {
    *bridge = ms_arena_new0(carrier->arena, Bridge, 1);
    if (are_one_moment(carrier, from, to))
      build_bridge(*bridge, carrier->arena, carrier->from[from], carrier->to[to], from == BEFORE);
  }
  return *bridge;
}

static bool is_there(MsCarrier *carrier, int moment, bool is_block, uint32_t id) {
  const MsFunction *function = carrier->from[moment];
  return is_block
             ? ms_function_block(function, id) != NULL
             : home_in(carrier->arena, function, &carrier->from_homes[moment], id).instr != NULL;
}

/* The first bridge from a moment that has it has the last word. */
static uint32_t carry_identity(MsCarrier *carrier, bool is_block, uint32_t id) {
  if (ms_functions_share_identity(carrier->from[AFTER], carrier->to[AFTER], is_block, id))
    return id;
  for (int from = 0; from < N_MOMENTS; from++)
    for (int to = 0; to < N_MOMENTS && is_there(carrier, from, is_block, id); to++) {
      const Bridge *bridge = find_bridge(carrier, from, from ^ to);
      if (bridge->instrs)
        return (is_block ? bridge->blocks : bridge->instrs)[id];
    }
  return MS_NO_ID;
}

static MsBlockId carry_block(MsCarrier *carrier, MsBlockId id) {
  id = carry_identity(carrier, true, id);
  return ms_stage_block(carrier->to_stage, id) ? id : MS_NO_ID;
}

static MsElement carry_instr(MsCarrier *carrier, MsElement element) {
  MsInstrHome was =
      home_in_stage(carrier->arena, carrier->from, carrier->from_homes, element.instr);
  MsInstrHome is = home_in_stage(carrier->arena, carrier->to, carrier->to_homes,
                                 carry_identity(carrier, false, element.instr));
  if (!was.instr || !is.instr)
    return (MsElement){0};
  bool keeps_operand = element.kind == MS_ELEMENT_OPERAND &&
                       element.operand < is.instr->n_operands &&
                       was.instr->n_operands == is.instr->n_operands &&
                       g_str_equal(was.instr->opcode, is.instr->opcode);
  return keeps_operand ? ms_element_operand(is.block, is.instr, element.operand)
                       : ms_element_instr(is.block, is.instr->id);
}

MsElement ms_carry_element(MsCarrier *carrier, MsElement element) {
  if (element.kind == MS_ELEMENT_NONE || carrier->from_stage == carrier->to_stage)
    return element;
  if (ms_element_has_instr(element))
    return carry_instr(carrier, element);
  MsBlockId block = carry_block(carrier, element.block);
  if (element.kind != MS_ELEMENT_EDGE)
    return block == MS_NO_ID ? (MsElement){0} : ms_element_block(block);
  MsBlockId to = carry_block(carrier, element.to);
  return ms_block_edge_to(ms_function_block(carrier->to[BEFORE], block), to) ||
                 ms_block_edge_to(ms_function_block(carrier->to[AFTER], block), to)
             ? ms_element_edge(block, to)
             : (MsElement){0};
}

MsBlockSet ms_carry_blocks(MsCarrier *carrier, MsArena *arena, MsBlockSet set) {
  MsBlockId *ids = ms_arena_new0(arena, MsBlockId, set.count);
  uint32_t count = 0;
  for (uint32_t i = 0; i < set.count; i++) {
    ids[count] = carry_block(carrier, set.ids[i]);
    count += ids[count] != MS_NO_ID;
  }
  return (MsBlockSet){count, ids};
}
