/* Slides of words, code and pictures. */
#include "ms-talk-test.h"

#include "base/ms-error.h"
#include "base/ms-limits.h"
#include "talk/ms-talk-file.h"

static char *words_at(const MsView *view, uint32_t stop) {
  g_autoptr(MsComposedSlide) slide = ms_slide_compose(view, NULL, NULL);
  g_autoptr(MsScene) scene = ms_test_draw_stop(slide, stop);
  for (uint32_t i = 0; i < scene->items->len; i++) {
    const MsItem *item = ms_scene_item(scene, i);
    if (item->kind != MS_ITEM_TEXT)
      continue;
    g_assert_true(g_utf8_validate(item->text.string, -1, NULL));
    g_assert_cmpfloat(item->text.font.size, >=, 14);
    g_assert_true(ms_rect_contains(scene->bounds, item->bounds));
  }
  return ms_test_scene_text(scene);
}

static char *all_words(const MsView *view) {
  GString *all = g_string_new(NULL);
  for (uint32_t stop = 0, count = ms_slide_count_stops(view); stop < count; stop++) {
    g_autofree char *words = words_at(view, stop);
    g_string_append(all, words);
  }
  return g_string_free(all, FALSE);
}

static MsView text_slide(const char *markdown) {
  return (MsView){.content = {.kind = MS_SLIDE_TEXT, .text = markdown}};
}

static void test_markdown(void) {
  MsView view =
      text_slide("# Head\n\n- a **b** `c`\n  1. x &amp; &#x3bb;\n\n> q\n\n| l | r |\n|---|--:|\n"
                 "| 1 | 2 |\n\n```c\n\tif (x)\n\n  y;\n```\n");
  g_autofree char *words = words_at(&view, 0);
  g_assert_cmpstr(words, ==, "Head\n•\na b c\n1.\nx & λ\nq\nl\nr\n1\n2\n    if (x)\n  y;\n");
}

static void test_markup_stays_text(void) {
  MsView view = text_slide("<script>alert(1)</script>\n\n[words](javascript:alert(2)) "
                           "![alt](secret.png) <img src=x onerror=y>");
  g_autofree char *words = words_at(&view, 0);
  g_assert_cmpstr(words, ==, "<script>alert(1)</script>\nwords alt <img src=x onerror=y>\n");
  for (MsFormat format = MS_FORMAT_SVG; format <= MS_FORMAT_HTML; format += MS_FORMAT_HTML) {
    g_autofree char *markup = ms_test_export_text(&view, format);
    ms_assert_lacks(markup, "<script>alert");
    ms_assert_lacks(markup, "<img src=x");
    ms_assert_lacks(markup, "javascript:");
    ms_assert_lacks(markup, "secret.png");
  }
}

static GString *numbered(const char *format, uint32_t count) {
  GString *text = g_string_new(NULL);
  for (uint32_t i = 1; i <= count; i++)
    g_string_append_printf(text, format, i);
  return text;
}

static void assert_has_numbers(const char *words, uint32_t count) {
  for (uint32_t i = 1; i <= count; i++) {
    g_autofree char *word = g_strdup_printf("word%u.", i);
    ms_assert_has(words, word);
  }
}

static void test_nothing_is_lost(void) {
  g_autoptr(GString) list = numbered("- word%u.\n", 60);
  g_autoptr(GString) line = numbered("word%u. ", 22);
  MsView views[] = {text_slide(list->str),
                    {.content = {.kind = MS_SLIDE_CODE, .code.text = list->str}},
                    {.content = {.kind = MS_SLIDE_PICTURE, .text = list->str}},
                    {.content = {.kind = MS_SLIDE_CODE, .code.text = line->str}},
                    {.title = line->str, .content.kind = MS_SLIDE_TEXT},
                    {.title = line->str, .content.kind = MS_SLIDE_TITLE},
                    {.content = {.kind = MS_SLIDE_PICTURE, .caption = line->str}}};
  for (size_t i = 0; i < G_N_ELEMENTS(views); i++) {
    g_autofree char *words = all_words(&views[i]);
    assert_has_numbers(words, i < 3 ? 60 : 22);
    g_assert_cmpint(ms_slide_count_stops(&views[i]) > 1, ==, i < 3);
  }
}

/* 25 million cells, if each short row were filled up. */
static void test_vast_table(void) {
  g_autoptr(GString) text = numbered("|h", 5000);
  g_autoptr(GString) rule = numbered("|---", 5000);
  g_autoptr(GString) rows = numbered("word%u.\n", 5000);
  g_string_append_printf(text, "|\n%s|\n%s", rule->str, rows->str);
  MsView view = text_slide(text->str);
  g_autofree char *words = words_at(&view, ms_slide_count_stops(&view) - 1);
  ms_assert_has(words, "word5000.");
}

static void test_even_caption(void) {
  for (uint32_t count = 10; count < 20; count++) {
    g_autoptr(GString) caption = numbered("word%u. ", count);
    MsView view = {.content = {.kind = MS_SLIDE_PICTURE, .caption = g_strchomp(caption->str)}};
    g_autofree char *words = words_at(&view, 0);
    g_autofree char *alone = g_strdup_printf("\nword%u.", count);
    assert_has_numbers(words, count);
    ms_assert_lacks(words, alone);
  }
}

