/* Ways for a test to make a scene and to read what is in it. */
#pragma once

#include "scene/frame/ms-frame.h"

/* Laid out without Graphviz. The caller gets a reference. */
MsPlacement *ms_test_place(MsStage *stage, const MsViewOptions *options);
/* The diff between two bodies of an AMDGPU function; with no `after`, the input alone. */
MsStage *ms_test_stage(const char *before, const char *after);

/* The identity of `bb.NUMBER` in the input. */
MsBlockId ms_test_block(const MsStage *stage, uint32_t number);

/* Every text of the scene, each followed by a newline. The caller frees it. */
char *ms_test_scene_text(const MsScene *scene);
/* The same for a frame of its own. */
char *ms_test_frame_text(MsStage *stage, const MsViewOptions *options, MsMoment moment);
/* The first text item that holds `part`, or NULL. */
const MsItem *ms_test_find_text(const MsScene *scene, const char *part);
uint32_t ms_test_count_groups(const MsScene *scene, const char *role);

#define ms_assert_holds(text, part)                             \
  G_STMT_START {                                                \
    if (!strstr(text, part))                                    \
      g_error("%s: “%s” is not in:\n%s", G_STRLOC, part, text); \
  }                                                             \
  G_STMT_END
#define ms_assert_lacks(text, part) g_assert_cmpstr(strstr(text, part), ==, NULL)
