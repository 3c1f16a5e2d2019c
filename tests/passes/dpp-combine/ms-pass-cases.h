/* Small functions on which a rewriting pass must decline or rewrite. Link with pass_cases_dep. */
#pragma once

#include "ms-test.h"
#include "passes/common/ms-rule.h"

typedef enum {
  MS_CASE_AS_LLC,    /* llc 22 declines too. */
  MS_CASE_MENDED,    /* llc 22 rewrites, and the default revision says so. */
  MS_CASE_ILLEGAL,   /* The same, and the llvm-22 revision has a finding. */
  MS_CASE_CRASH,     /* llc 22 crashes. */
  MS_CASE_MALFORMED, /* llc 22 is no judge of it. */
} MsCaseKind;

typedef struct {
  const char *rule;
  const char *target; /* A processor, then perhaps a space and its features. */
  MsCaseKind kind;
  const char *blamed; /* The opcode to blame, then perhaps a space and its operand. */
  const char *body;
} MsDeclineCase;

typedef struct {
  const char *name;
  const char *target;
  const char *body;
  const char *expected; /* What the default revision makes of it. */
} MsRewriteCase;

typedef struct {
  const char *pass;
  const char *prologue; /* Lines that go ahead of every body. */
} MsCaseSuite;

MsFunction *ms_case_read(const MsCaseSuite *suite, const char *target, const char *body);
/* The first step with that rule, or NULL. */
const MsStep *ms_case_find_step(const MsStage *stage, const char *rule);
/* The caller frees the text. */
char *ms_case_body_text(const MsFunction *function);

/* These add a test for each case. `suite` and `cases` must last for as long as the tests run. */
void ms_case_add_declines(const MsCaseSuite *suite, const MsDeclineCase *cases, size_t count);
void ms_case_add_rewrites(const MsCaseSuite *suite, const MsRewriteCase *cases, size_t count);

/* Checks that every rule has a case, and a row in the pass's page of the manual. */
void ms_case_assert_covered(const MsCaseSuite *suite, const MsRule *rules, size_t n_rules,
                            const MsDeclineCase *cases, size_t n_cases);
/* Runs a revision on the first function of a file in data/examples. */
MsStage *ms_case_run_example(const char *file, const char *pass);
