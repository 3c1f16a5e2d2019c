/* Finds an element of one stage in another: that very instruction or block, or nothing.
 *
 * Identities decide wherever the two stages share them. Where they do not, as after a reload, the
 * stages must show the same moment of the function, and then a diff decides, if it leaves no doubt.
 * A carrier keeps both stages alive, and makes each diff when it first needs it. */
#pragma once

#include "scene/ms-element.h"
#include "scene/plan/ms-view-options.h"
#include "stage/ms-stage.h"

typedef struct MsCarrier MsCarrier;

MsCarrier *ms_carrier_new(MsStage *from, MsStage *to);
void ms_carrier_free(MsCarrier *carrier);

/* An operand that cannot be told any more gives its instruction. */
MsElement ms_carry_element(MsCarrier *carrier, MsElement element);
/* Those of the blocks that are found, in `arena`. */
MsBlockSet ms_carry_blocks(MsCarrier *carrier, MsArena *arena, MsBlockSet set);

/* Whether the element's identity means the same in both stages, so that no diff is needed. */
bool ms_element_is_shared(MsElement element, const MsStage *a, const MsStage *b);
/* Whether the two stages come from different readings of a file. */
bool ms_is_read_anew(const MsStage *old, const MsStage *new);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsCarrier, ms_carrier_free)
