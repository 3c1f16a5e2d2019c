/* What a code view draws around its text: the line that is singled out, a tick beside each line
 * that has code, badges at the right, and messages below. */
#include "source/ms-code-view-private.h"

#include "widgets/ms-style.h"

enum {
  TICK_LEFT = 2,
  TICK_WIDTH = 3,
  BADGE_PADDING = 6,
  BADGE_MARGIN = 8,
  BADGE_RADIUS = 6,
  BADGE_ROOM = 120, /* So that the end of any line can be scrolled out from under its badge. */
  MESSAGE_PADDING = 4,
  MESSAGE_MOST_LINES = 4,
  MOST_MESSAGES = 200, /* Lines that get room for one. */
  MOST_BYTES = 2000,   /* Of what is said of one line. */
};

#define TICK_OPACITY 0.45
#define BADGE_SHARE 0.45 /* Of the view's width, at most. */

static void (*parent_snapshot_layer)(GtkTextView *, GtkTextViewLayer, GtkSnapshot *);

/* The badges. */

static void free_string(GString *text) {
  if (text)
    g_string_free(text, TRUE);
}

static void free_remarks(void *data) {
  MsLineRemarks *remarks = data;
  free_string(remarks->words);
  free_string(remarks->message);
  free_string(remarks->tooltip);
  g_free(remarks);
}

static void join(GString **all, const char *separator, const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, (gssize)strnlen(text, MOST_BYTES));
  if (!*all)
    *all = g_string_new(valid);
  else if ((*all)->len < MOST_BYTES)
    g_string_append(g_string_append(*all, separator), valid);
}

static void add_badge(MsLineRemarks *remarks, const MsLineBadge *badge) {
  GString **text = badge->is_message ? &remarks->message : &remarks->words;
  MsTone *tone = badge->is_message ? &remarks->message_tone : &remarks->words_tone;
  if (!*text || badge->tone == MS_TONE_BAD)
    *tone = badge->tone;
  join(text, badge->is_message ? "\n" : " · ", badge->text);
  join(&remarks->tooltip, "\n", badge->details ? badge->details : badge->text);
}

static MsLineRemarks *remarks_on(MsCodeView *self, uint32_t line) {
  return g_hash_table_lookup(self->remarks, GUINT_TO_POINTER(line));
}

void ms_code_view_set_badges(MsCodeView *self, const MsLineBadge *badges, size_t count) {
  g_hash_table_remove_all(self->remarks);
  for (size_t i = 0; i < count; i++) {
    if (!remarks_on(self, badges[i].line))
      g_hash_table_insert(self->remarks, GUINT_TO_POINTER(badges[i].line),
                          g_new0(MsLineRemarks, 1));
    add_badge(remarks_on(self, badges[i].line), &badges[i]);
  }
  gtk_text_view_set_right_margin(GTK_TEXT_VIEW(self), count > 0 ? BADGE_ROOM : 0);
  ms_code_view_make_room(self);
}

const char *ms_code_view_get_badge(MsCodeView *self, uint32_t line) {
  const MsLineRemarks *remarks = remarks_on(self, line);
  return !remarks ? NULL : remarks->message ? remarks->message->str : remarks->words->str;
}

