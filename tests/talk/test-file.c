/* The .mirscope file: what is saved comes back, and what cannot be read or written is refused. */
#include "ms-talk-test.h"

#include "check/lanes/ms-lanes.h"
#include "source/ms-source.h"
#include "talk/ms-annotations.h"
#include "talk/ms-talk-file.h"
#include "talk/ms-talk-schema.h"

#include <glib/gstdio.h>

#define NEWEST ms_test_file("talk", "version-3.mirscope")

static MsTalk *open_talk(const char *path) {
  g_autoptr(GError) error = NULL;
  MsTalk *talk = ms_talk_open(path, &error);
  g_assert_no_error(error);
  return talk;
}

static char *draw_slide(const MsTalk *talk, uint32_t slide, MsFormat format) {
  g_autoptr(MsArena) arena = ms_arena_new();
  MsView view = ms_talk_view(talk, &talk->slides[slide], arena);
  return ms_test_export_text(&view, format);
}

static int compare_lines(const void *a, const void *b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

static GStrv sorted_lines(const char *text) {
  GStrv lines = g_strsplit_set(text, "\n", -1);
  qsort(lines, g_strv_length(lines), sizeof *lines, compare_lines);
  return lines;
}

/* Edges are drawn in the order of identities, which a file does not keep. */
static void assert_same_shapes(const char *drawn, const char *expected) {
  g_auto(GStrv) lines = sorted_lines(drawn);
  g_auto(GStrv) expected_lines = sorted_lines(expected);
  for (size_t i = 0; lines[i] || expected_lines[i]; i++)
    g_assert_cmpstr(lines[i], ==, expected_lines[i]);
}

/* Saved and opened with no program in reach, it prints the same and each slide draws the same. */
static void assert_round_trips(const MsTalk *talk, MsFormat format) {
  g_autofree char *path = g_build_filename(ms_test_folder(), "talk.mirscope", NULL);
  g_autofree char *search_path = g_strdup(g_getenv("PATH"));
  g_autoptr(GError) error = NULL;
  g_setenv("PATH", "/nonexistent", TRUE);
  ms_talk_save(talk, path, &error);
  g_assert_no_error(error);
  g_autoptr(MsTalk) again = open_talk(path);
  g_setenv("PATH", search_path, TRUE);

  g_autofree char *saved = ms_test_contents(path);
  g_autoptr(GString) printed = ms_talk_print(again);
  g_assert_cmpstr(printed->str, ==, saved);
  for (uint32_t i = 0; i < talk->n_slides; i++) {
    g_autofree char *expected = draw_slide(talk, i, format);
    g_autofree char *drawn = draw_slide(again, i, format);
    assert_same_shapes(drawn, expected);
    g_assert_cmpstr(again->slides[i].view.speaker_notes, ==, talk->slides[i].view.speaker_notes);
  }
}

static void assert_names_keys(const char *text, const char *before, const char *after,
                              const MsField *fields) {
  for (; fields->key; fields++) {
    g_autofree char *key = g_strconcat(before, fields->key, after, NULL);
    if (*fields->key)
      ms_assert_has(text, key);
    if (fields->fields)
      assert_names_keys(text, before, after, fields->fields);
  }
}

static void test_every_key(void) {
  const MsField *const tables[] = {ms_talk_fields, ms_stage_fields, ms_stage_contents_fields,
                                   ms_function_fields};
  g_autofree char *manual = ms_test_contents(ms_test_file("..", "docs", "talk-format.md"));
  g_autoptr(MsTalk) talk = open_talk(NEWEST);
  g_autoptr(GString) printed = ms_talk_print(talk);
  for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
    assert_names_keys(printed->str, "", ":", tables[i]);
    assert_names_keys(manual, "`", "`", tables[i]);
  }
}

static void test_version(const void *file) {
  g_autoptr(MsTalk) talk = open_talk(ms_test_file("talk", (const char *)file));
  g_assert_cmpuint(talk->n_slides, ==, 3);
  const MsView *view = &talk->slides[0].view;
  g_assert_cmpuint(view->first_step, ==, 4);
  g_assert_cmpuint(ms_view_n_stops(view), ==, 2);
  g_assert_cmpfloat(view->framing.rect.y, ==, -200.25);
  g_assert_cmpstr(view->speaker_notes, ==, "Two lines,\nand λ.\n");
  g_assert_cmpstr(view->compared.stage->revision, ==, "default");
  g_autofree char *rewritten = draw_slide(talk, 1, MS_FORMAT_MARKDOWN);
  ms_assert_has(rewritten, "+   $edi = DEC32r");
  g_assert_cmpint(talk->slides[2].view.primary.stage->steps->diagram->rows[1].cells->reads, ==, 1);
  assert_round_trips(talk, MS_FORMAT_HTML);
}

static void assert_says(const MsTalk *talk, uint32_t slide, uint32_t stop, const char *part) {
  g_autoptr(MsComposedSlide) composed = ms_test_compose(talk, slide);
  g_autoptr(MsScene) scene = ms_test_draw_stop(composed, stop);
  g_autofree char *text = ms_test_scene_text(scene);
  ms_assert_has(text, part);
}

