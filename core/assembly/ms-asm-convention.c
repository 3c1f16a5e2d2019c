/* The registers that calls and returns read and write under each standard calling convention. Where
 * systems differ, a call reads and a return keeps the registers of them all. */
#include "assembly/ms-asm-private.h"

enum {
  MAX_RECENT = 64
};

typedef enum {
  ARGUMENTS,
  GENERAL_RESULTS,
  VECTOR_RESULTS,
  SAVED,     /* The callee keeps them. */
  CLOBBERED, /* Beside the results. */
  STACK,
  SHADER_VGPRS, /* That have its result. */
  SHADER_SGPRS,
  N_LISTS
} List;

/* "x0-7" is x0 to x7. */
static const char *const conventions[][N_LISTS] = {
    [MS_ISA_AMDGPU] = {"v0-31 s0-29", "v0-31", "",
                       "s[32:39] s[48:55] s[64:71] s[80:87] s[96:103] s[104:105] v[40:47] v[56:63] "
                       "v[72:79] v[88:95] v[104:111] v[120:127] v[136:143] v[152:159] v[168:175] "
                       "v[184:191] v[200:207] v[216:223] v[232:239] v[248:255]",
                       "s[0:15] s[16:23] s[24:27] s[28:29] vcc scc v[32:39] v[48:55] v[64:71] "
                       "v[80:87] v[96:103] v[112:119] v[128:135] v[144:151] v[160:167] v[176:183] "
                       "v[192:199] v[208:215] v[224:231] v[240:247] a[0:31]",
                       "s32 s33 exec", "v0-135", "s0-43"},
    [MS_ISA_X86] = {"rdi rsi rdx rcx r8 r9 r10 rax xmm0-7", "rax rdx rcx", "xmm0-3",
                    "rbx rbp r12-15", "rsi rdi r8-11 xmm4-31 k0-7 eflags", "rsp"},
    [MS_ISA_AARCH64] = {"x0-8 z0-7 p0-3", "x0-7", "z0-7 p0-3", "x19-30 d8-15",
                        "x8-17 z16-31 p4-15 nzcv", "sp"},
    [MS_ISA_RISCV] = {"a0-7 t2 fa0-7 v0 v8-23", "a0-1", "fa0-1 v0 v8-23", "ra s0-11 fs0-11 gp tp",
                      "a2-7 t0-6 fa2-7 ft0-11 v1-7 v24-31", "sp"},
};

typedef struct {
  MsAsmReader *reader;
  GArray *lists[N_LISTS]; /* MsPhysReg */
  MsAsmResults results;
  GArray *operands;
  MsPhysReg recent[MAX_RECENT]; /* Written in this block since its last call. */
  uint32_t n_recent;
} Caller;

static void add_name(const MsAsmDialect *dialect, GArray *list, const char *name, size_t length) {
  MsPhysReg reg = ms_asm_dialect_register(dialect, name, length)
                      ?: ms_arch_find_register(dialect->arch, name, length);
  if (reg)
    g_array_append_val(list, reg);
}

static GArray *read_list(const MsAsmDialect *dialect, const char *text) {
  GArray *list = g_array_new(false, false, sizeof(MsPhysReg));
  MsSlice rest = {text ?: "", text ? strlen(text) : 0};
  for (MsSlice word; (word = ms_asm_take_word(&rest)).length > 0;) {
    const char *dash = memchr(word.start, '-', word.length);
    if (!dash) {
      add_name(dialect, list, word.start, word.length);
      continue;
    }
    size_t stem = strcspn(word.start, "0123456789");
    uint64_t last = g_ascii_strtoull(dash + 1, NULL, 10);
    for (uint64_t n = g_ascii_strtoull(word.start + stem, NULL, 10); n <= last; n++) {
      char name[sizeof "xmm255"];
      int length = g_snprintf(name, sizeof name, "%.*s%u", (int)stem, word.start, (unsigned)n);
      add_name(dialect, list, name, (size_t)length);
    }
  }
  return list;
}

static bool is_recent(const Caller *caller, MsPhysReg reg) {
  for (uint32_t i = 0; i < MIN(caller->n_recent, MAX_RECENT); i++)
    if (ms_arch_registers_overlap(caller->reader->text->dialect.arch, reg, caller->recent[i]))
      return true;
  return false;
}

/* With MS_OPERAND_UNDEF, only those that were not just written get that flag. */
static void add_list(Caller *caller, List which, uint32_t limit, MsOperandFlags flags) {
  const MsAsmDialect *dialect = &caller->reader->text->dialect;
  if (!caller->lists[which])
    caller->lists[which] = read_list(dialect, conventions[dialect->isa][which]);
  for (uint32_t i = 0; i < MIN(caller->lists[which]->len, limit); i++) {
    MsPhysReg reg = g_array_index(caller->lists[which], MsPhysReg, i);
    bool has_value = (flags & MS_OPERAND_UNDEF) && is_recent(caller, reg);
    MsOperand operand =
        ms_operand_physical(dialect->arch, reg, MS_OPERAND_IMPLICIT | (has_value ? 0 : flags));
    g_array_append_val(caller->operands, operand);
  }
}