void ms_code_view_mark_lines(MsCodeView *self, bool (*has_code)(void *data, uint32_t line),
                             void *data) {
  self->has_code = has_code;
  self->has_code_data = data;
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static gboolean query_tooltip(MsCodeView *self, int x, int y, gboolean by_key,
                              GtkTooltip *tooltip) {
  GtkTextIter iter;
  gtk_text_view_window_to_buffer_coords(GTK_TEXT_VIEW(self), GTK_TEXT_WINDOW_WIDGET, x, y, &x, &y);
  gtk_text_view_get_line_at_y(GTK_TEXT_VIEW(self), &iter, y, NULL);
  const MsLineRemarks *remarks =
      remarks_on(self, by_key ? self->line : (uint32_t)gtk_text_iter_get_line(&iter) + 1);
  if (remarks)
    gtk_tooltip_set_text(tooltip, remarks->tooltip->str);
  return remarks != NULL;
}

/* Room for messages. */

static PangoLayout *lay_out(MsCodeView *self, const char *text, int width, int most_lines) {
  PangoLayout *layout = gtk_widget_create_pango_layout(GTK_WIDGET(self), text);
  g_autoptr(PangoFontDescription) font = pango_font_description_new();
  GtkWidget *parent = gtk_widget_get_parent(GTK_WIDGET(self));
  if (parent)
    pango_font_description_set_family(
        font, pango_font_description_get_family(
                  pango_context_get_font_description(gtk_widget_get_pango_context(parent))));
  pango_font_description_set_weight(font, most_lines > 1 ? PANGO_WEIGHT_NORMAL : PANGO_WEIGHT_BOLD);
  pango_layout_set_font_description(layout, font);
  pango_layout_set_width(layout, MAX(width, 1) * PANGO_SCALE);
  pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_height(layout, -most_lines);
  return layout;
}

static int message_width(MsCodeView *self) {
  GdkRectangle seen;
  gtk_text_view_get_visible_rect(GTK_TEXT_VIEW(self), &seen);
  return seen.width - 2 * BADGE_MARGIN;
}

static int message_height(PangoLayout *layout) {
  int height = 0;
  pango_layout_get_pixel_size(layout, NULL, &height);
  return height + 2 * MESSAGE_PADDING;
}

static void collect_gap(GtkTextTag *tag, void *gaps) {
  if (g_object_get_data(G_OBJECT(tag), "is-gap"))
    g_ptr_array_add(gaps, tag);
}

static void open_gap(MsCodeView *self, uint32_t line, const char *message) {
  GtkTextIter start;
  if (!gtk_text_buffer_get_iter_at_line(self->buffer, &start, (int)MIN(line - 1, INT32_MAX)))
    return;
  GtkTextIter end = start;
  gtk_text_iter_forward_char(&end);
  g_autoptr(PangoLayout) layout = lay_out(self, message, self->message_width, MESSAGE_MOST_LINES);
  GtkTextTag *gap = gtk_text_buffer_create_tag(self->buffer, NULL, "pixels-below-lines",
                                               message_height(layout) + MESSAGE_PADDING, NULL);
  g_object_set_data(G_OBJECT(gap), "is-gap", gap);
  gtk_text_buffer_apply_tag(self->buffer, gap, &start, &end);
}

void ms_code_view_make_room(MsCodeView *self) {
  GtkTextTagTable *tags = gtk_text_buffer_get_tag_table(self->buffer);
  g_autoptr(GPtrArray) gaps = g_ptr_array_new();
  gtk_text_tag_table_foreach(tags, collect_gap, gaps);
  for (unsigned i = 0; i < gaps->len; i++)
    gtk_text_tag_table_remove(tags, gaps->pdata[i]);
  self->message_width = message_width(self);
  GHashTableIter all;
  g_hash_table_iter_init(&all, self->remarks);
  unsigned n_opened = 0;
  for (void *line, *remarks; g_hash_table_iter_next(&all, &line, &remarks);) {
    const GString *message = ((MsLineRemarks *)remarks)->message;
    ((MsLineRemarks *)remarks)->has_room =
        message && self->message_width > 0 && n_opened++ < MOST_MESSAGES;
    if (((MsLineRemarks *)remarks)->has_room)
      open_gap(self, GPOINTER_TO_UINT(line), message->str);
  }
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void make_room_now(void *self) {
  MS_CODE_VIEW(self)->making_room = 0;
  ms_code_view_make_room(self);
}

void ms_code_view_follow_width(MsCodeView *self) {
  if (message_width(self) != self->message_width && !self->making_room)
    self->making_room = g_idle_add_once(make_room_now, self);
}

/* Drawing, in the buffer's coordinates. `band` is a line, as wide as the view. */

static GdkRGBA rgba_of(MsColor color) {
  return (GdkRGBA){(float)(color >> 24) / 255, (float)(color >> 16 & 0xff) / 255,
                   (float)(color >> 8 & 0xff) / 255, (float)(color & 0xff) / 255};
}

static void fill(GtkSnapshot *snapshot, GdkRectangle rect, MsColor color, float radius) {
  GskRoundedRect shape;
  gsk_rounded_rect_init_from_rect(
      &shape, &GRAPHENE_RECT_INIT(rect.x, rect.y, rect.width, rect.height), radius);
  GdkRGBA rgba = rgba_of(color);
  gtk_snapshot_push_rounded_clip(snapshot, &shape);
  gtk_snapshot_append_color(snapshot, &rgba, &shape.bounds);
  gtk_snapshot_pop(snapshot);
}

static void write_on(GtkSnapshot *snapshot, GdkRectangle plate, PangoLayout *layout, MsTone tone) {
  const MsPalette *palette = ms_palette(ms_style_theme());
  int height = 0;
  pango_layout_get_pixel_size(layout, NULL, &height);
  int top = plate.y + (plate.height - height) / 2;
  GdkRGBA ink = rgba_of(palette->tones[tone].ink);
  fill(snapshot, plate, palette->block, BADGE_RADIUS);
  fill(snapshot, plate, palette->tones[tone].wash, BADGE_RADIUS);
  gtk_snapshot_save(snapshot);
  gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(plate.x + BADGE_PADDING, top));
  gtk_snapshot_append_layout(snapshot, layout, &ink);
  gtk_snapshot_restore(snapshot);
}

static void draw_above(MsCodeView *self, GtkSnapshot *snapshot, uint32_t line, GdkRectangle band) {
  const MsLineRemarks *remarks = remarks_on(self, line);
  if (remarks && remarks->has_room) {
    g_autoptr(PangoLayout) layout =
        lay_out(self, remarks->message->str, self->message_width, MESSAGE_MOST_LINES);
    int height = message_height(layout);
    band.height -= height;
    GdkRectangle plate = {band.x + BADGE_MARGIN - BADGE_PADDING, band.y + band.height - 2,
                          self->message_width + 2 * BADGE_PADDING, height};
    write_on(snapshot, plate, layout, remarks->message_tone);
  }
  if (remarks && remarks->words) {
    g_autoptr(PangoLayout) layout =
        lay_out(self, remarks->words->str, (int)(band.width * BADGE_SHARE), 1);
    int width = 0;
    pango_layout_get_pixel_size(layout, &width, NULL);
    width += 2 * BADGE_PADDING;
    GdkRectangle plate = {band.x + band.width - width, band.y + 1, width, band.height - 2};
    write_on(snapshot, plate, layout, remarks->words_tone);
  }
}

static void draw_below(MsCodeView *self, GtkSnapshot *snapshot, uint32_t line, GdkRectangle band) {
  MsToneColors focus = ms_palette(ms_style_theme())->tones[MS_TONE_FOCUS];
  if (line == self->line)
    fill(snapshot, band, focus.wash, 0);
  if (self->has_code && self->has_code(self->has_code_data, line))
    fill(snapshot, (GdkRectangle){band.x + TICK_LEFT, band.y + 1, TICK_WIDTH, band.height - 2},
         ms_color_fade(focus.ink, line == self->line ? 1 : TICK_OPACITY), 1);
}

static void snapshot_layer(GtkTextView *view, GtkTextViewLayer layer, GtkSnapshot *snapshot) {
  parent_snapshot_layer(view, layer, snapshot);
  GdkRectangle seen;
  GtkTextIter iter;
  gtk_text_view_get_visible_rect(view, &seen);
  gtk_text_view_get_line_at_y(view, &iter, seen.y, NULL);
  GdkRectangle band = seen;
  do {
    gtk_text_view_get_line_yrange(view, &iter, &band.y, &band.height);
    uint32_t line = (uint32_t)gtk_text_iter_get_line(&iter) + 1;
    if (layer == GTK_TEXT_VIEW_LAYER_BELOW_TEXT)
      draw_below(MS_CODE_VIEW(view), snapshot, line, band);
    else
      draw_above(MS_CODE_VIEW(view), snapshot, line, band);
  } while (band.height > 0 && band.y + band.height < seen.y + seen.height &&
           gtk_text_iter_forward_line(&iter));
}

void ms_code_view_take_over_layers(GtkTextViewClass *klass) {
  parent_snapshot_layer = klass->snapshot_layer;
  klass->snapshot_layer = snapshot_layer;
}

void ms_code_view_init_margins(MsCodeView *self) {
  self->remarks = g_hash_table_new_full(NULL, NULL, NULL, free_remarks);
  gtk_widget_set_has_tooltip(GTK_WIDGET(self), TRUE);
  g_signal_connect(self, "query-tooltip", G_CALLBACK(query_tooltip), NULL);
}
