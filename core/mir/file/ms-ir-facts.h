/* The little that machine code needs from LLVM IR text: the triple, and each function's processor,
 * features, calling convention and floating-point environment. The rest is passed over.
 *
 * The result is immutable, and owns its strings. */
#pragma once

#include "base/ms-suggestion.h"
#include "mir/body/ms-scanner.h"
#include "mir/ms-function.h"

typedef struct MsIrFacts MsIrFacts;

typedef struct {
  const char *cpu; /* Each is NULL where the IR does not say. */
  const char *features;
  const char *calling_convention;
  const char *signature;  /* The text between `define` and the body. */
  const char *attributes; /* The text of its attribute group. */
  MsIrFreedom ir_freedom;
  bool strictfp;
  bool optnone;
} MsIrFunction;

typedef enum {
  MS_IR_HEADS,
  MS_IR_BODIES, /* Also finds `ir_freedom`, at several times the cost. */
} MsIrDepth;

/* A NUL or a newline must follow `text`. */
MsIrFacts *ms_ir_facts_new(MsSlice text, MsIrDepth depth);
void ms_ir_facts_free(MsIrFacts *facts);

const char *ms_ir_facts_triple(const MsIrFacts *facts);
/* All unset if no function of that name is defined. */
MsIrFunction ms_ir_facts_function(const MsIrFacts *facts, const char *name);
void ms_ir_facts_offer_names(const MsIrFacts *facts, MsSuggestion *suggestion);

/* A word or a string of IR, without its quotes and \XX escapes. */
const char *ms_ir_token_text(MsArena *arena, MsSlice token);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsIrFacts, ms_ir_facts_free)
