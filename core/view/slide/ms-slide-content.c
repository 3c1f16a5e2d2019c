#include "view/slide/ms-slide-content.h"

const char *const ms_slide_kind_names[] = {"graph", "title", "text", "code", "picture", NULL};

MsSlideContent ms_slide_content_copy(MsArena *arena, const MsSlideContent *content) {
  MsSlideContent copy = *content;
  copy.text = ms_arena_strdup(arena, content->text);
  copy.caption = ms_arena_strdup(arena, content->caption);
  copy.code.text = ms_arena_strdup(arena, content->code.text);
  copy.code.language = ms_arena_strdup(arena, content->code.language);
  copy.code.steps = ms_arena_strdup(arena, content->code.steps);
  if (content->picture)
    ms_arena_own(arena, g_bytes_ref(content->picture), (GDestroyNotify)g_bytes_unref);
  return copy;
}
