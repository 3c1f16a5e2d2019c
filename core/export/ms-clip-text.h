/* What the formats made of lines, and not of shapes, need to know about a clip. */
#pragma once

#include "export/ms-clip.h"

/* The clip's stage as far as its last stop, and with no edits if it shows only before or after. The
 * caller gets a reference. */
MsStage *ms_clip_cut_stage(const MsClip *clip);
/* The sentence of its last stop, or NULL. */
const char *ms_clip_caption(const MsClip *clip);
/* The label of a block that is in the stage before or after; or NULL. */
const char *ms_stage_block_label(const MsStage *stage, MsBlockId block);
/* "function · pass · revision", without a revision that is the default. The caller frees it. */
char *ms_stage_describe(const MsStage *stage);
