#include "mir/ms-instr.h"

#include "mir/ms-llt.h"

#include <string.h>

/* By bit of MsInstrFlags, which is also the order in which llc prints them. */
static const char *const flag_words[] = {
    "frame-setup", "frame-destroy", "nnan",          "ninf",         "nsz",  "arcp",
    "contract",    "afn",           "reassoc",       "nuw",          "nsw",  "exact",
    "nofpexcept",  "nomerge",       "unpredictable", "noconvergent", "nneg", "disjoint",
    "nusw",        "samesign",      "inbounds",      "lr-split",
};

MsInstrFlags ms_instr_flag_from_word(const char *word, size_t length) {
  for (size_t bit = 0; bit < G_N_ELEMENTS(flag_words); bit++) {
    const char *known = flag_words[bit];
    if (known[0] == word[0] && strncmp(known, word, length) == 0 && known[length] == '\0')
      return 1U << bit;
  }
  return 0;
}

const char *ms_instr_flag_word(MsInstrFlags flag) {
  return flag_words[g_bit_nth_lsf(flag, -1)];
}

static MsInstr *allocate(MsArena *arena, const MsInstr *head, const MsOperand *operands,
                         uint32_t n_operands) {
  MsInstr *instr = ms_arena_alloc(arena, sizeof *instr + n_operands * sizeof *operands);
  *instr = *head;
  instr->n_operands = n_operands;
  if (n_operands)
    memcpy(instr->operands, operands, n_operands * sizeof *operands);
  return instr;
}

MsInstr *ms_instr_copy_with_operands(MsArena *arena, const MsInstr *instr,
                                     const MsOperand *operands, uint32_t n_operands) {
  MsInstr *copy = allocate(arena, instr, operands, n_operands);
  copy->n_defs = 0;
  while (copy->n_defs < n_operands && ms_operand_is_def(&operands[copy->n_defs]) &&
         !(operands[copy->n_defs].flags & MS_OPERAND_IMPLICIT))
    copy->n_defs++;
  return copy;
}

MsInstr *ms_instr_new(MsArena *arena, const MsOpcode *desc, const MsOperand *operands,
                      uint32_t n_operands) {
  MsInstr head = {.id = MS_NO_ID, .opcode = ms_opcode_name(desc), .desc = desc};
  return ms_instr_copy_with_operands(arena, &head, operands, n_operands);
}

MsInstr *ms_instr_copy(MsArena *arena, const MsInstr *instr) {
  return allocate(arena, instr, instr->operands, instr->n_operands);
}

static const MsDebugLoc *copy_loc(MsArena *arena, const MsDebugLoc *loc) {
  const MsDebugLoc *first = NULL;
  const char *file = NULL;
  for (const MsDebugLoc **link = &first; loc; loc = loc->inlined_at) {
    MsDebugLoc *copy = ms_arena_memdup(arena, loc, sizeof *loc);
    if (!file || strcmp(file, loc->file) != 0)
      file = ms_arena_strdup(arena, loc->file);
    copy->file = file;
    *link = copy;
    link = &copy->inlined_at;
  }
  return first;
}

MsInstr *ms_instr_copy_deep(MsArena *arena, const MsInstr *instr) {
  MsInstr *copy = ms_instr_copy(arena, instr);
  if (!instr->desc || instr->shape)
    copy->opcode = ms_arena_strdup(arena, instr->opcode);
  copy->trailer = ms_arena_strdup(arena, instr->trailer);
  copy->memory = ms_arena_strdup(arena, instr->memory);
  copy->shape = ms_arena_strdup(arena, instr->shape);
  copy->loc = copy_loc(arena, instr->loc);
  for (uint32_t i = 0; i < copy->n_operands; i++) {
    MsOperand *operand = &copy->operands[i];
    if (operand->kind != MS_OPERAND_REG) {
      operand->text = ms_arena_strdup(arena, operand->text);
      operand->target_flags = ms_arena_strdup(arena, operand->target_flags);
      continue;
    }
    if (ms_reg_has_index(operand->reg) || (operand->flags & MS_OPERAND_SPELT))
      operand->text = ms_arena_strdup(arena, operand->text);
    operand->subreg = ms_arena_strdup(arena, operand->subreg);
    operand->klass = ms_arena_strdup(arena, operand->klass);
    operand->type = ms_arena_strdup(arena, operand->type);
  }
  return copy;
}

