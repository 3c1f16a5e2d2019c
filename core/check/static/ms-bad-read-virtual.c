/* For one register at a time: settles each read inside its block where it can, and otherwise
 * searches backwards from it until every path has met a definition. */
#include "check/static/ms-bad-read.h"

#include "analysis/ms-buckets.h"
#include "analysis/ms-cfg.h"

/* The searches cover the registers' live ranges, whose sum can be quadratic. Past this many edges
 * only reads inside a block are checked. */
enum {
  MAX_EDGES = 20 * 1000 * 1000
};

typedef enum {
  ACCESS_READ,
  ACCESS_KILL,
  ACCESS_DEFINE
} AccessKind;

typedef struct {
  AccessKind kind;
  uint32_t node;
  const MsInstr *instr;
  const MsOperand *operand;
} Access;

typedef struct {
  const Access *last; /* The block's last kill or definition of the current register. */
  uint32_t searched;  /* The register, plus one, whose search has passed the block's end. */
  uint32_t toward;    /* The successor that the search came from, or MS_NO_NODE at its start. */
} Node;

typedef struct {
  const MsFunction *function;
  const MsGraph *graph;
  const bool *wanted;
  MsBadReads *reads;
  bool is_ssa;
  GArray *accesses, *keys; /* In layout order, and the index of each one's register. */
  Node *nodes;
  GArray *queue;
  uint32_t stamp;
  uint64_t edges;
} Search;

static void collect(Search *search, Access access) {
  if (!ms_operand_is_virtual(access.operand) || !search->wanted[ms_reg_index(access.operand->reg)])
    return;
  g_array_append_val(search->accesses, access);
  g_array_append_vals(search->keys, &(uint32_t){ms_reg_index(access.operand->reg)}, 1);
}

static void collect_instr(Search *search, uint32_t node, const MsInstr *instr) {
  const MsOperand *end = instr->operands + instr->n_operands;
  for (const MsOperand *operand = instr->operands; operand < end; operand++)
    if (ms_operand_needs_value(instr, operand))
      collect(search, (Access){ACCESS_READ, node, instr, operand});
  for (const MsOperand *operand = instr->operands; operand < end; operand++)
    if (ms_operand_needs_value(instr, operand) && operand->flags & MS_OPERAND_KILLED &&
        !ms_instr_is(instr, MS_OPCODE_PHI))
      collect(search, (Access){ACCESS_KILL, node, instr, operand});
  for (const MsOperand *operand = instr->operands; operand < end; operand++) {
    bool is_dead = operand->flags & MS_OPERAND_DEAD && !operand->subreg && !instr->bundled;
    if (ms_operand_is_def(operand))
      collect(search, (Access){is_dead ? ACCESS_KILL : ACCESS_DEFINE, node, instr, operand});
  }
}

static void report(Search *search, const Access *read, const Access *kill, uint32_t from) {
  if (search->reads->first[kill ? MS_READ_AFTER_KILL : MS_READ_UNDEFINED].instr)
    return;
  MsBadRead bad = {read->instr, read->operand, kill ? kill->instr : NULL,
                   g_array_new(false, false, sizeof(MsBlockId))};
  for (uint32_t node = from; node != MS_NO_NODE; node = search->nodes[node].toward)
    g_array_append_val(bad.path, search->function->blocks[node]->id);
  g_array_append_val(bad.path, search->function->blocks[read->node]->id);
  ms_bad_reads_add(search->reads, bad, MS_NO_ID);
}

static void enqueue(Search *search, uint32_t node, uint32_t toward) {
  search->edges++;
  if (search->nodes[node].searched == search->stamp)
    return;
  search->nodes[node].searched = search->stamp;
  search->nodes[node].toward = toward;
  g_array_append_val(search->queue, node);
}

static void enqueue_predecessors(Search *search, uint32_t node, uint32_t toward) {
  for (uint32_t i = search->graph->pred_start[node]; i < search->graph->pred_start[node + 1]; i++)
    enqueue(search, search->graph->preds[i], toward);
}

