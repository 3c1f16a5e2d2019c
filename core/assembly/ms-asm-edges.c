/* The third round: where control goes from each block. */
#include "assembly/ms-asm-private.h"
#include "base/ms-limits.h"

#define NEVER_RETURN                                                                         \
  " abort exit _exit __assert_fail __assert_rtn __stack_chk_fail __cxa_throw __cxa_rethrow " \
  "_Unwind_Resume __clang_call_terminate _ZSt9terminatev longjmp _longjmp siglongjmp "       \
  "__longjmp_chk _Exit quick_exit pthread_exit errx verrx __cxa_bad_cast __cxa_bad_typeid "  \
  "__cxa_throw_bad_array_new_length __cxa_call_terminate __cxa_call_unexpected "

enum {
  STEPS_PER_EDGE = 16 /* A search counts against the limit on edges. */
};

typedef struct {
  const char *name;
  GArray *targets;   /* MsBlockId */
  MsReg address;     /* The register that its address was last put in. */
  MsBlockId base;    /* The block that its entries are distances from, or MS_NO_ID. */
  bool is_at_jump;   /* As in Thumb, they are from the jump itself. */
  bool is_named;     /* By some row; or it is llc's, which Xtensa names in a literal pool. */
  bool has_dispatch; /* Some block is known to jump through it. */
} Table;

/* What is known of a block while its edges are found. */
typedef struct {
  GArray *edges;        /* MsSuccessor; or NULL. */
  uint32_t last_source; /* The last block that got an edge to it, plus one. */
  bool is_fallen_into;  /* llc gave it no label, as nothing jumps there. */
  bool starts_part;     /* It is in another section than the block before it. */
} Node;

typedef struct {
  MsAsmReader *reader;
  GPtrArray *tables;
  GHashTable *table_by_name;
  Node *nodes;   /* By block. */
  uint64_t work; /* Edges, and the search for them. */
} Linker;

static void free_table(void *data) {
  g_array_unref(((Table *)data)->targets);
  g_free(data);
}

static bool is_within_limit(const Linker *linker) {
  return linker->work <= MS_MAX_EDGES;
}

/* Duplicates go in the end. */
static void add_edge(Linker *linker, MsBlockId from, MsBlockId to, bool assumed) {
  if (to == MS_NO_ID || !is_within_limit(linker))
    return;
  linker->work++;
  if (!linker->nodes[from].edges)
    linker->nodes[from].edges = g_array_new(false, false, sizeof(MsSuccessor));
  g_array_append_vals(linker->nodes[from].edges, &(MsSuccessor){.block = to, .assumed = assumed},
                      1);
}

/* Data. */

static const MsAsmDatum *datum_at(const Linker *linker, uint32_t index) {
  return &g_array_index(linker->reader->data, MsAsmDatum, index);
}

static bool same_symbol(MsSlice a, MsSlice b) {
  return a.length > 0 && a.length == b.length && memcmp(a.start, b.start, a.length) == 0;
}

static bool reaches_row(const MsBlock *block, uint32_t row) {
  return block->n_instrs > 0 && block->instrs[block->n_instrs - 1]->id >= row;
}

/* One entry covers all the calls in a row that share a pad. llc puts a label before and after each
 * that may throw, within its block. */
static void link_calls(Linker *linker, const MsAsmLabel *first, const MsAsmLabel *last,
                       MsBlockId pad) {
  const MsAsmReader *reader = linker->reader;
  MsBlockId block = first->block;
  for (const MsAsmLabel *label = first; label < last && is_within_limit(linker); label++) {
    linker->work += (label - first) % STEPS_PER_EDGE == 0;
    if (label->number != MS_NO_ID || label[1].number != MS_NO_ID)
      continue;
    linker->work += (label[1].row - label->row) / STEPS_PER_EDGE;
    for (uint32_t r = label->row; r < label[1].row; r++) {
      while (!reaches_row(reader->blocks[block], r))
        block++;
      if (ms_instr_is(reader->rows->pdata[r], MS_OPCODE_CALL))
        add_edge(linker, block, pad, false);
    }
  }
}