uint32_t ms_instr_n_explicit(const MsInstr *instr) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < instr->n_operands; i++)
    count += !(instr->operands[i].flags & MS_OPERAND_IMPLICIT);
  return count;
}

bool ms_instr_is_opaque(const MsInstr *instr) {
  if (!instr->desc || instr->shape)
    return true;
  uint32_t expected = ms_opcode_n_operands(instr->desc);
  if (instr->n_operands < expected)
    return true;
  for (uint32_t i = 0; i < expected; i++)
    if (instr->operands[i].flags & MS_OPERAND_IMPLICIT)
      return true;
  if (ms_instr_is(instr, MS_OPCODE_VARIADIC))
    return false;
  /* A call's register mask stands among the implicit operands without being marked as one. */
  for (uint32_t i = expected; i < instr->n_operands; i++)
    if (!(instr->operands[i].flags & MS_OPERAND_IMPLICIT) &&
        instr->operands[i].kind != MS_OPERAND_REG_MASK)
      return true;
  return false;
}

static bool same_text(const char *a, const char *b) {
  return a == b || (a && b && strcmp(a, b) == 0);
}

static bool same_number(const MsOperand *a, const MsOperand *b) {
  uint64_t differing = (uint64_t)(a->imm ^ b->imm) & (a->spelt_bits ? a->spelt_bits : UINT64_MAX) &
                       (b->spelt_bits ? b->spelt_bits : UINT64_MAX);
  /* Above these bits inline asm has a register class, which each release numbers anew. */
  if (a->text && b->text && g_str_has_prefix(a->text, "reg"))
    return (uint16_t)differing == 0 && same_text(a->text, b->text);
  return differing == 0;
}

static bool same_value(const MsOperand *a, const MsOperand *b) {
  if (a->kind == MS_OPERAND_IMM)
    return same_number(a, b);
  if (a->spelt_bits && b->spelt_bits) /* Floats, whose text starts with their type. */
    return a->imm == b->imm && a->text[0] == b->text[0];
  return same_text(a->text, b->text);
}

bool ms_operand_equal(const MsOperand *a, const MsOperand *b) {
  if (a->kind != b->kind)
    return false;
  if (a->kind != MS_OPERAND_REG)
    return same_value(a, b) && same_text(a->target_flags, b->target_flags);
  return same_text(a->text, b->text) && a->flags == b->flags &&
         ms_reg_is_virtual(a->reg) == ms_reg_is_virtual(b->reg) &&
         (!(a->flags & MS_OPERAND_TIED) || a->tied_def == b->tied_def) &&
         same_text(a->subreg, b->subreg) && same_text(a->klass, b->klass) &&
         ms_llt_equal(a->type, b->type);
}

uint32_t ms_instr_n_printed(const MsInstr *instr) {
  return instr->shape ? ms_instr_n_explicit(instr) : instr->n_operands;
}

bool ms_instr_equal(const MsInstr *a, const MsInstr *b) {
  if (a == b)
    return true;
  uint32_t count = ms_instr_n_printed(a);
  if (count != ms_instr_n_printed(b) || a->n_defs != b->n_defs || a->flags != b->flags ||
      a->bundled != b->bundled || !same_text(a->shape, b->shape) ||
      !((a->desc && a->desc == b->desc && !a->shape) || same_text(a->opcode, b->opcode)))
    return false;
  for (uint32_t i = 0; i < count; i++)
    if (!ms_operand_equal(&a->operands[i], &b->operands[i]))
      return false;
  return same_text(a->trailer, b->trailer) && ms_llt_equal(a->memory, b->memory);
}