/* An older talk is saved in the newest version, and shows all that it showed. */
static void test_migration(const void *file) {
  g_autoptr(MsTalk) old = open_talk(ms_test_file("talk", (const char *)file));
  g_autoptr(MsTalk) kept = ms_talk_keep_layouts(old);
  g_autoptr(GString) text = ms_talk_print(kept);
  g_assert_true(g_str_has_prefix(text->str, "mirscope: 3\n"));
  g_autoptr(MsTalk) talk = ms_test_parse_talk(text->str);
  g_assert_cmpuint(talk->n_slides, ==, old->n_slides);
  g_assert_cmpuint(talk->n_annotations, ==, old->n_annotations);
  for (uint32_t i = 0; i < talk->n_slides; i++) {
    g_autoptr(MsComposedSlide) was = ms_test_compose(old, i);
    g_autoptr(MsComposedSlide) is = ms_test_compose(talk, i);
    g_assert_nonnull(talk->slides[i].view.primary.kept);
    g_assert_cmpuint(ms_composed_slide_n_stops(is), ==, ms_composed_slide_n_stops(was));
    for (uint32_t stop = 0; stop < ms_composed_slide_n_stops(is); stop++) {
      g_autoptr(MsScene) before = ms_test_draw_stop(was, stop);
      g_autoptr(MsScene) after = ms_test_draw_stop(is, stop);
      g_autofree char *expected = ms_test_scene_text(before);
      g_autofree char *drawn = ms_test_scene_text(after);
      assert_same_shapes(drawn, expected);
    }
  }
  assert_says(talk, 0, 0, "On an instruction");
}

static void test_version_3(void) {
  g_autoptr(MsTalk) talk = open_talk(ms_test_file("talk", "version-3.mirscope"));
  g_assert_cmpuint(talk->n_slides, ==, 10);
  assert_says(talk, 3, 0, "A subtitle");
  assert_says(talk, 4, 1, "second();");
  assert_says(talk, 5, 0, "One red pixel");
  assert_says(talk, 6, 0, "As a past release said it.");
  assert_says(talk, 6, 0, "S_NOP 7");
  assert_says(talk, 6, 0, "On this slide alone");
  assert_says(talk, 7, 0, "bb.2");
  assert_says(talk, 8, 0, "%sum = add i32");
  assert_says(talk, 9, 0, "retq");
  for (uint32_t i = 6; i <= 7; i++) {
    g_autoptr(MsComposedSlide) slide = ms_test_compose(talk, i);
    g_assert_cmpfloat(
        ms_placement_bounds(ms_composed_slide_panel(slide, 0)->panes->placement).width, >=, 701);
  }
  assert_round_trips(talk, MS_FORMAT_SVG);
}

static void test_gallery(void) {
  g_autoptr(MsTalk) talk = open_talk(ms_test_example("five-patches.mirscope"));
  g_autofree bool *annotation_shows = g_new0(bool, talk->n_annotations);
  g_assert_cmpuint(talk->n_slides, >=, 15);
  for (const MsSlide *slide = talk->slides; slide < talk->slides + talk->n_slides; slide++) {
    const MsView *view = &slide->view;
    MsStage *stage = view->primary.stage;
    g_assert_true(view->title && view->speaker_notes);
    if (!stage)
      continue;
    g_assert_true(view->first_step == MS_NO_STEP ||
                  (view->first_step <= view->last_step && view->last_step < stage->n_steps));

    /* It tells the story of the example, and must keep in step with it. */
    g_autofree char *pass = g_strconcat(stage->pass, "@", stage->revision, NULL);
    g_autoptr(MsStage) example = ms_test_example_stage(slide->source, pass);
    g_assert_cmpuint(example->n_steps, ==, stage->n_steps);
    for (uint32_t i = 0; i < stage->n_steps; i++)
      g_assert_cmpstr(example->steps[i].sentence, ==, stage->steps[i].sentence);

    g_autofree MsElement *elements = ms_talk_find_annotations(talk, slide->source, stage);
    for (uint32_t i = 0; i < talk->n_annotations; i++)
      annotation_shows[i] |= elements[i].kind != MS_ELEMENT_NONE;
  }
  for (uint32_t i = 0; i < talk->n_annotations; i++)
    g_assert_true(annotation_shows[i]);
  assert_round_trips(talk, MS_FORMAT_SVG);
}

static void test_any_text(void) {
  static const char *const texts[] = {MS_AWKWARD_TEXT,
                                      "null",
                                      "",
                                      " lead\n\n trail \n\n",
                                      "# a: - [b]\t{c}",
                                      "a\r\nb\x01\u2028",
                                      "x\n...\n---\n%TAG ! y"};
  g_autoptr(MsStage) stage = ms_test_awkward_stage();
  for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
    MsSlide slide = {texts[i], ms_view_of_stage(stage)};
    slide.view.title = slide.view.speaker_notes = texts[i];
    MsAnchor anchor = {texts[i], stage, ms_element_block(stage->before->blocks[0]->id)};
    g_autoptr(MsTalk) talk =
        ms_talk_new(&(MsTalk){NULL, texts[i], 1, 1, &slide, &(MsAnnotation){texts[i], 1, &anchor}});
    assert_round_trips(talk, MS_FORMAT_SVG);
  }
}

