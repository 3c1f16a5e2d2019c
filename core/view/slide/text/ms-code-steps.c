#include "view/slide/text/ms-code-steps.h"

#include "base/ms-error.h"
#include "base/ms-limits.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static bool read_line(char *text, uint32_t *line) {
  guint64 number = 0;
  bool read = g_ascii_string_to_unsigned(g_strstrip(text), 10, 1, INT32_MAX, &number, NULL);
  *line = (uint32_t)number;
  return read;
}

static bool read_range(const char *text, MsLineRange *range, GError **error) {
  g_auto(GStrv) ends = g_regex_split_simple("-|–", text, 0, 0);
  uint32_t count = g_strv_length(ends);
  if (count >= 1 && count <= 2 && read_line(ends[0], &range->first) &&
      read_line(ends[count - 1], &range->last) && range->first <= range->last)
    return true;
  return ms_fail(error, MS_ERROR_SYNTAX, _("“%s” is no line, or range of lines such as 3-5"), text);
}

GArray *ms_code_steps_read(const char *text, uint32_t *n_steps, GError **error) {
  g_autoptr(GArray) ranges = g_array_new(FALSE, FALSE, sizeof(MsLineRange));
  *n_steps = 1;
  if (text && strlen(text) > MS_MAX_CODE_STEPS_BYTES) {
    g_set_error(error, MS_ERROR, MS_ERROR_LIMIT, _("the text is longer than the limit of %d bytes"),
                MS_MAX_CODE_STEPS_BYTES);
    return NULL;
  }
  g_auto(GStrv) steps = g_strsplit(text ? text : "", ";", -1);
  for (uint32_t step = 0; steps[step]; step++) {
    g_auto(GStrv) parts = g_strsplit(steps[step], ",", -1);
    for (char **part = parts; *part; part++) {
      MsLineRange range = {.step = step};
      if (!*g_strstrip(*part))
        continue;
      if (!read_range(*part, &range, error))
        return NULL;
      g_array_append_val(ranges, range);
    }
  }
  *n_steps = MAX(g_strv_length(steps), 1);
  return g_steal_pointer(&ranges);
}
