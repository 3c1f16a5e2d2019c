/* What the tests of exports and talks share. Each fails the test itself, and the caller owns each
 * result. */
#pragma once

#include "export/ms-export.h"
#include "ms-test.h"

/* All that a writer might take for markup, and three scripts that are not Latin. */
#define MS_AWKWARD_TEXT "<b>&amp; \"q\" 'r' </script> ]]> \\N\\l ``` λж漢"

#define ms_test_example(name) ms_test_file("..", "data", "examples", name)

typedef struct {
  const char *file; /* In data/examples. */
  const char *pass;
  const char *made; /* An opcode that the pass brings in. */
} MsTestExample;

/* One for each built-in pass. */
enum {
  MS_N_TEST_EXAMPLES = 4
};
extern const MsTestExample ms_test_examples[MS_N_TEST_EXAMPLES];

char *ms_test_contents(const char *path);
MsStage *ms_test_example_stage(const char *file, const char *pass);
/* A stage whose function is named MS_AWKWARD_TEXT. */
MsStage *ms_test_awkward_stage(void);

/* si-mode-register on a chain of blocks that each may also branch to the last. */
MsStage *ms_test_exits_stage(uint32_t n_blocks);

GBytes *ms_test_export(const MsView *view, MsExportOptions options);
char *ms_test_export_text(const MsView *view, MsFormat format);
/* Exports to a file of that name in the test's folder, and gives its path. */
char *ms_test_export_file(const MsView *view, MsExportOptions options, const char *name);

/* The characters of an XML document, which must be well formed, without its tags. */
char *ms_test_xml_text(const char *xml);
/* What a program prints; it must succeed. */
char *ms_test_output(const char *const *argv, const char *input);

/* While it is full, a write past a file's first kilobyte fails, in child processes too. */
void ms_test_fill_disk(bool full);
/* The test's folder holds that file alone, with that text. */
void ms_test_assert_only_file(const char *path, const char *text);

#define ms_assert_has(text, part) g_assert_cmpstr(strstr(text, part) ? (part) : (text), ==, part)
#define ms_assert_lacks(text, part) g_assert_cmpstr(strstr(text, part), ==, NULL)

/* cairo leaks when it puts CJK text into a PDF, and only the slow unwinder finds the name under
 * which tests/leaks.supp has that. This runs the test again in a process with it, and is true
 * there. */
bool ms_test_restart_for_cjk_in_pdf(void);
