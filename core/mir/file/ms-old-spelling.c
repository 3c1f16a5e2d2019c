#include "mir/file/ms-old-spelling.h"

#include "mir/body/ms-symbolic.h"
#include "mir/file/ms-run-lines.h"
#include "mir/ms-llt.h"
#include "mir/ms-printer.h"

enum {
  LAST_OLD_RELEASE = 22
};

static const char *with_plain_scalars(MsArena *arena, const char *text) {
  if (!text)
    return NULL;
  char *plain = ms_arena_strdup(arena, text), *to = plain;
  for (const char *at = text; *at; to++) {
    size_t letters = ms_llt_scalar_prefix(text, at);
    *to = letters ? 's' : *at;
    at += MAX(letters, 1);
  }
  *to = '\0';
  return plain;
}

/* Between `i32` and `f32`, which were one type. */
static bool casts_nothing(MsArena *arena, const MsFunction *function, const MsInstr *instr) {
  const MsOperand *to = &instr->operands[0], *from = &instr->operands[1];
  if (!g_str_equal(instr->opcode, "G_BITCAST") || instr->n_operands != 2 ||
      !ms_operand_is_virtual(to) || !ms_operand_is_virtual(from))
    return false;
  const char *source = function->regs[ms_reg_index(from->reg)].type;
  return g_strcmp0(to->type, source) != 0 &&
         ms_llt_equal(with_plain_scalars(arena, to->type), source);
}

static MsInstr *respell(MsArena *arena, const MsFunction *function, const MsInstr *instr,
                        bool is_of_table) {
  g_autoptr(GArray) operands = g_array_new(false, false, sizeof(MsOperand));
  for (uint32_t i = 0; i < instr->n_operands; i++) {
    MsOperand operand = instr->operands[i];
    if (operand.kind == MS_OPERAND_REG)
      operand.type = with_plain_scalars(arena, operand.type);
    else if (operand.spelt_bits)
      operand = ms_operand_in_old_spelling(arena, instr, i, is_of_table);
    g_array_append_val(operands, operand);
  }
  /* It had an operand that meant nothing. */
  if (g_str_equal(instr->opcode, "SUBREG_TO_REG") && instr->n_operands > 1 &&
      instr->operands[1].kind == MS_OPERAND_REG)
    g_array_insert_val(operands, 1, ((MsOperand){.kind = MS_OPERAND_IMM}));
  MsInstr *old = ms_instr_copy_with_operands(arena, instr, (void *)operands->data, operands->len);
  old->opcode = instr->desc ? ms_opcode_name(instr->desc) : instr->opcode;
  if (casts_nothing(arena, function, instr))
    old->opcode = "COPY";
  old->flags &= ~MS_INSTR_LR_SPLIT;
  old->memory = with_plain_scalars(arena, instr->memory);
  return old;
}

/* `changes` goes from a line's number to its new text. */
static void find_changes(const MsFunction *function, bool is_of_table, GHashTable *changes) {
  g_autoptr(MsArena) arena = ms_arena_new();
  for (uint32_t b = 0; b < function->n_blocks; b++) {
    for (uint32_t i = 0; i < function->blocks[b]->n_instrs; i++) {
      const MsInstr *instr = function->blocks[b]->instrs[i];
      g_autofree char *written = ms_instr_to_string(instr);
      g_autofree char *old = ms_instr_to_string(respell(arena, function, instr, is_of_table));
      if (instr->line != function->blocks[b]->line && !g_str_equal(written, old))
        g_hash_table_insert(changes, GUINT_TO_POINTER(instr->line), g_steal_pointer(&old));
    }
  }
}

GBytes *ms_module_in_old_spelling(const MsModule *module, uint32_t major,
                                  const char *const *options) {
  if (major == 0 || major > LAST_OLD_RELEASE)
    return NULL;
  bool is_of_table = g_ascii_strtoull(ms_arch_table_version(), NULL, 10) == major;
  g_autoptr(GHashTable) changes = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  /* The number of a wait depends on the processor, so that must be the one that llc will take. */
  MsSlice rest = ms_module_text(module);
  g_autoptr(MsIrFacts) ir = ms_ir_facts_new(rest, MS_IR_HEADS);
  g_autoptr(MsTargetChoice) targets =
      ms_target_choice_new(&(MsTargetSpec){.triple = ms_run_line_option(options, "mtriple")},
                           ms_ir_facts_triple(ir), options, rest);
  for (size_t i = 0; i < ms_module_n_functions(module); i++) {
    g_autoptr(MsFunction) function = ms_module_read_function_for(module, i, targets, NULL);
    if (function)
      find_changes(function, is_of_table, changes);
  }
  if (g_hash_table_size(changes) == 0)
    return NULL;

  GString *out = g_string_new(NULL);
  uint32_t number = 0;
  for (MsSlice line; ms_slice_next_line(&rest, &line);) {
    const char *old = g_hash_table_lookup(changes, GUINT_TO_POINTER(++number));
    MsSlice code = ms_slice_trim(line);
    bool opens_bundle = code.length > 0 && ms_slice_end(code)[-1] == '{';
    g_string_append_len(out, line.start, old ? code.start - line.start : (gssize)line.length);
    g_string_append_printf(out, "%s%s\n", old ? old : "", old && opens_bundle ? " {" : "");
  }
  return g_string_free_to_bytes(out);
}