static void test_lane_runs(void) {
  g_autoptr(MsStage) stage = ms_test_example_stage("i1-phi.mir", "si-i1-copies@before-phi-fix");
  g_autoptr(MsVerdict) verdict = ms_check(stage, NULL);
  g_autoptr(MsWitness) witness = ms_witness_new(verdict, MS_NO_REG);
  g_autoptr(MsStage) run = ms_lanes_run(stage->before, &(MsLanesOptions){.seed = 1});
  MsSlide slides[] = {{NULL, ms_view_of_stage(verdict->stage)},
                      {NULL, ms_view_of_stage(run)},
                      {NULL, ms_view_of_stage(witness->before)}};
  slides[2].view.mode = MS_VIEW_SIDE_BY_SIDE;
  slides[2].view.compared.stage = witness->after;
  slides[2].view.difference = &(MsStepPair){witness->before_step, witness->after_step};
  g_autoptr(MsTalk) talk =
      ms_talk_new(&(MsTalk){.n_slides = G_N_ELEMENTS(slides), .slides = slides});
  assert_round_trips(talk, MS_FORMAT_HTML);
}

static void test_llc_stages(const void *triple) {
  if (!ms_test_need_program("llc-22"))
    return;
  g_autoptr(GError) error = NULL;
  MsSourceOptions options = {.target.triple = triple, .llc = "llc-22"};
  g_autoptr(MsSource) source =
      ms_source_open(ms_test_file("source", "data", "program.ll"), &options, &error);
  ms_source_load(source, NULL, &error);
  g_assert_no_error(error);
  g_autoptr(MsTalk) talk = ms_talk_new(NULL);
  for (size_t function = 0; function < (g_test_thorough() ? ms_source_n_functions(source) : 1);
       function++) {
    for (size_t entry = 0; entry < ms_source_n_entries(source, function); entry++) {
      if (!ms_source_entry(source, function, entry).changed)
        continue;
      g_autoptr(MsStage) stage = ms_source_stage(source, function, entry, NULL);
      g_autoptr(MsTalk) shorter = talk;
      talk = ms_talk_splice_slides(shorter, shorter->n_slides, 0,
                                   &(MsSlide){"program.ll", ms_view_of_stage(stage)});
    }
  }
  g_assert_cmpuint(talk->n_slides, >, 5);
  assert_round_trips(talk, MS_FORMAT_SVG);
}

static void test_newer_version(void) {
  const char text[] = "mirscope: 4\nholograms: []\n";
  g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
  g_autoptr(GError) error = NULL;
  g_assert_null(ms_talk_parse("new.mirscope", bytes, &error));
  ms_assert_has(error->message, "version 4, from a newer Mirscope");
}

static void assert_save_fails(const char *path) {
  g_autoptr(MsTalk) talk = open_talk(NEWEST);
  g_autoptr(GError) error = NULL;
  ms_test_fill_disk(g_access(path, W_OK) == 0);
  bool saved = ms_talk_save(talk, path, &error);
  ms_test_fill_disk(false);
  g_assert_false(saved);
  ms_assert_has(error->message, "old.mirscope");
  ms_test_assert_only_file(path, "old");
}

/* Root may write to anything, and meets a full disk both times. */
static void test_failed_write(void) {
  g_autofree char *path = g_build_filename(ms_test_folder(), "old.mirscope", NULL);
  g_assert_true(g_file_set_contents(path, "old", -1, NULL));
  assert_save_fails(path);
  g_chmod(path, 0400);
  assert_save_fails(path);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_data_func("/talk/version-1", "version-1.mirscope", test_version);
  g_test_add_data_func("/talk/version-2", "version-2.mirscope", test_version);
  g_test_add_func("/talk/version-3", test_version_3);
  g_test_add_data_func("/talk/migration/version-1", "version-1.mirscope", test_migration);
  g_test_add_data_func("/talk/migration/version-2", "version-2.mirscope", test_migration);
  g_test_add_func("/talk/gallery", test_gallery);
  g_test_add_func("/talk/any-text", test_any_text);
  g_test_add_func("/talk/lane-runs", test_lane_runs);
  g_test_add_data_func("/talk/llc-stages/x86", "x86_64-linux-gnu", test_llc_stages);
  g_test_add_data_func("/talk/llc-stages/aarch64", "aarch64-linux-gnu", test_llc_stages);
  g_test_add_func("/talk/newer-version", test_newer_version);
  g_test_add_func("/talk/failed-write", test_failed_write);
  g_test_add_func("/talk/every-key", test_every_key);
  return g_test_run();
}
