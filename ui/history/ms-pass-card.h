/* A card of the inspector that puts a question to all passes of the chosen function, and lists
 * those that have an answer. Activating a line goes to its pass. The window owns the card. */
#pragma once

#include "widgets/ms-card.h"
#include "window/ms-window.h"

typedef struct MsPassCard MsPassCard;

/* Owns nothing. Each kind of question uses what it needs. */
typedef struct {
  MsStage *const *stages; /* One for each entry of the timeline, as far as they can be read. */
  uint32_t n_stages;
  MsInstrId instr;
  const char *text;
  GCancellable *cancellable;
} MsQuestion;

/* Owns its strings. */
typedef struct {
  uint32_t entry;
  MsInstrId instr; /* To reveal there, or MS_NO_ID. */
  char *text;
  char *code; /* May be NULL. */
} MsAnswer;

/* Appends MsAnswers. Runs on a thread. */
typedef void (*MsAnswerer)(const MsQuestion *question, GArray *answers);

/* The card starts out hidden. `name` names its widget; `no_answer` stands in for an empty list. */
MsPassCard *ms_pass_card_new(MsWindow *window, const char *name, const char *title,
                             const char *no_answer, MsAnswerer answerer);
/* Adds a widget between the title and the list. */
void ms_pass_card_add(MsPassCard *card, GtkWidget *widget);
MsCard *ms_pass_card_get_card(MsPassCard *card);
/* Shows the card, and keeps its answers up to date until it is hidden. `text` is copied. */
void ms_pass_card_ask(MsPassCard *card, MsInstrId instr, const char *text);
void ms_pass_card_hide(MsPassCard *card);
