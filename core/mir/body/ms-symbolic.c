#include "mir/body/ms-symbolic.h"

#include "target/ms-amdgpu-register.h"
#include "target/ms-decode.h"
#include "target/ms-float.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* The fields of the flag word that comes before each group of inline asm's operands. */
enum {
  ASM_ONE_OPERAND = 1 << 3,
  ASM_COUNT_BITS = 0xfff8,
  ASM_DATA_SHIFT = 16, /* A class plus one, a memory constraint, or the group that it is tied to. */
  ASM_FOLDABLE_SHIFT = 30,
  ASM_TIED_SHIFT = 31,
};

/* These lists are separated by blanks. A word's place in one is its number. */
#define ASM_PROPERTIES "sideeffect alignstack inteldialect mayload maystore isconvergent unwind"
#define ASM_KINDS "? reguse regdef regdef-ec clobber imm mem"
#define ASM_CONSTRAINTS "? es i k m o v A Q R S T Um Un Uq Us Ut Uv Uy X Z ZB ZC Zy p ZQ ZR ZS ZT"

/* -1 if the word is not in the list. */
static int place_in(const char *list, const char *word) {
  for (int place = 0; *list; place++) {
    size_t length = strcspn(list, " ");
    if (strncmp(list, word, length) == 0 && word[length] == '\0')
      return place;
    list += length + (list[length] != '\0');
  }
  return -1;
}

/* Each of these gives the bits of `value` that the text decides, or 0 if it is not understood. */

static uint64_t read_asm_properties(const char *text, int64_t *value) {
  g_auto(GStrv) words = g_strsplit(text, " ", -1);
  for (char **word = words; *word; word++) {
    int bit = place_in(ASM_PROPERTIES, *word);
    if (bit >= 0)
      *value |= 1 << bit;
    else if (**word && !g_str_equal(*word, "attdialect"))
      return 0;
  }
  return UINT64_MAX;
}

/* The number of operands is left unsaid, as they are there to see. So is the number of a class,
 * unless the table has it. */
static uint64_t read_asm_group(const MsTarget *target, const char *text, int64_t *value) {
  g_auto(GStrv) words = g_strsplit(text, " ", -1);
  char *detail = strchrnul(words[0], ':');
  if (*detail)
    *detail++ = '\0';
  int kind = place_in(ASM_KINDS, words[0]);
  int64_t data = 0;
  if (g_str_equal(words[0], "mem")) {
    data = place_in(ASM_CONSTRAINTS, detail);
  } else if (*detail) {
    g_autofree char *name = g_ascii_strdown(detail, -1);
    const MsRegClass *klass =
        ms_arch_is_amdgpu(ms_target_arch(target)) ? ms_amdgpu_find_class(name, strlen(name)) : NULL;
    data = klass ? (int64_t)ms_reg_class_number(klass) + 1 : -1;
  }
  *value = kind | ASM_ONE_OPERAND | MAX(data, 0) << ASM_DATA_SHIFT;
  for (char **word = words + 1; *word; word++) {
    guint64 group = 0;
    if (g_str_equal(*word, "foldable"))
      *value |= INT64_C(1) << ASM_FOLDABLE_SHIFT;
    else if (g_str_has_prefix(*word, "tiedto:$") &&
             g_ascii_string_to_unsigned(*word + strlen("tiedto:$"), 10, 0, INT16_MAX, &group, NULL))
      *value |= INT64_C(1) << ASM_TIED_SHIFT | (int64_t)group << ASM_DATA_SHIFT;
    else if (**word)
      return 0;
  }
  return kind <= 0 ? 0 : (data < 0 ? UINT16_MAX : UINT32_MAX) & ~(uint64_t)ASM_COUNT_BITS;
}

static uint64_t read_float(const char *text, int64_t *value) {
  g_auto(GStrv) words = g_strsplit(text, " ", 2);
  MsFloatFormat format;
  bool is_read = words[0] && words[1] && ms_float_find_format(words[0], &format) &&
                 ms_float_parse(format, words[1], (uint64_t *)value);
  return is_read ? UINT64_MAX : 0;
}

void ms_understand_operand(const MsTarget *target, const MsInstr *head, uint32_t index,
                           MsOperand *operand) {
  int64_t value = 0;
  if (operand->kind == MS_OPERAND_FLOAT)
    operand->spelt_bits = read_float(operand->text, &value);
  else if (operand->text[0] == '.' && ms_arch_is_amdgpu(ms_target_arch(target)))
    operand->spelt_bits = ms_encode_wait(target, head->opcode, operand->text, &value);
  else if (g_str_has_prefix(head->opcode, "INLINEASM") && g_ascii_islower(operand->text[0]))
    operand->spelt_bits = index == 1 ? read_asm_properties(operand->text, &value)
                                     : read_asm_group(target, operand->text, &value);
  if (!operand->spelt_bits)
    return;
  operand->imm = value;
  if (operand->kind != MS_OPERAND_FLOAT)
    operand->kind = MS_OPERAND_IMM;
}

/* Back to the old spelling. */

/* That took a decimal number only if it was exact. */
static const char *spell_float(MsArena *arena, const MsOperand *operand) {
  const char *literal = strchr(operand->text, ' ') + 1;
  g_autofree char *type = g_strndup(operand->text, (size_t)(literal - 1 - operand->text));
  MsFloatFormat format = MS_FLOAT_64;
  ms_float_find_format(type, &format);
  double number = ms_float_decode(format, (uint64_t)operand->imm);
  if (!strpbrk(literal, "pP") &&
      (g_str_has_prefix(literal, "0x") ||
       (isfinite(number) && *literal != 'f' && number == g_ascii_strtod(literal, NULL))))
    return operand->text;
  g_autofree char *text =
      format < MS_FLOAT_32
          ? g_strdup_printf("%s 0x%c%04X", type, "HR"[format], (uint16_t)operand -> imm)
          : g_strdup_printf("%s 0x%016" PRIX64, type, ms_float_encode(MS_FLOAT_64, number));
  return ms_arena_strdup(arena, text);
}

static int64_t count_asm_group(const MsInstr *instr, uint32_t index) {
  const MsOperand *first = &instr->operands[index + 1], *at = first + 1;
  while (at < instr->operands + instr->n_operands && at->kind != MS_OPERAND_METADATA &&
         (at->kind == MS_OPERAND_REG ? !(at->flags & MS_OPERAND_IMPLICIT) : !at->spelt_bits))
    at++;
  return at - first;
}

MsOperand ms_operand_in_old_spelling(MsArena *arena, const MsInstr *instr, uint32_t index,
                                     bool is_of_table) {
  MsOperand operand = instr->operands[index];
  if (operand.kind == MS_OPERAND_FLOAT) {
    operand.text = spell_float(arena, &operand);
    return operand;
  }
  if (g_str_has_prefix(instr->opcode, "INLINEASM") && index > 1 && index + 1 < instr->n_operands) {
    bool drops_class =
        !is_of_table && g_str_has_prefix(operand.text, "reg") && !strstr(operand.text, "tiedto");
    operand.imm &= (drops_class ? UINT16_MAX : UINT32_MAX) & ~(int64_t)ASM_COUNT_BITS;
    operand.imm |= count_asm_group(instr, index) * ASM_ONE_OPERAND;
  }
  /* Release 22 has the names of delays, and prints them. */
  return g_str_equal(instr->opcode, "S_DELAY_ALU") && is_of_table ? operand
                                                                  : ms_operand_imm(operand.imm);
}
