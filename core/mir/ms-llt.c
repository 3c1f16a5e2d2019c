#include "mir/ms-llt.h"

#include <glib.h>
#include <string.h>

size_t ms_llt_scalar_prefix(const char *text, const char *at) {
  if (at > text && at[-1] != '(' && !(at - text > 2 && strncmp(at - 3, " x ", 3) == 0))
    return 0;
  size_t letters = g_str_has_prefix(at, "bf") ? 2 : *at && strchr("sif", *at);
  size_t digits = strspn(at + letters, G_CSET_DIGITS);
  return digits > 0 && strchr(")>", at[letters + digits]) ? letters : 0;
}

bool ms_llt_equal(const char *a, const char *b) {
  if (a == b || !a || !b || strcmp(a, b) == 0)
    return a == b || (a && b);
  const char *x = a, *y = b;
  for (; *x && *y; x++, y++) {
    if (*x == *y)
      continue;
    size_t in_a = ms_llt_scalar_prefix(a, x), in_b = ms_llt_scalar_prefix(b, y);
    if (!in_a || !in_b || (*x != 's' && *y != 's'))
      return false;
    x += in_a - 1;
    y += in_b - 1;
  }
  return *x == *y;
}
