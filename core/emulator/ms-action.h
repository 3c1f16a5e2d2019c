/* An instruction, decoded for the emulator. Its program's arena owns it. */
#pragma once

#include "emulator/ms-storage.h"

typedef enum {
  MS_DO_NOTHING,
  MS_DO_MOVE, /* Each result from the source of the same index, all at once. */
  MS_DO_SCALAR,
  MS_DO_VECTOR,
  MS_DO_UNKNOWN, /* Some function of its sources: the same one wherever the key is the same. */
  MS_DO_SPECIAL, /* Crosses lanes, indexes registers, kills, or uses MODE. */
  MS_DO_MEMORY,  /* An access, a call or a wait, which its `execute` carries out. */
  MS_DO_REJOIN,  /* SI_END_CF, and the first half of SI_ELSE. */
  /* The rest are control flow. */
  MS_DO_JUMP,
  MS_DO_BRANCH,
  MS_DO_IF,
  MS_DO_ELSE,
  MS_DO_BREAK,
  MS_DO_LOOP,
  MS_DO_LEAVE, /* Ends every block: goes on to a successor that no branch names. */
} MsActionKind;

typedef struct {
  MsLocation at;
  uint8_t bits;       /* How many of its low bits count; 0 for all. */
  uint8_t part_shift; /* SDWA and op_sel read a part of the register, */
  uint8_t part_bits;  /* unless this is 0. */
  bool extends_sign;
  bool absolute, negated;
  bool is_mask; /* Each lane gets its own bit of it. */
} MsActionSource;

typedef struct {
  bool present, is_dpp8;
  bool bound_ctrl, fetches_inactive;
  int64_t control, row_mask, bank_mask;
  MsLocation old; /* What a lane gets if it does not write. */
} MsDpp;

typedef enum {
  MS_ACTION_LANEWISE = 1 << 0, /* It acts in each lane that is on. */
  MS_ACTION_OBSERVED = 1 << 1, /* The outside world sees its sources. */
  MS_ACTION_REQUIRED = 1 << 2, /* No pass may drop it, as with a store. */
  MS_ACTION_VARIES = 1 << 3,   /* Its results differ from one execution to the next. */
  MS_ACTION_RETURNS = 1 << 4,
  /* The model is not exact, so it holds only if both sides have as many with this key. */
  MS_ACTION_INEXACT = 1 << 5,
  MS_ACTION_UNMATCHED = 1 << 6, /* They do not. */
  MS_ACTION_HIDDEN = 1 << 7,    /* Only a part of its instruction's work, and no step of its own. */
  MS_ACTION_ON_ZERO = 1 << 8,   /* A branch that is taken if its source is zero. */
  MS_ACTION_STEERABLE = 1 << 9,
  MS_ACTION_COMPARES = 1 << 10, /* Its first two sources, and all its results get the outcome. */
  MS_ACTION_BITWISE = 1 << 11,
  /* It runs in more lanes than EXEC has, as it will once si-wqm has run. */
  MS_ACTION_WHOLE_WAVE = 1 << 12,
  MS_ACTION_WHOLE_QUADS = 1 << 13,
  MS_ACTION_KILLS = 1 << 14, /* A kill pseudo, or the end of what it is lowered to. */
  /* It is unknown and has neither sources nor results, as S_TRAP: all that shows is that it ran. */
  MS_ACTION_SIGNALS = 1 << 15,
} MsActionFlags;

typedef struct MsWave MsWave;
typedef struct MsAction MsAction;

struct MsAction {
  MsActionKind kind;
  MsActionFlags flags;
  const MsInstr *instr; /* NULL for MS_DO_LEAVE. */
  uint64_t key;         /* What it does, apart from the values in its registers. */
  uint32_t counter;     /* With MS_ACTION_VARIES: shared by the actions that have its key. */
  uint32_t n_sources, n_results;
  MsActionSource *sources;
  MsLocation *results;
  MsDpp dpp;
  uint32_t target, otherwise; /* Positions of blocks, or MS_NO_ID. */
  /* If set, this runs the action. `detail` is what its decoder left for it, in the arena. */
  void (*execute)(MsWave *wave, const MsAction *action);
  const void *detail;
};

/* What decoding needs. */
typedef struct {
  MsArena *arena;
  MsStorage *storage;
  GHashTable *operations;    /* From an opcode's name to what is known of it. */
  GArray *sources, *results; /* Of the action being decoded. */
  MsLocation saved_exec;     /* Where the last instruction that saves EXEC has put it. */
} MsDecoder;

/* Any instruction but a PHI. */
MsAction ms_action_decode(MsDecoder *decoder, const MsInstr *instr);
MsAction ms_action_move(MsDecoder *decoder, const MsInstr *instr, MsLocation to, MsLocation from);

/* For the files that share the work of decoding. */

void ms_decoder_add_source(MsDecoder *decoder, MsLocation at);
void ms_decoder_add_result(MsDecoder *decoder, MsLocation at);
/* The same for an operand of the action's instruction. */
void ms_decoder_read(MsDecoder *decoder, const MsAction *action, uint32_t index);
void ms_decoder_write(MsDecoder *decoder, const MsAction *action, uint32_t index);
/* Accesses, calls, waits and frame pseudos. It is asked first about every instruction, and returns
 * false, with nothing added, for any other. */
bool ms_action_decode_memory(MsDecoder *decoder, MsAction *action);
/* As some function of its sources, which are observed if it has side effects. */
void ms_action_decode_unknown(MsDecoder *decoder, MsAction *action);
