#include "ms-talk-test.h"

#include "talk/ms-annotations.h"
#include "talk/ms-talk-file.h"
#include "timeline/ms-timeline.h"

GPtrArray *ms_test_real_stages(const char *path, uint32_t stride) {
  g_autoptr(GError) error = NULL;
  MsSourceOptions options = {.llc = "llc-22", .whole_compile = true};
  g_autoptr(MsSource) source =
      ms_source_open(g_path_is_absolute(path) ? path : ms_test_file(path), &options, &error);
  g_assert_no_error(error);
  ms_source_load(source, NULL, &error);
  g_assert_no_error(error);
  GPtrArray *stages = g_ptr_array_new_with_free_func((GDestroyNotify)ms_stage_unref);
  MsLanguage language = MS_LANGUAGE_MIR;
  for (size_t entry = 0, n_changed = 0; entry < ms_source_n_entries(source, 0); entry++) {
    MsSourceEntry about = ms_source_entry(source, 0, entry);
    bool is_new_language = about.language != language;
    language = about.language;
    if (is_new_language || (about.changed && (n_changed++ % stride == 0 || g_test_thorough()))) {
      g_ptr_array_add(stages, ms_source_stage(source, 0, entry, &error));
      g_assert_no_error(error);
    }
  }
  g_assert_cmpuint(stages->len, >, 0);
  return stages;
}

MsTalk *ms_test_parse_talk(const char *text) {
  g_autoptr(GBytes) bytes = g_bytes_new_take(g_strdup(text), strlen(text));
  g_autoptr(GError) error = NULL;
  MsTalk *talk = ms_talk_parse("test.mirscope", bytes, &error);
  g_assert_no_error(error);
  return talk;
}

MsComposedSlide *ms_test_compose(const MsTalk *talk, uint32_t slide) {
  g_autoptr(MsArena) arena = ms_arena_new();
  MsView view = ms_talk_view(talk, &talk->slides[slide], arena);
  MsComposedSlide *composed = ms_slide_compose(&view, NULL, NULL);
  g_assert_cmpuint(ms_composed_slide_n_stops(composed), ==, ms_slide_count_stops(&view));
  return composed;
}

MsScene *ms_test_draw_stop(const MsComposedSlide *slide, uint32_t stop) {
  return ms_slide_draw(slide, (MsSlideMoment){.stop = stop, .t = 1});
}

char *ms_test_scene_text(const MsScene *scene) {
  GString *text = g_string_new(NULL);
  for (uint32_t i = 0; i < scene->items->len; i++)
    if (ms_scene_item(scene, i)->kind == MS_ITEM_TEXT)
      g_string_append_printf(text, "%s\n", ms_scene_item(scene, i)->text.string);
  return g_string_free(text, FALSE);
}