static void add_call(Caller *caller) {
  add_list(caller, ARGUMENTS, UINT32_MAX, MS_OPERAND_UNDEF);
  add_list(caller, GENERAL_RESULTS, UINT32_MAX, MS_OPERAND_DEF);
  add_list(caller, VECTOR_RESULTS, UINT32_MAX, MS_OPERAND_DEF);
  add_list(caller, CLOBBERED, UINT32_MAX, MS_OPERAND_DEF | MS_OPERAND_DEAD);
  caller->n_recent = 0;
}

static void add_results(Caller *caller) {
  MsAsmResults results = caller->results;
  bool is_amdgpu = caller->reader->text->dialect.isa == MS_ISA_AMDGPU;
  /* There the bound is what the result needs, but for a vector that is packed. */
  bool is_exact = results.n_general != UINT32_MAX && (is_amdgpu || results.n_vector == 0);
  add_list(caller, GENERAL_RESULTS, results.n_general, is_exact ? 0 : MS_OPERAND_UNDEF);
  /* A vector may be in any of the kinds of register that the list has. */
  bool has_kinds = caller->reader->text->dialect.isa == MS_ISA_RISCV;
  add_list(caller, VECTOR_RESULTS, has_kinds && results.n_vector ? UINT32_MAX : results.n_vector,
           MS_OPERAND_UNDEF);
}

static bool is_return(const Caller *caller, const MsInstr *row) {
  if (caller->reader->text->dialect.isa != MS_ISA_AMDGPU)
    return ms_instr_is(row, MS_OPCODE_RETURN);
  return ms_instr_is(row, MS_OPCODE_BARRIER) && row->n_operands > 0 &&
         g_str_equal(row->operands[0].text, "s[30:31]");
}

static bool is_tail_call(const MsBlock *block, const MsInstr *row) {
  if (!ms_instr_is(row, MS_OPCODE_BRANCH))
    return ms_instr_is(row, MS_OPCODE_CALL) && ms_instr_is(row, MS_OPCODE_BARRIER);
  for (uint32_t i = 0; i < row->n_operands; i++)
    if (row->operands[i].kind == MS_OPERAND_BLOCK)
      return false;
  return !ms_instr_is(row, MS_OPCODE_BARRIER) || block->n_successors == 0;
}

/* Returns whether the row leaves the function, for a while or for good. */
static bool add_registers(Caller *caller, const MsBlock *block, MsInstr *row) {
  const MsArch *arch = caller->reader->text->dialect.arch;
  bool leaves = true;
  if (is_tail_call(block, row) && !is_return(caller, row)) {
    add_list(caller, ARGUMENTS, UINT32_MAX, MS_OPERAND_UNDEF);
  } else if (ms_instr_is(row, MS_OPCODE_CALL)) {
    add_call(caller);
    leaves = false;
  } else if (is_return(caller, row)) {
    row->desc =
        ms_arch_find_opcode(arch, "S_SETPC_B64_return", strlen("S_SETPC_B64_return")) ?: row->desc;
    add_results(caller);
  } else if (row->desc && g_str_equal(ms_opcode_name(row->desc), "SI_RETURN_TO_EPILOG")) {
    add_list(caller, SHADER_VGPRS, caller->results.n_general, MS_OPERAND_UNDEF);
    add_list(caller, SHADER_SGPRS, caller->results.n_general, MS_OPERAND_UNDEF);
    return true;
  } else {
    return false;
  }
  if (leaves)
    add_list(caller, SAVED, UINT32_MAX, MS_OPERAND_UNDEF);
  add_list(caller, STACK, UINT32_MAX, 0);
  return true;
}

static void visit(Caller *caller, MsBlock *block, uint32_t index) {
  MsInstr *row = (MsInstr *)block->instrs[index];
  if (ms_instr_is(row, MS_OPCODE_BRANCH | MS_OPCODE_CALL | MS_OPCODE_RETURN | MS_OPCODE_BARRIER)) {
    g_array_set_size(caller->operands, 0);
    g_array_append_vals(caller->operands, row->operands, row->n_operands);
    if (add_registers(caller, block, row))
      ((const MsInstr **)block->instrs)[index] = ms_instr_copy_with_operands(
          caller->reader->arena, row, (void *)caller->operands->data, caller->operands->len);
    return;
  }
  for (const MsOperand *op = row->operands; op < row->operands + row->n_operands; op++)
    if (ms_operand_is_def(op) && !(op->flags & MS_OPERAND_IMPLICIT))
      caller->recent[caller->n_recent++ % MAX_RECENT] = op->reg;
}

void ms_asm_add_conventions(MsAsmReader *reader) {
  if (reader->text->dialect.isa == MS_ISA_OTHER)
    return;
  g_autoptr(GArray) operands = g_array_new(false, false, sizeof(MsOperand));
  Caller caller = {.reader = reader,
                   .results = ms_asm_results(&reader->text->dialect, reader->text->signature),
                   .operands = operands};
  for (uint32_t b = 0; b < reader->n_blocks; b++) {
    caller.n_recent = 0;
    for (uint32_t i = 0; i < reader->blocks[b]->n_instrs; i++)
      visit(&caller, reader->blocks[b], i);
  }
  for (List which = 0; which < N_LISTS; which++)
    g_clear_pointer(&caller.lists[which], g_array_unref);
}