static void test_code_steps(void) {
  MsView view = {.content = {.kind = MS_SLIDE_CODE,
                             .code = {.text = "\ta\r\n\t\tb\r\n\tc\r\n\td\r\n\r\n",
                                      .first_line = 9,
                                      .steps = "; 10; 11–12",
                                      .reveals = true}}};
  g_autofree char *revealed = all_words(&view);
  g_assert_cmpstr(revealed, ==,
                  "9\na\n"
                  "9\na\n10\n    b\n"
                  "9\na\n10\n    b\n11\nc\n12\nd\n");

  g_autoptr(GString) code = numbered("word%u.\n", 500);
  view.content.code = (MsSlideCode){.text = code->str, .steps = "2; 400-402, 405; 9999"};
  g_assert_cmpuint(ms_slide_count_stops(&view), ==, 3);
  g_autofree char *far = words_at(&view, 1);
  ms_assert_has(far, "word400.");
  ms_assert_has(far, "word405.");

  /* Lines that are far apart get a stop each, and those between them none. */
  view.content.code.steps = "2, 400";
  g_assert_cmpuint(ms_slide_count_stops(&view), ==, 2);
  g_autofree char *second = words_at(&view, 1);
  ms_assert_has(second, "word400.");
}

/* Any mixture of Markdown's signs is set within the slide, as text, as code and beside them. */
static void test_any_text(void) {
  static const char *const pieces[] = {
      "# ", "- ", "1. ",  "> ",          "\n",    "\n\n", "  ",   "\t",   "```",  "`",
      "**", "_",  "|",    "|---|---|\n", "---",   "[",    "](x)", "&#0;", "&lt;", "\\",
      "\"", "/*", "λж漢", "\r",          "word ", "%1",   "<b>",  "12"};
  static const char *const languages[] = {"c", "ll", "s", "py", NULL};
  g_autoptr(GRand) random = g_rand_new_with_seed(17);
  for (int round = 0; round < (g_test_thorough() ? 5000 : 150); round++) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = g_rand_int_range(random, 0, 120); i > 0; i--)
      g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
    MsView view = {.title = text->str,
                   .content = {.kind = MS_SLIDE_TITLE + round % 4,
                               .text = text->str,
                               .caption = text->str,
                               .code = {.text = text->str, .language = languages[round % 5]}}};
    g_free(all_words(&view));
  }
}

static void assert_refused(const char *slide, const char *message) {
  char *text = g_strconcat("mirscope: 3\nslides:\n- ", slide, "\n", NULL);
  g_autoptr(GBytes) bytes = g_bytes_new_take(text, strlen(text));
  g_autoptr(GError) error = NULL;
  g_assert_null(ms_talk_parse("bad.mirscope", bytes, &error));
  ms_assert_has(error->message, message);
  g_assert_cmpuint(ms_error_get_place(error)->line, ==, 3);
}

static void assert_picture_refused(const char *start, size_t length, size_t padding,
                                   const char *message) {
  g_autoptr(GString) png = g_string_new_len("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 16);
  g_autofree char *filler = g_strnfill(padding, 'x');
  g_string_append(g_string_append(g_string_append_len(png, start, (gssize)length), filler),
                  "IEND\xae\x42\x60\x82");
  g_autofree char *coded = g_base64_encode((guchar *)png->str, png->len);
  g_autofree char *slide = g_strconcat("{kind: picture, picture: ", coded, "}", NULL);
  assert_refused(slide, message);
}

static void test_refusals(void) {
  assert_refused("{title: a}", "needs a “stage”");
  assert_refused("{kind: text, only: [bb.0]}", "“stage” is missing");
  assert_refused("{kind: text, compared: {}}", "“stage” is missing");
  assert_refused("{kind: code, lines: 5-3}", "“5-3” is no line");
  assert_refused("{kind: picture, picture: AAAA}", "not a whole PNG");
  assert_picture_refused("\0\1\0\0\0\0\0\1", 8, 0, "from 1 to 4096");
  assert_picture_refused("\0\0\0\1\0\0\0\1", 8, MS_MAX_PICTURE_BYTES, "limit of 10 MB");
  g_autofree char *words = g_strnfill(MS_MAX_SLIDE_TEXT_BYTES + 1, 'a');
  g_autofree char *slide = g_strconcat("{kind: text, text: ", words, "}", NULL);
  assert_refused(slide, "longer than the limit");
}

static void test_own_note(void) {
  g_autoptr(MsStage) stage = ms_test_example_stage("mode-join.mir", "si-mode-register");
  MsSlide slides[] = {{.view = {.primary.stage = stage}}, {.view = {.primary.stage = stage}}};
  slides[0].view.primary.options.n_notes = 1;
  slides[0].view.primary.options.notes =
      &(MsNote){.element = ms_element_block(stage->before->blocks[1]->id), .text = "Only here"};
  g_autoptr(MsTalk) made = ms_talk_new(&(MsTalk){.n_slides = 2, .slides = slides});
  g_autoptr(MsTalk) moved = ms_talk_move_slide(made, 0, 1);
  g_autoptr(GString) text = ms_talk_print(moved);
  g_autoptr(MsTalk) talk = ms_test_parse_talk(text->str);
  for (uint32_t i = 0; i < talk->n_slides; i++) {
    g_autoptr(MsComposedSlide) slide = ms_test_compose(talk, i);
    g_autoptr(MsScene) scene = ms_test_draw_stop(slide, 0);
    g_autofree char *words = ms_test_scene_text(scene);
    g_assert_cmpint(strstr(words, "Only here") != NULL, ==, i == 1);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/content/markdown", test_markdown);
  g_test_add_func("/content/markup-stays-text", test_markup_stays_text);
  g_test_add_func("/content/nothing-is-lost", test_nothing_is_lost);
  g_test_add_func("/content/vast-table", test_vast_table);
  g_test_add_func("/content/even-caption", test_even_caption);
  g_test_add_func("/content/code-steps", test_code_steps);
  g_test_add_func("/content/any-text", test_any_text);
  g_test_add_func("/content/refusals", test_refusals);
  g_test_add_func("/content/own-note", test_own_note);
  return g_test_run();
}
