#include "source/ms-code-view-private.h"

#include "model/ms-signals.h"
#include "widgets/ms-style.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

enum {
  CHUNK_BYTES = 64 * 1024, /* What a buffer takes in well within a frame. */
  /* What is less urgent than this waits until GTK has laid out every line. */
  AHEAD_OF_LAYOUT = GTK_TEXT_VIEW_PRIORITY_VALIDATE - 1,
  MOST_TRIES = 30, /* Frames, to bring a line into sight. */
  TAB_WIDTH = 4,
  LEFT_MARGIN = 10,
  LINE_SPACING = 2,
};

#define LINE_HEIGHT_IN_VIEW 0.35 /* Where a line that was out of sight comes to stand. */

G_DEFINE_FINAL_TYPE(MsCodeView, ms_code_view, GTK_SOURCE_TYPE_VIEW)

static unsigned picked_signal;
static unsigned activated_signal;

static GtkTextIter start_of(MsCodeView *self, uint32_t line) {
  GtkTextIter iter;
  gtk_text_buffer_get_iter_at_line(self->buffer, &iter, (int)MIN(line - 1, INT32_MAX));
  return iter;
}

/* Scrolling. */

/* A narrow pane would show only the indentation of a line that is nested deeply. */
static void scroll_across(MsCodeView *self, GtkTextIter iter) {
  GtkTextView *view = GTK_TEXT_VIEW(self);
  GtkAdjustment *across = gtk_scrollable_get_hadjustment(GTK_SCROLLABLE(self));
  double room = gtk_adjustment_get_page_size(across);
  while (!gtk_text_iter_ends_line(&iter) && g_unichar_isspace(gtk_text_iter_get_char(&iter)))
    gtk_text_iter_forward_char(&iter);
  GdkRectangle first, last;
  gtk_text_view_get_iter_location(view, &iter, &first);
  if (!gtk_text_iter_ends_line(&iter))
    gtk_text_iter_forward_to_line_end(&iter);
  gtk_text_view_get_iter_location(view, &iter, &last);
  gtk_adjustment_set_value(across, MAX(MIN(first.x - room / 4, last.x - room * 3 / 4), 0));
}

/* Scrolling to a mark does that, but in a text that is not all laid out GTK gets round to it only
 * once some line's size is in doubt. */
static void lay_out_around(MsCodeView *self, GtkTextIter start) {
  gtk_text_buffer_move_mark(self->buffer, self->goal, &start);
  gtk_text_view_scroll_to_mark(GTK_TEXT_VIEW(self), self->goal, 0, TRUE, 0, LINE_HEIGHT_IN_VIEW);
  GtkTextIter end = start;
  gtk_text_iter_backward_char(&start);
  GtkTextTag *doubt = gtk_text_buffer_create_tag(self->buffer, NULL, "scale", 1.0, NULL);
  gtk_text_buffer_apply_tag(self->buffer, doubt, &start, &end);
  gtk_text_tag_table_remove(gtk_text_buffer_get_tag_table(self->buffer), doubt);
}

/* A line has no height until it is laid out, and GTK's own animation is lost as more lines are.
 * Returns whether the line is in sight. */
static bool approach_line(MsCodeView *self) {
  GtkTextView *view = GTK_TEXT_VIEW(self);
  GtkTextIter iter = start_of(self, self->line_to_show);
  GdkRectangle seen;
  int top, height;
  gtk_text_view_get_visible_rect(view, &seen);
  gtk_text_view_get_line_yrange(view, &iter, &top, &height);
  if (height == 0) {
    lay_out_around(self, iter);
    return false;
  }
  bool is_in_sight = top >= seen.y && top + MIN(height, seen.height / 2) <= seen.y + seen.height;
  int above = is_in_sight ? top - seen.y : (int)(seen.height * LINE_HEIGHT_IN_VIEW);
  /* Setting the value it has still ends that animation. */
  gtk_adjustment_set_value(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self)),
                           top - (self->is_anchor ? self->anchor_height : above));
  if (self->is_anchor)
    gtk_adjustment_set_value(gtk_scrollable_get_hadjustment(GTK_SCROLLABLE(self)),
                             self->anchor_left);
  else if (is_in_sight)
    scroll_across(self, iter);
  return is_in_sight;
}

