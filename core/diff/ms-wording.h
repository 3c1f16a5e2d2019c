/* Says in words what a stage did. Each string is translated, and for the caller to free. */
#pragma once

#include "stage/ms-stage.h"

/* The rule of a step that puts a block into another language. */
#define MS_RULE_TRANSLATED "translated"

/* Start it as `{stage}`, and clear it afterwards. It borrows the stage. */
typedef struct {
  const MsStage *stage;
  const MsInstr **definitions[2]; /* By register, before and after; made when first needed. */
  GHashTable *blocks[2];          /* By label, likewise. */
} MsWording;

void ms_wording_clear(MsWording *wording);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsWording, ms_wording_clear)

/* A sentence. `old` is NULL for an instruction that was added, and `new` for one that was removed.
 */
char *ms_describe_change(MsWording *wording, const MsInstr *old, const MsInstr *new);

/* What sets apart operands that read alike: "%15 is now defined by SI_IF_BREAK". NULL if every
 * difference can be seen. */
char *ms_explain_lookalikes(MsWording *wording, const MsInstr *old, const MsInstr *new);
/* The same for the successors of a block that is there both before and after. */
char *ms_explain_lookalike_edges(const MsStage *stage, MsBlockId id);

/* "size 8 → size 16" */
char *ms_describe_object_change(MsWording *wording, const MsObject *old, const MsObject *new);

/* "%3 = COPY": in a list, the opcode alone does not tell one copy from the next. */
char *ms_name_with_result(const MsInstr *instr);

/* Whether a physical register stands where a virtual one stood. */
bool ms_change_assigns_registers(const MsInstr *old, const MsInstr *new);
