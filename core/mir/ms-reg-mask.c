#include "mir/ms-reg-mask.h"

#include "mir/body/ms-scanner.h"

/* Tuples, artificial halves and constant registers come and go with releases. */
static bool is_ordinary(MsSlice name) {
  static const char *const constant[] = {"$wzr", "$xzr", "$x0", "$vlenb", "$zero"};
  for (size_t i = 0; i < G_N_ELEMENTS(constant); i++)
    if (ms_slice_is(name, constant[i]))
      return false;
  return !memchr(name.start, '_', name.length);
}

/* Empty at the end of the list. */
static MsSlice next_register(const char **list) {
  for (const char *start; (start = strchr(*list, '$'));) {
    *list = start + strcspn(start, " >");
    if (is_ordinary(ms_slice(start, *list)))
      return ms_slice(start, *list);
  }
  return (MsSlice){0};
}

static bool lists_agree(const char *a, const char *b) {
  const char *more_a = strstr(a, " and ");
  const char *more_b = strstr(b, " and ");
  /* Lists that start alike to the letter come of one table, so their lengths tell. */
  if (more_a && more_b && strncmp(a, b, (size_t)(more_a - a) + 2) == 0)
    return false;
  for (;;) {
    MsSlice x = next_register(&a);
    MsSlice y = next_register(&b);
    if (!x.start || !y.start)
      return x.start == y.start || (x.start ? more_b : more_a);
    if (x.length != y.length || memcmp(x.start, y.start, x.length) != 0)
      return false;
  }
}

bool ms_reg_masks_agree(const char *a, const char *b) {
  if (g_str_equal(a, b))
    return true;
  return a[0] == '<' && b[0] == '<' ? lists_agree(a, b) : a[0] == '<' || b[0] == '<';
}