/* GTK lays lines out at a higher priority, so this runs once it has them all. */
static void note_laid_out(void *data) {
  MS_CODE_VIEW(data)->laying_out = 0;
}

/* Until then the view slips as the lines above get their heights, and is put back on each frame. */
static gboolean scroll_on_frame(GtkWidget *widget, GdkFrameClock *clock, void *data) {
  MsCodeView *self = MS_CODE_VIEW(widget);
  if (self->line_to_show && self->text && !self->inserting && self->height > 0) {
    bool is_there = approach_line(self);
    if (self->laying_out || (!is_there && ++self->n_tries < MOST_TRIES))
      return G_SOURCE_CONTINUE;
    self->line_to_show = 0;
  }
  self->scrolling = 0;
  return G_SOURCE_REMOVE;
}

static void scroll_soon(MsCodeView *self) {
  self->n_tries = 0;
  if (self->line_to_show && !self->laying_out)
    self->laying_out = g_idle_add_once(note_laid_out, self);
  if (self->line_to_show && !self->scrolling)
    self->scrolling = gtk_widget_add_tick_callback(GTK_WIDGET(self), scroll_on_frame, NULL, NULL);
}

void ms_code_view_scroll_to(MsCodeView *self, uint32_t line) {
  self->is_anchor &= line > 0 && line == self->line_to_show;
  self->line_to_show = line;
  scroll_soon(self);
}

/* The line. */

static void place_cursor(MsCodeView *self) {
  if (self->line == 0 || self->inserting)
    return;
  GtkTextIter iter = start_of(self, self->line);
  self->is_feeding = true;
  gtk_text_buffer_place_cursor(self->buffer, &iter);
  self->is_feeding = false;
}

