/* What `old` holds, and for which operations that makes no difference. */
#include "passes/dpp-combine/ms-dpp.h"

#include <string.h>

/* A register, or a part of one, on the way to a definition. */
typedef struct {
  MsReg reg;
  const MsSubreg *subreg;
  uint32_t dropped; /* The offset of a subregister that the step from here forgets. */
  MsDppOrigin origin;
} Stop;

static guint hash_stop(const void *key) {
  const Stop *stop = key;
  return stop->reg ^ g_direct_hash(stop->subreg);
}

static gboolean stops_equal(const void *a, const void *b) {
  const Stop *first = a;
  const Stop *second = b;
  return first->reg == second->reg && first->subreg == second->subreg;
}

GHashTable *ms_dpp_origins_new(void) {
  return g_hash_table_new_full(hash_stop, stops_equal, g_free, NULL);
}

static bool names_part(const MsOperand *index, const MsSubreg *part) {
  return ms_operand_subreg_index(index) == part;
}

static bool is_copy(const MsInstr *instr) {
  return ms_instr_has_opcode(instr, "COPY") || ms_instr_has_opcode(instr, "V_MOV_B32_e32");
}

static MsDppOrigin describe(const MsInstr *def, const MsSubreg *part) {
  if (ms_instr_has_opcode(def, "IMPLICIT_DEF"))
    return (MsDppOrigin){.kind = MS_DPP_ORIGIN_UNDEFINED, .def = def->id};
  bool moves = is_copy(def) || ms_instr_has_opcode(def, "V_MOV_B64_PSEUDO") ||
               ms_instr_has_opcode(def, "V_MOV_B64_e32") ||
               ms_instr_has_opcode(def, "V_MOV_B64_e64");
  if (moves && def->n_operands > 1 && def->operands[1].kind == MS_OPERAND_IMM)
    return (MsDppOrigin){MS_DPP_ORIGIN_CONSTANT, def->id, def->operands[1].imm,
                         ms_subreg_offset(part)};
  return (MsDppOrigin){.kind = MS_DPP_ORIGIN_COMPUTED, .def = def->id};
}

/* The operand of `def` that supplies `stop`, or NULL. `part` gets the subregister to go on with. */
static const MsOperand *supplier(const MsInstr *def, Stop *stop, const MsSubreg **part) {
  const MsOperand *from = NULL;
  if (is_copy(def) && def->n_operands > 1 && ms_operand_is_virtual(&def->operands[1])) {
    from = &def->operands[1];
    stop->dropped = ms_subreg_offset(stop->subreg);
  } else if (stop->subreg && ms_instr_has_opcode(def, "REG_SEQUENCE")) {
    for (uint32_t i = 1; !from && i + 1 < def->n_operands; i += 2)
      from = names_part(&def->operands[i + 1], stop->subreg) ? &def->operands[i] : NULL;
    if (!from)
      stop->origin.kind = MS_DPP_ORIGIN_LOST;
  } else if (stop->subreg && ms_instr_has_opcode(def, "INSERT_SUBREG") && def->n_operands > 3) {
    if (!names_part(&def->operands[3], stop->subreg)) {
      *part = stop->subreg;
      return ms_operand_subreg(&def->operands[1]) ? NULL : &def->operands[1];
    }
    from = &def->operands[2];
  }
  *part = from ? ms_operand_subreg(from) : NULL;
  return from;
}

/* Sets the origin of `stop` as if the trail ended there; true if it goes on to `next`. */
static bool advance(const MsDppCombiner *combiner, Stop *stop, Stop *next) {
  static const MsDppOrigin none = {.kind = MS_DPP_ORIGIN_NONE, .def = MS_NO_ID};
  const MsInstr *def = ms_editor_unique_def(combiner->editor, stop->reg);
  stop->origin = def ? describe(def, stop->subreg) : none;
  const MsOperand *from = def ? supplier(def, stop, &next->subreg) : NULL;
  if (!from || from->kind != MS_OPERAND_REG)
    return false;
  if (from->flags & MS_OPERAND_UNDEF) {
    stop->origin = none;
    return false;
  }
  next->reg = from->reg;
  return ms_reg_is_virtual(from->reg) && ms_editor_unique_def(combiner->editor, from->reg);
}

MsDppOrigin ms_dpp_trace(const MsDppCombiner *combiner, const MsOperand *operand) {
  g_autoptr(GPtrArray) trail = g_ptr_array_new();
  Stop next = {.reg = operand->reg, .subreg = ms_operand_subreg(operand)};
  const Stop *end = NULL;
  while (!(end = g_hash_table_lookup(combiner->origins, &next))) {
    Stop *stop = g_memdup2(&next, sizeof next);
    g_hash_table_add(combiner->origins, stop);
    if (!advance(combiner, stop, &next)) {
      end = stop;
      break;
    }
    /* Until the trail ends, to meet this stop again is to have gone round. */
    stop->origin.kind = MS_DPP_ORIGIN_CYCLE;
    g_ptr_array_add(trail, stop);
  }

  MsDppOrigin origin = end->origin;
  for (uint32_t i = trail->len; i-- > 0;) {
    Stop *stop = trail->pdata[i];
    origin.offset += stop->dropped;
    stop->origin = origin;
  }
  return origin;
}

/* For some operations LLVM compares all 64 bits of the immediate, and for the others 32. */
static const struct {
  const char *operation;
  int64_t value;
  bool truncated;
} identities[] = {
    {"V_ADD_U32", 0, false},        {"V_ADD_CO_U32", 0, false},     {"V_SUBREV_U32", 0, false},
    {"V_SUBREV_CO_U32", 0, false},  {"V_OR_B32", 0, false},         {"V_XOR_B32", 0, false},
    {"V_MAX_U32", 0, false},        {"V_AND_B32", -1, true},        {"V_MIN_U32", -1, true},
    {"V_MIN_I32", INT32_MAX, true}, {"V_MAX_I32", INT32_MIN, true}, {"V_MUL_I32_I24", 1, false},
    {"V_MUL_U32_U24", 1, false},
};

bool ms_dpp_is_identity(const MsOpcode *opcode, int64_t value) {
  const char *name = ms_opcode_name(opcode);
  for (size_t i = 0; i < G_N_ELEMENTS(identities); i++) {
    if (!g_str_has_prefix(name, identities[i].operation))
      continue;
    const char *encoding = name + strlen(identities[i].operation);
    if (g_str_equal(encoding, "_e32") || g_str_equal(encoding, "_e64"))
      return identities[i].value == (identities[i].truncated ? (int32_t)value : value);
  }
  return false;
}
