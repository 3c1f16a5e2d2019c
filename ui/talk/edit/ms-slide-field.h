/* Ties the fields of an editor to the slide in hand, so that each changes the other. */
#pragma once

#include "talk/ms-draft.h"

#include <gtk/gtk.h>

/* A string of an MsView. */
typedef struct {
  size_t offset;
  /* Fails for a text that cannot go into a talk. May be NULL. */
  bool (*check)(const char *text, GError **error);
} MsSlideText;

extern const MsSlideText ms_slide_title;
extern const MsSlideText ms_slide_speaker_notes;
extern const MsSlideText ms_slide_markdown;
extern const MsSlideText ms_slide_caption;
extern const MsSlideText ms_slide_code;
extern const MsSlideText ms_slide_language;
extern const MsSlideText ms_slide_lines;

/* `field` is a GtkEntry or a GtkTextView. While its text is refused, it is red and says why. */
void ms_slide_field_bind(GtkWidget *field, MsDraft *draft, const MsSlideText *text);

/* Gives the slide in hand this view. `run` is as for ms_draft_change(). */
void ms_slide_edit(MsDraft *draft, const MsView *view, const void *run);
/* Has the view composed afresh, for a change that its kept layout was not made for. */
void ms_slide_forget_layout(MsView *view);
/* Whether the slide has the talk's title. Changing either then changes both. */
bool ms_slide_names_talk(const MsTalk *talk, uint32_t index);