void ms_code_view_set_line(MsCodeView *self, uint32_t line) {
  if (line == self->line)
    return;
  self->line = line;
  place_cursor(self);
  if (line > 0)
    ms_code_view_scroll_to(self, line);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

uint32_t ms_code_view_get_line(MsCodeView *self) {
  return self->line;
}

static void mark_set(MsCodeView *self, const GtkTextIter *iter, GtkTextMark *mark) {
  uint32_t line = (uint32_t)gtk_text_iter_get_line(iter) + 1;
  if (self->is_feeding || line == self->line || mark != gtk_text_buffer_get_insert(self->buffer) ||
      gtk_text_buffer_get_selection_bounds(self->buffer, NULL, NULL))
    return;
  self->line = line;
  self->line_to_show = 0;
  gtk_widget_queue_draw(GTK_WIDGET(self));
  g_signal_emit(self, picked_signal, 0);
}

char *ms_code_view_get_lines(MsCodeView *self, uint32_t *first) {
  GtkTextIter start, end;
  if (gtk_text_buffer_get_selection_bounds(self->buffer, &start, &end)) {
    if (gtk_text_iter_starts_line(&end))
      gtk_text_iter_backward_char(&end);
  } else if (self->line > 0 &&
             self->line <= (uint32_t)gtk_text_buffer_get_line_count(self->buffer)) {
    start = end = start_of(self, self->line);
  } else {
    return NULL;
  }
  gtk_text_iter_set_line_offset(&start, 0);
  if (!gtk_text_iter_ends_line(&end))
    gtk_text_iter_forward_to_line_end(&end);
  *first = (uint32_t)gtk_text_iter_get_line(&start) + 1;
  return gtk_text_buffer_get_text(self->buffer, &start, &end, TRUE);
}

/* The text. */

static gboolean insert_chunk(void *data) {
  MsCodeView *self = data;
  const char *start = self->text->text + self->n_inserted;
  size_t rest = self->text->length - self->n_inserted;
  size_t length = rest > CHUNK_BYTES ? CHUNK_BYTES + strcspn(start + CHUNK_BYTES, "\n") : rest;
  GtkTextIter end;
  gtk_text_buffer_get_end_iter(self->buffer, &end);
  gtk_text_buffer_insert(self->buffer, &end, start, (int)length);
  self->n_inserted += length;
  if (length < rest)
    return G_SOURCE_CONTINUE;
  self->inserting = 0;
  self->is_feeding = true;
  gtk_text_buffer_get_start_iter(self->buffer, &end);
  gtk_text_buffer_place_cursor(self->buffer, &end);
  self->is_feeding = false;
  place_cursor(self);
  ms_code_view_make_room(self);
  scroll_soon(self);
  return G_SOURCE_REMOVE;
}

/* By the name alone. GtkSourceView knows nothing of HIP, and takes `.h` for C. */
static GtkSourceLanguage *language_of(const char *path) {
  GtkSourceLanguageManager *manager = gtk_source_language_manager_get_default();
  const char *id = g_str_has_suffix(path, ".hip")  ? "cuda"
                   : g_str_has_suffix(path, ".cl") ? "opencl"
                                                   : NULL;
  g_autofree char *name = g_filename_display_basename(path);
  GtkSourceLanguage *language =
      id ? gtk_source_language_manager_get_language(manager, id)
         : gtk_source_language_manager_guess_language(manager, name, NULL);
  return language ? language : gtk_source_language_manager_get_language(manager, "cpp");
}

static void drop_anchor(MsCodeView *self) {
  GdkRectangle seen;
  GtkTextIter iter;
  gtk_text_view_get_visible_rect(GTK_TEXT_VIEW(self), &seen);
  int top = 0;
  gtk_text_view_get_line_at_y(GTK_TEXT_VIEW(self), &iter,
                              seen.y + (int)(seen.height * LINE_HEIGHT_IN_VIEW), &top);
  self->line_to_show = (uint32_t)gtk_text_iter_get_line(&iter) + 1;
  self->anchor_height = top - seen.y;
  self->anchor_left =
      (int)gtk_adjustment_get_value(gtk_scrollable_get_hadjustment(GTK_SCROLLABLE(self)));
  self->is_anchor = true;
}

void ms_code_view_set_text(MsCodeView *self, MsSourceText *text) {
  if (text == self->text)
    return;
  g_autoptr(MsSourceText) old = self->text;
  self->text = text ? ms_source_text_ref(text) : NULL;
  bool same_file = old && text && g_str_equal(old->path, text->path);
  if (same_file && g_str_equal(old->text, text->text))
    return;
  if (!self->line_to_show && same_file)
    drop_anchor(self);
  else if (!self->line_to_show)
    ms_code_view_scroll_to(self, self->line);
  g_clear_handle_id(&self->inserting, g_source_remove);
  self->n_inserted = 0;
  gtk_text_buffer_set_text(self->buffer, "", 0);
  if (!text)
    return;
  if (!same_file)
    gtk_source_buffer_set_language(GTK_SOURCE_BUFFER(self->buffer), language_of(text->path));
  if (insert_chunk(self))
    self->inserting = g_idle_add_full(AHEAD_OF_LAYOUT, insert_chunk, self, NULL);
}

/* The look. */

void ms_code_view_set_font(MsCodeView *self, const char *family) {
  g_autofree char *name = g_strdelimit(g_strdup(family), "\"\\\n", ' ');
  g_autofree char *css =
      *name ? g_strdup_printf("textview { font-family: \"%s\", monospace; }", name) : g_strdup("");
  gtk_css_provider_load_from_data(self->font, css, -1);
}

static void follow_theme(MsCodeView *self) {
  bool is_dark = adw_style_manager_get_dark(adw_style_manager_get_default());
  gtk_source_buffer_set_style_scheme(
      GTK_SOURCE_BUFFER(self->buffer),
      gtk_source_style_scheme_manager_get_scheme(gtk_source_style_scheme_manager_get_default(),
                                                 is_dark ? "Adwaita-dark" : "Adwaita"));
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static gboolean key_pressed(MsCodeView *self, unsigned key, unsigned code, GdkModifierType state) {
  if (key != GDK_KEY_Return && key != GDK_KEY_KP_Enter && key != GDK_KEY_Escape)
    return GDK_EVENT_PROPAGATE;
  if (key == GDK_KEY_Escape)
    gtk_widget_activate_action(GTK_WIDGET(self), "win.focus-graph", NULL);
  else
    g_signal_emit(self, activated_signal, 0, (state & GDK_SHIFT_MASK) != 0);
  return GDK_EVENT_STOP;
}

static void ms_code_view_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  GTK_WIDGET_CLASS(ms_code_view_parent_class)->size_allocate(widget, width, height, baseline);
  MsCodeView *self = MS_CODE_VIEW(widget);
  if (height != self->height)
    ms_code_view_scroll_to(self, self->line_to_show ? self->line_to_show : self->line);
  self->height = height;
  ms_code_view_follow_width(self);
}

static void ms_code_view_constructed(GObject *object) {
  MsCodeView *self = MS_CODE_VIEW(object);
  G_OBJECT_CLASS(ms_code_view_parent_class)->constructed(object);
  self->buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(self));
  GtkTextIter start = start_of(self, 1);
  self->goal = gtk_text_buffer_create_mark(self->buffer, NULL, &start, TRUE);
  g_object_set(self->buffer, "enable-undo", FALSE, "highlight-matching-brackets", FALSE, NULL);
  g_object_set(self, "editable", FALSE, "monospace", TRUE, "show-line-numbers", TRUE, "tab-width",
               TAB_WIDTH, "left-margin", LEFT_MARGIN, "pixels-above-lines", LINE_SPACING,
               "pixels-below-lines", LINE_SPACING, "accepts-tab", FALSE, NULL);
  /* A line's number stands beside its text, and not in the middle of its message. */
  GtkWidget *gutter =
      GTK_WIDGET(gtk_source_view_get_gutter(GTK_SOURCE_VIEW(self), GTK_TEXT_WINDOW_LEFT));
  for (GtkWidget *part = gtk_widget_get_first_child(gutter); part;
       part = gtk_widget_get_next_sibling(part))
    g_object_set(part, "alignment-mode", GTK_SOURCE_GUTTER_RENDERER_ALIGNMENT_MODE_CELL, "yalign",
                 0.0F, "ypad", LINE_SPACING, NULL);
  ms_listen(self->buffer, "mark-set", mark_set, self);
  ms_listen(adw_style_manager_get_default(), "notify::dark", follow_theme, self);
  follow_theme(self);
}

