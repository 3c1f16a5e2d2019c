/* What the tests of talks share. Each fails the test itself, and the caller owns each result. */
#pragma once

#include "ms-export-test.h"
#include "talk/ms-talk.h"
#include "view/slide/ms-slide.h"

/* The stages that change the first function of a file, llc's logs and LLVM IR included: every
 * `stride`th, or all in a thorough run. An array of MsStage. A relative `path` is from tests/. */
GPtrArray *ms_test_real_stages(const char *path, uint32_t stride);

MsTalk *ms_test_parse_talk(const char *text);
MsComposedSlide *ms_test_compose(const MsTalk *talk, uint32_t slide);
MsScene *ms_test_draw_stop(const MsComposedSlide *slide, uint32_t stop);
/* Each text of the scene on a line. */
char *ms_test_scene_text(const MsScene *scene);
