/* Element paths: names that depend on the text of a stage alone, and so outlive its identities.
 *
 *     bb.2            a block of the input     bb.2'       a block of the result
 *     bb.2:3          its third instruction    bb.2:3:1    that instruction's first operand
 *     bb.0 -> bb.2    an edge                  new:2       the second instruction made, if also
 * removed
 */
#pragma once

#include "scene/ms-element.h"
#include "stage/ms-stage.h"

typedef struct MsElementPaths MsElementPaths;

/* Keeps the stage alive. */
MsElementPaths *ms_element_paths_new(MsStage *stage);
void ms_element_paths_free(MsElementPaths *paths);

/* From now on no `new:` place is found: for a stage that did not make those as its pass did. */
void ms_element_paths_forget_removed(MsElementPaths *paths);

/* NULL if the stage does not have the element. The caller frees it. */
char *ms_element_paths_spell(const MsElementPaths *paths, MsElement element);
/* No element if the stage has nothing of that name. */
MsElement ms_element_paths_read(const MsElementPaths *paths, const char *text);
/* Some form of the instruction, or NULL if the stage never has it. */
const MsInstr *ms_element_paths_instr(const MsElementPaths *paths, MsInstrId id);

/* The same for a register: "%5", "$vgpr0". */
char *ms_element_paths_spell_reg(const MsElementPaths *paths, MsReg reg);
MsReg ms_element_paths_read_reg(const MsElementPaths *paths, const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsElementPaths, ms_element_paths_free)