static void ms_code_view_dispose(GObject *object) {
  MsCodeView *self = MS_CODE_VIEW(object);
  g_clear_handle_id(&self->inserting, g_source_remove);
  g_clear_handle_id(&self->laying_out, g_source_remove);
  g_clear_handle_id(&self->making_room, g_source_remove);
  G_OBJECT_CLASS(ms_code_view_parent_class)->dispose(object);
}

static void ms_code_view_finalize(GObject *object) {
  MsCodeView *self = MS_CODE_VIEW(object);
  g_clear_pointer(&self->text, ms_source_text_unref);
  g_hash_table_unref(self->remarks);
  g_object_unref(self->font);
  G_OBJECT_CLASS(ms_code_view_parent_class)->finalize(object);
}

static void ms_code_view_class_init(MsCodeViewClass *klass) {
  G_OBJECT_CLASS(klass)->constructed = ms_code_view_constructed;
  G_OBJECT_CLASS(klass)->dispose = ms_code_view_dispose;
  G_OBJECT_CLASS(klass)->finalize = ms_code_view_finalize;
  GTK_WIDGET_CLASS(klass)->size_allocate = ms_code_view_size_allocate;
  ms_code_view_take_over_layers(GTK_TEXT_VIEW_CLASS(klass));
  picked_signal = ms_signal_new(klass, "line-picked");
  activated_signal = g_signal_new("line-activated", MS_TYPE_CODE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 1, G_TYPE_BOOLEAN);
}

static void ms_code_view_init(MsCodeView *self) {
  GtkWidget *widget = GTK_WIDGET(self);
  self->font = gtk_css_provider_new();
  gtk_style_context_add_provider(gtk_widget_get_style_context(widget),
                                 GTK_STYLE_PROVIDER(self->font),
                                 GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
  ms_widget_set_name_for_readers(widget, _("Source"));
  GtkEventController *keys = gtk_event_controller_key_new();
  gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(key_pressed), self);
  gtk_widget_add_controller(widget, keys);
  ms_code_view_init_margins(self);
}
