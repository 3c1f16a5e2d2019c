#include "ir/ms-ir-opcodes.h"

static const struct {
  const char *generic;
  const char *words;
} KINDS[] = {
    {"G_FREEZE", "getelementptr add sub mul icmp fcmp select zext sext trunc and or xor shl lshr "
                 "ashr fadd fsub fmul fdiv frem fneg udiv sdiv urem srem alloca bitcast freeze "
                 "extractelement insertelement shufflevector extractvalue insertvalue fptrunc "
                 "fpext fptoui fptosi uitofp sitofp ptrtoint ptrtoaddr inttoptr addrspacecast "
                 "fence va_arg landingpad catchpad cleanuppad atomicrmw cmpxchg"},
    {"G_LOAD", "load"},
    {"G_STORE", "store"},
    {"PHI", "phi"},
    {"STATEPOINT", "call"},
    {"G_BRCOND", "br switch invoke callbr indirectbr catchswitch catchret cleanupret"},
    {"PATCHABLE_RET", "ret resume"},
    {"G_INVOKE_REGION_START", "unreachable"},
};

static const MsOpcode *generic(const char *name) {
  return ms_arch_find_opcode(ms_arch_generic(), name, strlen(name));
}

static GHashTable *index_keywords(void) {
  GHashTable *keywords = g_hash_table_new(g_str_hash, g_str_equal);
  for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++) {
    g_autofree char **words = g_strsplit(KINDS[i].words, " ", -1);
    for (char **word = words; *word; word++)
      g_hash_table_insert(keywords, *word, (void *)generic(KINDS[i].generic));
  }
  return keywords;
}

const MsOpcode *ms_ir_opcode(MsSlice word) {
  if (ms_slice_has_prefix(word, "#dbg_") || ms_slice_has_prefix(word, "llvm.dbg."))
    return generic("DBG_VALUE");
  if (ms_slice_has_prefix(word, "llvm."))
    return generic("G_INTRINSIC");
  static GHashTable *keywords;
  if (g_once_init_enter(&keywords))
    g_once_init_leave(&keywords, index_keywords());
  char key[sizeof "extractelement"] = "";
  return word.length < sizeof key
             ? g_hash_table_lookup(keywords, memcpy(key, word.start, word.length))
             : NULL;
}

const MsOpcode *ms_ir_jump_opcode(void) {
  return generic("G_BR");
}