/* The pad's label follows that of its block, which may be empty. */
static const MsAsmLabel *head_of_pad(Linker *linker, const MsAsmLabel *pad) {
  const MsAsmLabel *first = (const MsAsmLabel *)linker->reader->labels->data;
  for (const MsAsmLabel *label = pad; label->row == pad->row && is_within_limit(linker); label--) {
    if (label->number != MS_NO_ID || label->starts_part)
      return label;
    if (label == first)
      break;
    linker->work++;
  }
  return pad;
}

/* An entry of the table of calls is `start - function`, `end - start`, `pad - function`. */
static bool read_call_site(Linker *linker, uint32_t index) {
  if (index + 2 >= linker->reader->data->len)
    return false;
  const MsAsmDatum *start = datum_at(linker, index), *length = start + 1, *pad = start + 2;
  if (!same_symbol(length->second, start->first) || same_symbol(start->first, start->second))
    return false;
  /* Where there is no pad, the next entry follows at once. */
  if (index + 3 < linker->reader->data->len && same_symbol(pad[1].second, pad->first))
    return true;
  const MsAsmLabel *from = ms_asm_reader_label(linker->reader, start->first);
  const MsAsmLabel *to = ms_asm_reader_label(linker->reader, pad->first);
  /* Pads that have a section of their own are counted from its start. */
  const MsAsmLabel *base = ms_asm_reader_label(linker->reader, pad->second);
  if (!from || !to || from->block == MS_NO_ID ||
      !(same_symbol(pad->second, start->second) || (base && base->starts_part)))
    return true;
  to = head_of_pad(linker, to);
  add_edge(linker, from->block, to->block, false);
  link_calls(linker, from, ms_asm_reader_label(linker->reader, length->first) ?: from, to->block);
  return true;
}

static void read_tables(Linker *linker) {
  for (uint32_t i = 0; i < linker->reader->data->len; i++) {
    const MsAsmDatum *datum = datum_at(linker, i);
    const MsAsmLabel *label = ms_asm_reader_label(linker->reader, datum->first);
    if (read_call_site(linker, i) || !label || label->block == MS_NO_ID || !datum->table)
      continue;
    Table *table = g_hash_table_lookup(linker->table_by_name, datum->table);
    if (!table) {
      table = g_new0(Table, 1);
      const MsAsmLabel *base = ms_asm_reader_label(linker->reader, datum->second);
      *table = (Table){.name = datum->table,
                       .targets = g_array_new(false, false, sizeof(MsBlockId)),
                       .base = base ? base->block : MS_NO_ID,
                       .is_at_jump = base && base->block != MS_NO_ID && strstr(base->name, "CPI"),
                       .is_named = strstr(datum->table, "JTI") != NULL};
      g_ptr_array_add(linker->tables, table);
      g_hash_table_insert(linker->table_by_name, (char *)table->name, table);
    }
    g_array_append_val(table->targets, label->block);
  }
}

/* `.LJTI0_0`, `$.LJTI0_0` or `LJTI0_0@PAGE`. */
static Table *table_named(const Linker *linker, const MsOperand *operand) {
  if (operand->kind == MS_OPERAND_REG || linker->tables->len == 0)
    return NULL;
  Table *table = g_hash_table_lookup(linker->table_by_name, operand->text);
  if (table || !strpbrk(operand->text, "$@"))
    return table;
  const char *name = operand->text + (*operand->text == '$');
  g_autofree char *bare = g_strndup(name, strcspn(name, "@"));
  return g_hash_table_lookup(linker->table_by_name, bare);
}

