/* What is known of llc's passes by name. All strings are constants. */
#pragma once

#include <stdbool.h>

/* llc's argument for the pass with this title ("Virtual Register Rewriter") or, under the new pass
 * manager, class ("VirtRegRewriterPass"). NULL if unknown. */
const char *ms_llc_pass_argument(const char *title);
/* The same among the passes over LLVM IR alone. */
const char *ms_ir_pass_argument(const char *title);
/* Whether it is an analysis, or a pass over machine code. */
bool ms_llc_pass_is_known(const char *argument);
/* Whether the pass is known never to change a function. */
bool ms_llc_pass_is_analysis(const char *argument);
/* Whether the pass makes the first machine code of a function. `argument` may be NULL. */
bool ms_llc_pass_selects(const char *argument, const char *title);
