/* A small dialog that asks for a line of text. */
#pragma once

#include <adwaita.h>

/* Owns nothing. */
typedef struct {
  const char *heading;
  const char *text;    /* What the entry starts with, or NULL. */
  const char *accept;  /* The label of the response "accept". The other is "cancel". */
  const char *destroy; /* The label of a third response, "destroy"; or NULL. */
  GtkWidget *below;    /* Goes below the entry. May be NULL. */
} MsTextQuestion;

/* Presents the dialog, which GTK owns. */
AdwMessageDialog *ms_text_question_ask(GtkWindow *parent, const MsTextQuestion *question);
/* Without blanks around it, for the caller to free. */
char *ms_text_question_answer(AdwMessageDialog *dialog);
