/* What ties a window's source pane to its rows, for the files of this folder.
 *
 * One line of one file is in hand. The selection chooses it, or the user does in the pane; the pane
 * shows it, and the canvases light its rows. Nothing is read while the pane is hidden. */
#pragma once

#include "scene/query/ms-line-rows.h"
#include "source/ms-source-link.h"
#include "source/ms-source-pane.h"
#include "source/ms-text-loader.h"

/* The stages on screen, by pane, and their rows by line. Owns the latter. */
typedef struct {
  MsStage *stages[MS_MOST_PANES];
  MsViewMode mode;
  MsLineRows *rows[MS_MOST_PANES]; /* NULL until they are found. */
} MsShownRows;

typedef struct {
  MsWindow *window;
  MsDocument *document;
  MsDisplay *display;
  MsSourcePane *pane; /* NULL until it is first shown. */
  MsTextLoader *loader;
  bool is_shown;
  char *input; /* The name of the origin that all this is about, or NULL. */

  char *file; /* As it was recorded; or NULL. */
  uint32_t line;
  uint32_t depth;          /* Which frame of the selected row's place that is; or MS_NO_ID. */
  bool is_earlier;         /* It is a line of the file as it was before an edit. */
  MsSourceText *picked_in; /* The text in which the user picked it, or NULL. */
  GArray *lit;             /* The MsElements of its rows, or NULL. */
  char *function;          /* That which the file was chosen for, or NULL. */

  MsShownRows shown;
  GCancellable *indexing;
  const MsStage *selected_in; /* Only to tell a new stage by. */
  bool is_selecting;          /* The selection follows the line, and not the reverse. */
  bool wants_row;             /* Selects the line's first row once the rows are found. */
  bool wants_editor;          /* Opens the editor once the file is found. */
  GCancellable *launching;
  GHashTable *badges;  /* From a name to an MsBadgeSet. */
  bool has_new_badges; /* Or the pane has another text. */

  MsStage *edit; /* What an edit changed, and the source before it; or NULL. */
  MsSource *earlier;
} MsSourceLink;

/* ms-source-link.c */
MsSourceLink *ms_source_link_of(MsWindow *window);
void ms_source_link_set_shown(MsSourceLink *self, bool shown);
/* Takes a line in hand. 0 is none. */
void ms_source_link_take(MsSourceLink *self, const char *file, uint32_t line);
/* The place of the selected row, or NULL. */
const MsDebugLoc *ms_source_link_chain(MsSourceLink *self);
/* Selects the next of the line's rows, or the previous. */
void ms_source_link_step(MsSourceLink *self, bool backwards);
/* Which of them is selected, from 1; or 0. */
uint32_t ms_source_link_count_selected(MsSourceLink *self);
/* Says that the rows which `stage` removes are from `earlier`. Both may be NULL. */
void ms_source_link_set_edit(MsSourceLink *self, MsStage *stage, MsSource *earlier);

/* ms-source-display.c */
GHashTable *ms_badge_sets_new(void);
/* Gives a new pane its font and its ticks. */
void ms_source_link_dress_pane(MsSourceLink *self);
/* Asks for the file in hand, if anything needs it. */
void ms_source_link_load(MsSourceLink *self);
/* Brings the pane up to date. */
void ms_source_link_refresh(MsSourceLink *self);

/* ms-open-editor.c: opens the text that is loaded, at the line in hand. */
void ms_source_link_open_editor(MsSourceLink *self);

/* ms-source-commands.c and ms-place-card.c */
void ms_source_commands_attach(MsSourceLink *self);
void ms_place_card_attach(MsSourceLink *link);