static void jump_through(Linker *linker, const MsBlock *block, Table *table, bool assumed) {
  for (uint32_t i = 0; i < table->targets->len && is_within_limit(linker); i++)
    add_edge(linker, block->id, g_array_index(table->targets, MsBlockId, i), assumed);
  table->has_dispatch |= !assumed;
}

/* Blocks. */

/* The row that decides how the block ends: the last, or the one before a delay slot. */
static const MsInstr *last_row(const MsAsmReader *reader, const MsBlock *block) {
  const MsInstr *last = NULL;
  for (uint32_t i = block->n_instrs, n_seen = 0; i-- > 0 && n_seen < 2;) {
    const MsInstr *row = block->instrs[i];
    if (ms_instr_is(row, MS_OPCODE_BARRIER))
      return row;
    if (ms_instr_is(row, MS_OPCODE_META))
      continue;
    last = last ?: row;
    n_seen += reader->text->dialect.isa == MS_ISA_OTHER ? 1 : 2;
  }
  return last;
}

static bool never_returns(const MsInstr *row) {
  for (uint32_t i = 0; ms_instr_is(row, MS_OPCODE_CALL) && i < row->n_operands; i++) {
    const char *name = row->operands[i].text;
    size_t length = strcspn(name, "@");
    if (ms_asm_is_one_of((MsSlice){name, length}, NEVER_RETURN) ||
        (*name == '_' && ms_asm_is_one_of((MsSlice){name + 1, length - 1}, NEVER_RETURN)) ||
        (strstr(name, "_ZSt") && strstr(name, "__throw_")))
      return true;
  }
  return g_str_equal(row->opcode, "ud2") || g_str_equal(row->opcode, "unimp") ||
         (g_str_equal(row->opcode, "brk") && row->n_operands > 0 && row->operands[0].imm == 1);
}

/* ARM returns with `pop {r4, pc}`, and jumps with `mov pc, r0`. */
static bool sets_counter(const MsAsmReader *reader, const MsInstr *row) {
  uint32_t count = reader->text->dialect.isa == MS_ISA_OTHER ? ms_instr_n_explicit(row) : 0;
  bool is_list = g_str_has_prefix(row->opcode, "pop") || g_str_has_prefix(row->opcode, "ldm");
  return count > 0 && row->desc && g_str_equal(row->operands[is_list ? count - 1 : 0].text, "pc");
}

/* As `popeq` and `popeq.w` do, and `movs` does not. */
static bool has_condition(const char *mnemonic) {
  size_t length = strcspn(mnemonic, ".");
  return length >= strlen("popeq") &&
         ms_asm_is_one_of((MsSlice){mnemonic + length - 2, 2},
                          " eq ne cs hs cc lo mi pl vs vc hi ls ge lt gt le ");
}

static bool is_dispatch(const MsAsmReader *reader, const MsInstr *last) {
  if (!last || (last->trailer && strstr(last->trailer, "TAILCALL")))
    return false;
  /* MIPS, ARM and SystemZ return by a jump through the link register. */
  bool moves = g_str_has_prefix(last->opcode, "mov") && sets_counter(reader, last);
  const char *through = ms_instr_n_explicit(last) > moves ? last->operands[moves].text : NULL;
  bool returns = through
                     ? ms_asm_is_one_of((MsSlice){through, strlen(through)}, " $ra lr %r14 ") &&
                           reader->text->dialect.isa == MS_ISA_OTHER
                     : ms_instr_is(last, MS_OPCODE_RETURN) && !g_str_equal(last->opcode, "bctr");
  return (moves || ms_instr_is(last, MS_OPCODE_INDIRECT_BRANCH)) && !returns &&
         reader->text->dialect.isa != MS_ISA_AMDGPU;
}

