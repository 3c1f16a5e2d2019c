/* What an edit to one instruction is, in the words that a compiler engineer has for it. Edits that
 * are the same rewrite can be counted together: "29 LDS reads move up". */
#pragma once

#include "stage/ms-stage.h"

typedef enum {
  MS_VERB_ADDED,
  MS_VERB_REMOVED,
  MS_VERB_BECOMES, /* Another opcode. */
  MS_VERB_SHRINKS, /* From AMDGPU's 64-bit encoding to its 32-bit one. */
  MS_VERB_PAIRED,  /* With another, as one VOPD instruction. */
  MS_VERB_EXPANDS, /* Into several instructions. */
  MS_VERB_MASKS,   /* Structured control flow becomes operations on EXEC. */
  MS_VERB_MOVES,   /* In no direction that is known. */
  MS_VERB_MOVES_UP,
  MS_VERB_MOVES_DOWN,
  MS_VERB_HOISTED,
  MS_VERB_SUNK,
  MS_VERB_ASSIGNED,
  MS_VERB_COMMUTED,
  MS_VERB_OFFSETS, /* A stack object gives way to its address. */
  MS_VERB_FOLDS,   /* A constant takes a register's place. */
  MS_VERB_REGISTERS,
  MS_VERB_TARGETS, /* This and the next three are of LLVM IR. */
  MS_VERB_CONSTANTS,
  MS_VERB_VALUES,
  MS_VERB_RETYPED,
  MS_VERB_RECLASSED,
  MS_VERB_BUNDLED,
  MS_VERB_UNBUNDLED,
  MS_VERB_CHANGES,
  MS_N_VERBS,
} MsRewriteVerb;

typedef enum {
  MS_NOUN_INSTRUCTION, /* None of the others. */
  MS_NOUN_SPILL,
  MS_NOUN_RELOAD,
  MS_NOUN_PROLOGUE,
  MS_NOUN_EPILOGUE,
  MS_NOUN_COPY,
  MS_NOUN_PHI, /* Of LLVM IR. */
  MS_NOUN_DEBUG,
  MS_NOUN_WAIT,
  MS_NOUN_BRANCH,
  MS_NOUN_CALL,
  MS_NOUN_LDS_READ,
  MS_NOUN_LDS_WRITE,
  MS_NOUN_SCALAR_LOAD,
  MS_NOUN_LOAD,
  MS_NOUN_STORE,
} MsNoun;

/* A value. Its strings are those of instructions. */
typedef struct {
  MsRewriteVerb verb;
  MsNoun noun;
  const char *opcode; /* Said in place of the noun, unless it is NULL. */
  const char *result; /* The opcode that it becomes, or NULL. */
} MsRewrite;

/* `old` is NULL for an instruction that was added, and `new` for one that was removed. */
MsRewrite ms_rewrite_of(const MsStage *stage, const MsInstr *old, const MsInstr *new);
/* `verb` is one of those that move. */
MsRewrite ms_rewrite_of_move(const MsInstr *instr, MsRewriteVerb verb);
/* `old` gives way to more than one instruction. */
MsRewrite ms_rewrite_of_expansion(const MsInstr *old);
/* The slot that an instruction of the stage's result spills to or reloads from, or NULL. */
const MsObject *ms_spill_slot_of(const MsStage *stage, const MsInstr *instr);

/* These take pointers to MsRewrite, as a hash table's keys. */
guint ms_rewrite_hash(const void *rewrite);
gboolean ms_rewrite_equal(const void *a, const void *b);

/* Untranslated, for scripts: "moves-up". */
const char *ms_verb_rule(MsRewriteVerb verb);
/* Translated, without a full stop, for the caller to free. `others` is for what is left over once
 * the commoner rewrites are told. */
char *ms_rewrite_say(MsRewrite rewrite, uint32_t count, bool others);
