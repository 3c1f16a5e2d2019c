/* Exporting and copying in a real window. */
#include "ms-export-test.h"
#include "ms-ui-windows.h"

static void open_example(MsWindow *window) {
  ms_ui_test_open(window, ms_test_example("mode-join.mir"));
  ms_ui_test_pick(window, "si-mode-register");
  ms_ui_test_settle(window);
}

static GtkWindow *open_dialog(MsWindow *window) {
  ms_ui_test_do(window, "export");
  return ms_ui_test_wait_for_window("Colours");
}

static void choose(GtkWindow *dialog, const char *title, unsigned choice) {
  GtkWidget *row =
      gtk_widget_get_ancestor(ms_ui_test_find_label(dialog, title), ADW_TYPE_COMBO_ROW);
  adw_combo_row_set_selected(ADW_COMBO_ROW(row), choice);
}

/* The file's contents. */
static char *export_as(MsWindow *window, GtkWindow *dialog, const char *name) {
  g_autofree char *path = g_build_filename(ms_test_folder(), name, NULL);
  G_GNUC_UNUSED g_autoptr(GtkWindow) kept = g_object_ref(dialog);
  ms_ui_test_click(dialog, "Export…");
  ms_ui_test_choose_file(dialog, path);
  ms_ui_test_wait(!gtk_widget_get_mapped(GTK_WIDGET(dialog)));
  return ms_test_contents(path);
}

static void test_from_file_to_svg(MsWindow *window) {
  g_assert_false(ms_ui_test_can(window, "export"));
  open_example(window);
  for (int step = 0; step < 8; step++)
    ms_ui_test_do(window, "next-step");
  GtkWindow *dialog = open_dialog(window);
  g_autofree char *svg = export_as(window, dialog, "step.svg");
  g_autofree char *text = ms_test_xml_text(svg);
  ms_assert_has(svg, "data-block=\"bb.2\"");
  ms_assert_has(text, "Step 8 of 9");
  ms_assert_has(text, "V_MUL_F16_e32 in bb.1 needs RNE");
  ms_assert_has(text, "S_SETREG_IMM32_B32 0, 2177");
  ms_assert_has(text, "in RTZ");
  ms_assert_has(text, "added");
}

static void type_width(GtkWindow *dialog, const char *text) {
  gtk_editable_set_text(ms_ui_test_find(dialog, ADW_TYPE_ENTRY_ROW), text);
}

static void test_figure(MsWindow *window) {
  open_example(window);
  GtkWindow *dialog = open_dialog(window);
  type_width(dialog, "wide");
  ms_ui_test_wait(ms_ui_test_find_label(dialog, "a width is a number"));
  type_width(dialog, "30mm");
  ms_ui_test_wait(ms_ui_test_find_label(dialog, "Leave out blocks"));
  type_width(dialog, "240pt");
  choose(dialog, "Show", MS_VIEW_SIDE_BY_SIDE);
  ms_ui_test_wait(ms_ui_test_find_label(dialog, "more than a page"));
  choose(dialog, "Show", MS_VIEW_DIFF);
  choose(dialog, "Colours", 3);
  g_autofree char *svg = export_as(window, dialog, "figure.svg");
  ms_assert_has(svg, " width=\"240pt\"");
  ms_assert_lacks(svg, "#dcf6e8");
}

/* What each format of the dialog's list has in it. */
static const char *const format_marks[] = {"<svg",    "<animate", "<!DOCTYPE html>", "%PDF",
                                           "\x89PNG", "digraph",  "```diff"};
enum {
  FIRST_TEXT_FORMAT = 5
};

static GBytes *pixels_of(GdkTexture *texture) {
  size_t stride = 4 * (size_t)gdk_texture_get_width(texture);
  size_t size = stride * gdk_texture_get_height(texture);
  unsigned char *pixels = g_malloc(size);
  gdk_texture_download(texture, pixels, stride);
  return g_bytes_new_take(pixels, size);
}

static GBytes *pixels_from_command_line(const char *theme) {
  g_autofree char *path = g_build_filename(ms_test_folder(), "expected.png", NULL);
  g_autofree char *arguments = g_strdup_printf("export '%s' -p si-mode-register --theme %s -o '%s'",
                                               ms_test_example("mode-join.mir"), theme, path);
  g_auto(MsTestRun) run = ms_test_cli(arguments, NULL);
  g_assert_cmpint(run.status, ==, 0);
  g_autoptr(GdkTexture) texture = gdk_texture_new_from_filename(path, NULL);
  return pixels_of(texture);
}

static GdkPaintable *preview_of(GtkWindow *dialog) {
  GtkPicture *picture = ms_ui_test_find(dialog, GTK_TYPE_PICTURE);
  return picture ? gtk_picture_get_paintable(picture) : NULL;
}