/* A PHI reads at the end of the block that it names next. */
static void start_search(Search *search, const Access *read) {
  const MsOperand *from = read->operand + 1;
  if (!ms_instr_is(read->instr, MS_OPCODE_PHI))
    enqueue_predecessors(search, read->node, MS_NO_NODE);
  else if (from < read->instr->operands + read->instr->n_operands &&
           from->kind == MS_OPERAND_BLOCK && ms_function_block(search->function, from->block))
    enqueue(search, search->function->block_index[from->block], MS_NO_NODE);
}

/* Outside SSA form, LLVM itself leaves paths on which a register has no definition. */
static void search_back(Search *search, const Access *read) {
  if (read->node == 0 && search->is_ssa && !ms_instr_is(read->instr, MS_OPCODE_PHI))
    report(search, read, NULL, MS_NO_NODE);
  if (search->edges > MAX_EDGES)
    return;
  g_array_set_size(search->queue, 0);
  start_search(search, read);
  for (uint32_t i = 0; i < search->queue->len; i++) {
    uint32_t node = g_array_index(search->queue, uint32_t, i);
    const Access *last = search->nodes[node].last;
    if (last && last->kind == ACCESS_KILL)
      report(search, read, last, node);
    else if (!last && node == 0 && search->is_ssa)
      report(search, read, NULL, node);
    else if (!last)
      enqueue_predecessors(search, node, node);
  }
}

static void check_register(Search *search, const uint32_t *members, uint32_t count) {
  const Access *accesses = (const Access *)(void *)search->accesses->data;
  g_autoptr(GPtrArray) exposed = g_ptr_array_new();
  bool is_defined = false;
  for (uint32_t i = 0; i < count; i++) {
    const Access *access = &accesses[members[i]], *last = search->nodes[access->node].last;
    is_defined |= ms_operand_is_def(access->operand);
    if (access->kind != ACCESS_READ)
      search->nodes[access->node].last = access;
    else if (!last || ms_instr_is(access->instr, MS_OPCODE_PHI))
      g_ptr_array_add(exposed, (void *)access);
    else if (last->kind == ACCESS_KILL)
      report(search, access, last, MS_NO_NODE);
  }
  if (!is_defined && exposed->len > 0)
    report(search, exposed->pdata[0], NULL, MS_NO_NODE);
  for (uint32_t i = 0; is_defined && i < exposed->len; i++)
    search_back(search, exposed->pdata[i]);
  for (uint32_t i = 0; i < count; i++)
    search->nodes[accesses[members[i]].node].last = NULL;
}

void ms_find_bad_virtual_reads(const MsFunction *function, const bool *wanted, MsBadReads *reads) {
  g_autoptr(GArray) accesses = g_array_new(false, false, sizeof(Access));
  g_autoptr(GArray) keys = g_array_new(false, false, sizeof(uint32_t));
  Search search = {function, .wanted = wanted, .reads = reads, .accesses = accesses, .keys = keys};
  for (uint32_t node = 0; node < function->n_blocks; node++)
    for (uint32_t i = 0; i < function->blocks[node]->n_instrs; i++)
      collect_instr(&search, node, function->blocks[node]->instrs[i]);
  if (keys->len == 0)
    return;

  g_autoptr(MsGraph) graph = ms_cfg_new(function);
  g_autoptr(GArray) queue = g_array_new(false, false, sizeof(uint32_t));
  g_autofree Node *nodes = g_new0(Node, function->n_blocks);
  g_auto(MsBuckets) by_reg = ms_buckets_sort((void *)keys->data, keys->len, function->n_regs);
  search.graph = graph;
  search.queue = queue;
  search.nodes = nodes;
  search.is_ssa = ms_function_is_ssa(function, NULL);
  for (uint32_t reg = 0; reg < function->n_regs; reg++) {
    search.stamp = reg + 1;
    if (ms_buckets_size(&by_reg, reg) > 0)
      check_register(&search, by_reg.members + by_reg.start[reg], ms_buckets_size(&by_reg, reg));
  }
}
