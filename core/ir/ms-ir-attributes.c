#include "ir/ms-ir-attributes.h"

#include <string.h>

const char *ms_ir_shape_without_attributes(MsArena *arena, const MsInstr *instr) {
  static GRegex *attribute;
  if (g_once_init_enter(&attribute))
    g_once_init_leave(
        &attribute,
        g_regex_new(
            " (?:no(?:undef|nnull|capture|alias)|(?:read|write)only|align \\d+|"
            "(?:dereferenceable(?:_or_null)?|captures|range|nofpclass)\\([^()\\002]*\\))(?= )",
            G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL));
  if (!ms_instr_is(instr, MS_OPCODE_CALL | MS_OPCODE_TERMINATOR) &&
      !g_str_has_prefix(instr->opcode, "llvm."))
    return instr->shape;
  g_autofree char *plain = g_regex_replace_literal(attribute, instr->shape, -1, 0, "", 0, NULL);
  return plain && strlen(plain) < strlen(instr->shape) ? ms_arena_strdup(arena, plain)
                                                       : instr->shape;
}
