/* Finds the name that a misspelt one was meant to be. */
#pragma once

/* Set `typed` alone. The names are borrowed. */
typedef struct {
  const char *typed;
  const char *meant; /* The closest so far, or NULL if none is close. */
  unsigned slips;    /* From one to the other. */
} MsSuggestion;

/* Close is one slip of the fingers for a short name, and two for another. Case does not count. The
 * first of equally close names stays. `name` may be NULL. */
void ms_suggestion_offer(MsSuggestion *suggestion, const char *name);
/* What ends the message that `typed` is not there: a question, or "". The caller frees it. */
char *ms_suggestion_text(const MsSuggestion *suggestion);
