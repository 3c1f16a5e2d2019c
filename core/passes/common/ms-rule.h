/* The rules by which a pass declines a rewrite, and the steps that cite them.
 *
 * A pass decides by returning an objection, which costs no text; words come later, if wanted. */
#pragma once

#include "stage/ms-recorder.h"

/* The texts are marked with N_(). In the sentence {opcode}, {operand} and {detail} stand for those
 * of the objection, and any other word in braces for a term of the pass. */
typedef struct {
  const char *name;
  const char *title;
  const char *sentence;
} MsRule;

/* Owns nothing. */
typedef struct {
  const MsRule *rule;       /* NULL if there is no objection. */
  const MsInstr *instr;     /* The one to blame. */
  const MsOperand *operand; /* One of its operands, or NULL. */
  const char *detail;       /* A name that needs no translation, or NULL. */
} MsObjection;

#define MS_NO_OBJECTION ((MsObjection){0})

/* A word in braces and the operand that it stands for. A list ends with one that has no key. */
typedef struct {
  const char *key;
  const MsOperand *operand;
} MsTerm;

/* Begins a step that declines, with the rule's title and sentence, and marks what is to blame. */
void ms_objection_decline(MsRecorder *recorder, const MsObjection *objection, const MsTerm *terms);
/* Adds the sentence and the marks to the current step. */
void ms_objection_say(MsRecorder *recorder, const MsObjection *objection, const MsTerm *terms);
/* Records a finding whose message is the rule's sentence. */
void ms_objection_report(MsRecorder *recorder, const MsObjection *objection, const MsTerm *terms,
                         const char *finding, const char *title);

/* For a pass that only optimises: a sentence to free if llc would skip the function, or NULL. */
char *ms_refuse_if_optnone(const MsFunction *function);

/* Shorthand for steps about instructions. */
void ms_step_at(MsRecorder *recorder, MsStepKind kind, const char *rule, const MsInstr *instr);
void ms_mark_row(MsRecorder *recorder, const MsInstr *instr, MsTone tone, const char *text);
void ms_mark_operand(MsRecorder *recorder, const MsInstr *instr, const MsOperand *operand,
                     MsTone tone);
void ms_mark_span(MsRecorder *recorder, const MsInstr *first, const MsInstr *last, MsTone tone,
                  const char *text);
