#include "base/ms-suggestion.h"

#include <glib/gi18n-lib.h>
#include <stdbool.h>
#include <string.h>

enum {
  LETTERS_PER_SLIP = 3,
  MOST_SLIPS = 2,
};

static bool is_same(char first, char second) {
  return g_ascii_tolower(first) == g_ascii_tolower(second);
}

/* A slip drops, adds or changes a letter, or swaps two. Recurses `slips` deep, so that the time is
 * linear in the names. */
static bool is_within(const char *a, const char *b, unsigned slips) {
  for (; *a && is_same(*a, *b); a++)
    b++;
  if (!*a || !*b)
    return strlen(*a ? a : b) <= slips;
  return slips > 0 &&
         (is_within(a + 1, b, slips - 1) || is_within(a, b + 1, slips - 1) ||
          is_within(a + 1, b + 1, slips - 1) ||
          (is_same(a[0], b[1]) && is_same(a[1], b[0]) && is_within(a + 2, b + 2, slips - 1)));
}

void ms_suggestion_offer(MsSuggestion *suggestion, const char *name) {
  size_t allowed = MIN(strlen(suggestion->typed) / LETTERS_PER_SLIP, MOST_SLIPS);
  for (unsigned slips = 0; name && slips < (suggestion->meant ? suggestion->slips : allowed + 1);
       slips++)
    if (is_within(suggestion->typed, name, slips)) {
      suggestion->meant = name;
      suggestion->slips = slips;
    }
}

char *ms_suggestion_text(const MsSuggestion *suggestion) {
  /* Translators: this follows a message such as “there is no function “mian””. */
  return suggestion->meant ? g_strdup_printf(_("; did you mean “%s”?"), suggestion->meant)
                           : g_strdup("");
}