static void link_block(Linker *linker, const MsBlock *block) {
  const MsAsmReader *reader = linker->reader;
  const MsInstr *last = last_row(reader, block);
  /* An unknown row may be a jump through a table. */
  bool dispatches =
      last &&
      (!last->desc || ms_instr_is(last, MS_OPCODE_INDIRECT_BRANCH) || sets_counter(reader, last)) &&
      !(last->trailer && strstr(last->trailer, "TAILCALL"));
  /* AMDGPU reaches a distant block by adding to the program counter. */
  bool is_long =
      last && reader->text->dialect.isa == MS_ISA_AMDGPU && ms_instr_is(last, MS_OPCODE_BARRIER);
  for (uint32_t r = 0; r < block->n_instrs; r++) {
    const MsInstr *row = block->instrs[r];
    bool jumps = is_long || !row->desc || ms_instr_is(row, MS_OPCODE_BRANCH);
    for (const MsOperand *op = row->operands; op < row->operands + row->n_operands; op++) {
      Table *table = table_named(linker, op);
      if (op->kind == MS_OPERAND_BLOCK && jumps)
        add_edge(linker, block->id, op->block, false);
      else if (table && dispatches)
        jump_through(linker, block, table, !last->desc);
      for (uint32_t i = 0; table && i < row->n_operands; i++)
        if (ms_operand_is_def(&row->operands[i]))
          table->address = row->operands[i].reg;
      if (table)
        table->is_named = true;
    }
  }
  bool falls = !last || !(ms_instr_is(last, MS_OPCODE_BARRIER) || never_returns(last) ||
                          (sets_counter(reader, last) && !has_condition(last->opcode)));
  if (falls && block->id + 1 < reader->n_blocks && !linker->nodes[block->id + 1].starts_part)
    add_edge(linker, block->id, block->id + 1,
             last && !last->desc && !linker->nodes[block->id + 1].is_fallen_into);
}

/* Whether the block shows the table's register, or the block that AArch64 counts its entries from.
 */
static bool hints_at(const Linker *linker, const MsBlock *block, const Table *table,
                     bool by_block) {
  const MsArch *arch = linker->reader->text->dialect.arch;
  for (uint32_t r = 0; r < block->n_instrs; r++) {
    const MsInstr *row = block->instrs[r];
    for (const MsOperand *op = row->operands; op < row->operands + row->n_operands; op++) {
      if (by_block
              ? op->kind == MS_OPERAND_BLOCK && op->block == table->base
              : ms_operand_is_use(op) && ms_arch_registers_overlap(arch, op->reg, table->address))
        return true;
    }
  }
  return false;
}

static bool is_open_dispatch(const Linker *linker, const MsBlock *block) {
  return is_dispatch(linker->reader, last_row(linker->reader, block)) &&
         !linker->nodes[block->id].edges;
}

/* A loop loads a table's address ahead of time. Tables may share a register, so one that no block
 * jumps through yet comes first. A second jump may be a tail call, which only llc marks. */
static void link_by_hint(Linker *linker, const MsBlock *block, bool by_block) {
  Table *found = NULL;
  for (uint32_t t = 0; t < linker->tables->len && is_within_limit(linker); t++) {
    Table *table = linker->tables->pdata[t];
    linker->work += 1 + block->n_instrs / STEPS_PER_EDGE;
    if ((!found || found->has_dispatch) && hints_at(linker, block, table, by_block))
      found = table;
  }
  if (found)
    jump_through(linker, block, found, found->has_dispatch && !linker->reader->is_numbered);
}

static void link_blindly(Linker *linker, const MsBlock *block) {
  for (uint32_t t = 0; t < linker->tables->len && is_within_limit(linker); t++) {
    Table *table = linker->tables->pdata[t];
    linker->work++;
    if (table->is_named && !table->has_dispatch)
      jump_through(linker, block, table, true);
  }
  GArray *labels = linker->reader->labels;
  bool may_lack_table = linker->tables->len == 0 || !linker->reader->is_numbered;
  for (uint32_t i = 0; i < labels->len && may_lack_table && is_within_limit(linker); i++) {
    const MsAsmLabel *label = &g_array_index(labels, MsAsmLabel, i);
    linker->work += i % STEPS_PER_EDGE == 0;
    /* llc labels a block only if something names it, as a table that a test leaves out does. */
    bool is_named_elsewhere = label->name && label->number != MS_NO_ID && !label->is_target;
    if (is_named_elsewhere ||
        (label->is_taken && label->is_at_head && !strstr(label->name ?: "", "pcrel_hi")))
      add_edge(linker, block->id, label->block, true);
  }
}