static bool previews(GtkWindow *dialog, GBytes *expected) {
  g_autoptr(GBytes) pixels = preview_of(dialog) ? pixels_of(GDK_TEXTURE(preview_of(dialog))) : NULL;
  return pixels && g_bytes_equal(pixels, expected);
}

/* The colours change with each format, so that the picture before cannot pass for this one's. */
static void test_previews(MsWindow *window) {
  g_autoptr(GBytes) light = pixels_from_command_line("light");
  g_autoptr(GBytes) dark = pixels_from_command_line("dark");
  open_example(window);
  GtkWindow *dialog = open_dialog(window);
  for (unsigned i = G_N_ELEMENTS(format_marks); i-- > 0;) {
    choose(dialog, "Format", i);
    if (i >= FIRST_TEXT_FORMAT) {
      ms_ui_test_wait(ms_ui_test_find_label(dialog, format_marks[i]));
      g_assert_nonnull(ms_ui_test_find_label(dialog, "S_SETREG_IMM32_B32"));
    } else {
      choose(dialog, "Colours", i % 2);
      ms_ui_test_wait(previews(dialog, i % 2 ? dark : light));
    }
  }
  gtk_window_close(dialog);
}

static void test_every_format(MsWindow *window) {
  open_example(window);
  for (unsigned i = 0; i < G_N_ELEMENTS(format_marks); i++) {
    GtkWindow *dialog = open_dialog(window);
    choose(dialog, "Format", i);
    g_autofree char *name = g_strdup_printf("format-%u", i);
    g_autofree char *contents = export_as(window, dialog, name);
    ms_assert_has(contents, format_marks[i]);
  }
}

static void test_selection_in_the_dark(MsWindow *window) {
  open_example(window);
  MsDisplay *display = ms_window_get_display(window);
  ms_display_reveal(display,
                    ms_element_block(ms_display_get_stage(display)->before->blocks[1]->id));
  GtkWindow *dialog = open_dialog(window);
  choose(dialog, "Part", 3);
  choose(dialog, "Colours", 1);
  g_autofree char *svg = export_as(window, dialog, "selection.svg");
  ms_assert_has(svg, "V_MUL_F16_e32");
  ms_assert_has(svg, "#1c1c1f");
  ms_assert_lacks(svg, "V_ADD_F16_e32");
}

static void test_input_is_spared(MsWindow *window) {
  ms_ui_test_use_real_chooser();
  g_autofree char *text = ms_test_contents(ms_test_example("mode-join.mir"));
  g_autofree char *input = ms_ui_test_write("input.mir", text);
  g_autofree char *link = g_strconcat(input, ".svg", NULL);
  g_assert_no_errno(symlink(input, link));
  ms_ui_test_open(window, input);
  GtkWindow *dialog = open_dialog(window);
  ms_ui_test_click(dialog, "Export…");
  ms_ui_test_choose_file(dialog, link);
  ms_ui_test_click(ms_ui_test_wait_for_window("is an input"), "Close");
  gtk_window_close(dialog);
  ms_ui_test_settle(window);
  g_autofree char *now = ms_test_contents(input);
  g_assert_cmpstr(now, ==, text);
}

static bool take_clipboard(MsWindow *window, GValue *value) {
  GdkContentProvider *content =
      gdk_clipboard_get_content(gtk_widget_get_clipboard(GTK_WIDGET(window)));
  return content && gdk_content_provider_get_value(content, value, NULL);
}

static void test_copy(MsWindow *window) {
  g_auto(GValue) text = G_VALUE_INIT;
  g_auto(GValue) image = G_VALUE_INIT;
  g_value_init(&text, G_TYPE_STRING);
  g_value_init(&image, GDK_TYPE_TEXTURE);
  open_example(window);
  ms_ui_test_do(window, "first-step");
  ms_ui_test_do(window, "copy-markdown");
  ms_ui_test_wait(take_clipboard(window, &text));
  ms_assert_has(g_value_get_string(&text), "\n+   S_SETREG_IMM32_B32 3, 2177");
  ms_ui_test_do(window, "copy-image");
  ms_ui_test_wait(take_clipboard(window, &image));
  g_assert_cmpint(gdk_texture_get_width(g_value_get_object(&image)), >, 400);
}

int main(int argc, char **argv) {
  ms_ui_test_init(&argc, &argv);
  ms_ui_test_add("/export-ui/copy", test_copy);
  ms_ui_test_add("/export-ui/previews", test_previews);
  ms_ui_test_add("/export-ui/figure", test_figure);
  ms_ui_test_add("/export-ui/from-file-to-svg", test_from_file_to_svg);
  ms_ui_test_add("/export-ui/every-format", test_every_format);
  ms_ui_test_add("/export-ui/selection-in-the-dark", test_selection_in_the_dark);
  ms_ui_test_add("/export-ui/input-is-spared", test_input_is_spared);
  return ms_ui_test_run();
}
