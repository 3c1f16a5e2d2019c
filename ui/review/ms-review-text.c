#include "review/ms-review-text.h"

#include "widgets/ms-style.h"

#include <glib/gi18n-lib.h>

enum {
  MARGIN = 12,
  LONGEST_LINE = 4000,    /* In bytes. Pango takes long over a longer one. */
  BYTES_PER_TURN = 32768, /* So that a long diff fills in between frames. */
};

/* What is still to be put into a buffer. */
typedef struct {
  GWeakRef buffer;
  char *text;
  MsSlice rest;
} Filling;

static const char *tag_of(char sign) {
  return sign == '+' ? "added" : sign == '-' ? "removed" : sign == '@' ? "place" : NULL;
}

static gboolean fill(void *data) {
  Filling *filling = data;
  g_autoptr(GtkTextBuffer) buffer = g_weak_ref_get(&filling->buffer);
  const char *start = filling->rest.start;
  for (MsSlice line; buffer && filling->rest.start - start < BYTES_PER_TURN &&
                     ms_slice_next_line(&filling->rest, &line);) {
    g_autofree char *valid = g_utf8_make_valid(line.start, (gssize)MIN(line.length, LONGEST_LINE));
    g_autofree char *text = g_strconcat(valid, line.length > LONGEST_LINE ? "…\n" : "\n", NULL);
    GtkTextIter end;
    gtk_text_buffer_get_end_iter(buffer, &end);
    gtk_text_buffer_insert_with_tags_by_name(buffer, &end, text, -1, tag_of(*text), NULL);
  }
  return buffer && filling->rest.length > 0;
}

static void filling_free(void *data) {
  Filling *filling = data;
  g_weak_ref_clear(&filling->buffer);
  g_free(filling->text);
  g_free(filling);
}

/* The washes let the theme's background through, so they suit light and dark alike. */
static void start_filling(GtkTextBuffer *buffer, char *text) {
  gtk_text_buffer_set_enable_undo(buffer, false);
  gtk_text_buffer_create_tag(buffer, "added", "paragraph-background", "rgba(46,194,126,0.18)",
                             NULL);
  gtk_text_buffer_create_tag(buffer, "removed", "paragraph-background", "rgba(224,27,36,0.14)",
                             NULL);
  gtk_text_buffer_create_tag(buffer, "place", "foreground", "#8a8f98", "pixels-above-lines", 8,
                             NULL);
  Filling *filling = g_new(Filling, 1);
  *filling = (Filling){.text = text, .rest = {text, strlen(text)}};
  g_weak_ref_init(&filling->buffer, buffer);
  if (fill(filling))
    g_idle_add_full(G_PRIORITY_DEFAULT_IDLE, fill, filling, filling_free);
  else
    filling_free(filling);
}

GtkWidget *ms_review_text_new(const MsReviewRow *row) {
  GtkWidget *view = g_object_new(GTK_TYPE_TEXT_VIEW, "editable", false, "cursor-visible", false,
                                 "monospace", true, "left-margin", MARGIN, "right-margin", MARGIN,
                                 "top-margin", MARGIN, "name", "review-text", NULL);
  gtk_widget_add_css_class(view, "code");
  ms_widget_set_name_for_readers(view, _("Changed lines"));
  start_filling(gtk_text_view_get_buffer(GTK_TEXT_VIEW(view)),
                g_strdup_printf("%s%s%s\n%s", row->file, row->remark ? "\n" : "", row->remark ?: "",
                                row->failure ?: row->diff ?: ""));
  return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", view, "vexpand", true, NULL);
}