static void store_edges(Linker *linker, MsBlock *block) {
  g_autoptr(GArray) edges = linker->nodes[block->id].edges;
  MsSuccessor *kept = ms_arena_new0(linker->reader->arena, MsSuccessor, edges ? edges->len : 0);
  for (uint32_t i = 0; edges && i < edges->len; i++) {
    MsSuccessor edge = g_array_index(edges, MsSuccessor, i);
    if (linker->nodes[edge.block].last_source != block->id + 1)
      kept[block->n_successors++] = edge;
    linker->nodes[edge.block].last_source = block->id + 1;
  }
  block->successors = kept;
}

static void store_table(MsAsmReader *reader, const Table *table) {
  if (!table->is_named && !table->has_dispatch)
    return;
  g_autoptr(GString) labels = g_string_new(NULL);
  for (uint32_t i = 0; i < table->targets->len; i++)
    g_string_append_printf(labels, "%s%%bb.%u", i ? ", " : "",
                           reader->blocks[g_array_index(table->targets, MsBlockId, i)]->number);
  MsObject object = {.kind = MS_OBJECT_JUMP_TABLE,
                     .number = reader->jump_tables->len,
                     .value = ms_arena_strdup(reader->arena, labels->str)};
  g_array_append_val(reader->objects, object);
  g_ptr_array_add(reader->jump_tables, (char *)table->name);
}

bool ms_asm_make_edges(MsAsmReader *reader) {
  g_autoptr(GPtrArray) tables = g_ptr_array_new_with_free_func(free_table);
  g_autoptr(GHashTable) table_by_name = g_hash_table_new(g_str_hash, g_str_equal);
  g_autofree Node *nodes = g_new0(Node, reader->n_blocks + 1);
  for (uint32_t i = 0; i < reader->labels->len; i++) {
    const MsAsmLabel *label = &g_array_index(reader->labels, MsAsmLabel, i);
    if (!label->name)
      nodes[label->block].is_fallen_into = true;
    if (label->starts_part)
      nodes[label->block].starts_part = true;
  }
  Linker linker = {reader, tables, table_by_name, nodes};
  read_tables(&linker);
  for (uint32_t b = 0; b < reader->n_blocks; b++)
    link_block(&linker, reader->blocks[b]);
  for (uint32_t t = 0; t < tables->len; t++) {
    Table *table = tables->pdata[t];
    if (table->is_at_jump)
      jump_through(&linker, reader->blocks[table->base], table, false);
  }
  g_autoptr(GArray) jumps = ms_asm_find_nested_jumps(reader);
  for (uint32_t i = 0; i < jumps->len; i++)
    add_edge(&linker, g_array_index(jumps, MsAsmJump, i).from,
             g_array_index(jumps, MsAsmJump, i).to, false);
  for (int by_block = 1; by_block >= 0; by_block--)
    for (uint32_t b = 0; b < reader->n_blocks; b++)
      if (is_open_dispatch(&linker, reader->blocks[b]))
        link_by_hint(&linker, reader->blocks[b], by_block);
  for (uint32_t b = 0; b < reader->n_blocks; b++) {
    if (is_open_dispatch(&linker, reader->blocks[b]))
      link_blindly(&linker, reader->blocks[b]);
    store_edges(&linker, reader->blocks[b]);
  }
  for (uint32_t t = 0; t < tables->len; t++)
    store_table(reader, tables->pdata[t]);
  return is_within_limit(&linker);
}
