/* The inside of a code view, for the files that each do one of its jobs. */
#pragma once

#include "source/ms-code-view.h"

/* All that the badges of one line say. Any may be NULL. */
typedef struct {
  GString *words;
  GString *message;
  GString *tooltip;
  MsTone words_tone;
  MsTone message_tone;
  bool has_room; /* For its message. */
} MsLineRemarks;

struct _MsCodeView {
  GtkSourceView parent_instance;
  GtkTextBuffer *buffer;
  GtkCssProvider *font;
  MsSourceText *text;
  size_t n_inserted; /* Bytes of the text. */
  unsigned inserting;
  uint32_t line;
  uint32_t line_to_show; /* Once the text is there and the view has a size; or 0. */
  bool is_anchor;        /* That line goes back to where it stood, even if it is in sight. */
  int anchor_height;     /* That place, from the top of the view. */
  int anchor_left;       /* How far the text was scrolled sideways. */
  GtkTextMark *goal;
  unsigned scrolling; /* A tick callback. */
  unsigned laying_out;
  unsigned n_tries;
  int height;
  bool is_feeding;     /* The cursor's moves are not the user's. */
  GHashTable *remarks; /* From a line to its MsLineRemarks. */
  int message_width;   /* That for which the messages have room. */
  unsigned making_room;
  bool (*has_code)(void *data, uint32_t line);
  void *has_code_data;
};

/* ms-code-margins.c */
void ms_code_view_init_margins(MsCodeView *self);
void ms_code_view_take_over_layers(GtkTextViewClass *klass);
/* Opens a gap below each line that has a message. */
void ms_code_view_make_room(MsCodeView *self);
/* The same later, if the view's width has changed. */
void ms_code_view_follow_width(MsCodeView *self);
